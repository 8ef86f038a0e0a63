"""From a model's scores to probabilities, and from a wanted precision to a lowest probability."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from indic_exp.arrays import Array
from indic_exp.errors import ConfigError, ModelError
from indic_exp.models.decisions import REJECTED

# The curve needs no more scores than this, nor a cut-off more documents.
_FITTED_SCORES = 100_000
_KEPT_DOCUMENTS = 50_000
# Standard deviations of the priors on the parameters' logarithms, for gaps that average 1.
_POWER_SPREAD, _SHARPNESS_SPREAD, _CATEGORY_SPREAD = 0.3, 1.0, 0.2
# A precision must hold one standard error below its estimate, or luck would set the cut-off.
_RISK = 0.16


@dataclass(frozen=True)
class CutOff:
    """Labels below `probability` are withheld. The rest is as measured on out-of-fold scores."""

    probability: float
    precision: float
    coverage: float


@dataclass(frozen=True)
class Calibration:
    """Probabilities are (1 - noise) * softmax(-sharpness * gap ** power) + noise / categories,
    where a category's gap is how far its score lies below the best. They keep the scores' order.
    """

    #: One for each category, used where that category is the best.
    sharpness: Array
    power: float
    #: The share of documents whose label the scores say nothing about.
    noise: float
    #: Each category's share of the training documents.
    shares: Array
    #: For out-of-fold documents, surest first: the best category's probability, whether it was
    #: right, and the two best scores, which are all that a decision rule looks at.
    confidence: Array
    correct: Array
    leaders: Array
    #: How many of those entries one document accounts for.
    repeats: float

    def probabilities(self, scores: Array) -> Array:
        return _probabilities(scores, self.sharpness, self.power, self.noise)

    def cut_off(self, precision: float, decide: Callable[[Array], Array]) -> CutOff:
        """The cut-off that labels the most documents at this precision, under a decision rule."""
        if not 0 < precision < 1:
            raise ConfigError(
                f"The precision must lie between 0 and 1, such as 0.95; {precision:g} does not."
            )
        decided = decide(self.leaders) != REJECTED
        confidence = self.confidence[decided]
        # No cut-off can part documents that are equally sure.
        last = np.flatnonzero(np.diff(confidence, append=-1))
        right, labelled = self.correct[decided].cumsum()[last], last + 1
        assured = betaincinv(right / self.repeats + 1, (labelled - right) / self.repeats + 1, _RISK)
        if not len(enough := np.flatnonzero(assured >= precision)):
            raise ModelError(
                f"This model cannot reach a precision of {precision:g}: the most that its "
                f"cross-validation supports is {np.floor(assured.max(initial=0) * 1000) / 1000:g}. "
                "Ask for less, or train on more documents."
            )
        widest = enough[-1]
        return CutOff(
            float(confidence[last[widest]]) if widest < len(last) - 1 else 0.0,
            float(right[widest] / labelled[widest]),
            float(labelled[widest] / len(decided)),
        )


def calibrate(scores: Array, truth: Array, documents: int | None = None) -> Calibration:
    """Fit on out-of-fold scores of the training documents; `truth` holds column numbers.

    Give the number of `documents` if repeated cross-validation scored each several times.
    """
    documents, categories = documents or len(truth), scores.shape[1]
    shares = np.bincount(truth, minlength=categories) / len(truth)
    kept = np.random.default_rng(0).permutation(len(truth))[:_KEPT_DOCUMENTS]
    scores, truth = scores[kept].astype(np.float64), truth[kept]
    fitted = slice(max(_FITTED_SCORES // categories, 2000))
    curve = _fit(scores[fitted], truth[fitted], min(documents, len(truth[fitted])))
    confidence = _probabilities(scores, *curve).max(axis=1)
    order = np.argsort(-confidence, kind="stable")
    return Calibration(
        *curve,
        shares=shares,
        confidence=confidence[order],
        correct=(scores.argmax(axis=1) == truth)[order],
        leaders=np.partition(scores, -2, axis=1)[order, -2:],
        repeats=max(1.0, len(truth) / documents),
    )


def _gaps(scores: Array) -> Array:
    return scores.max(axis=1, keepdims=True) - scores


def _probabilities(scores: Array, sharpness: Array, power: float, noise: float) -> Array:
    odds = np.exp(-sharpness[scores.argmax(axis=1), None] * _gaps(scores) ** power)
    return odds * ((1 - noise) / odds.sum(axis=1, keepdims=True)) + noise / scores.shape[1]


def _fit(scores: Array, truth: Array, documents: int) -> tuple[Array, float, float]:
    """The sharpness, power and noise that best foretell whether the best category is right.

    Priors keep a few documents that were all labelled right from making the model certain.
    """
    from scipy.optimize import minimize

    gaps, best, categories = _gaps(scores), scores.argmax(axis=1), scores.shape[1]
    unit = float(gaps.sum(axis=1).mean() / (categories - 1)) or 1.0
    gaps /= unit
    log_gaps, right = np.log(gaps.clip(min=1e-300)), best == truth
    # A point holds the logarithms of the noise, power, sharpness and each category's factor.
    means = np.array([0, 1] + [0] * categories)
    spreads = np.array([_POWER_SPREAD, _SHARPNESS_SPREAD] + [_CATEGORY_SPREAD] * categories)

    def loss(point: Array) -> tuple[float, Array]:
        noise, power = np.exp(point[:2])
        logits = -np.exp(point[2] + point[3:])[best, None] * gaps**power
        odds = np.exp(logits)
        lead = 1 / odds.sum(axis=1)
        confidence = (1 - noise) * lead + noise / categories
        likelihood = np.where(right, confidence, 1 - confidence)
        by_confidence = np.where(right, -1, 1) / likelihood / len(truth)
        by_logits = odds * logits * (by_confidence * (noise - 1) * lead**2)[:, None]
        by_category = np.bincount(best, by_logits.sum(axis=1), categories)
        by_noise = noise * by_confidence @ (1 / categories - lead)
        slopes = [by_noise, power * (by_logits * log_gaps).sum(), by_category.sum(), *by_category]
        # The prior on the noise is worth one document that the scores got wrong.
        off = (point[1:] - means) / spreads
        return (
            (off @ off / 2 - point[0]) / documents - np.log(likelihood).mean(),
            np.append(-1, off / spreads) / documents + slopes,
        )

    bounds = [(-15, -0.01), (-2, 1), (-5, 5)] + [(-2, 2)] * categories
    found = minimize(loss, [-3, *means], jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-6).x
    noise, power = np.exp(found[:2]).tolist()
    return np.exp(found[2] + found[3:]) / unit**power, power, noise
