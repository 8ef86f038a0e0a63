"""From a model's scores to probabilities, and from a wanted precision to a lowest probability."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from indic_exp.arrays import Array
from indic_exp.errors import ConfigError, ModelError
from indic_exp.models.decisions import REJECTED

# Three parameters need no more scores than this, nor a cut-off more documents.
_FITTED_SCORES = 100_000
_KEPT_DOCUMENTS = 50_000
# The priors on ln(sharpness), for gaps that average 1, and on ln(power).
_PRIOR_MEANS, _PRIOR_SPREADS = np.array([1.0, 0.0]), np.array([1.0, 0.3])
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

    sharpness: float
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


def _probabilities(scores: Array, sharpness: float, power: float, noise: float) -> Array:
    odds = np.exp(-sharpness * _gaps(scores) ** power)
    return odds * ((1 - noise) / odds.sum(axis=1, keepdims=True)) + noise / scores.shape[1]


def _fit(scores: Array, truth: Array, documents: int) -> tuple[float, float, float]:
    """The likeliest sharpness, power and noise, under priors that keep a few documents which
    were all labelled right from making the model certain."""
    from scipy.optimize import minimize

    gaps, categories = _gaps(scores), scores.shape[1]
    unit = float(gaps.sum(axis=1).mean() / (categories - 1)) or 1.0
    gaps /= unit
    log_gaps, own = np.log(gaps.clip(min=1e-300)), (np.arange(len(truth)), truth)

    def loss(point: Array) -> tuple[float, Array]:
        sharpness, power, noise = np.exp(point)
        logits = -sharpness * gaps**power
        softmax = np.exp(logits)
        softmax /= softmax.sum(axis=1, keepdims=True)
        likelihood = (1 - noise) * softmax[own] + noise / categories
        pull = (1 - noise) * softmax[own] / likelihood
        slopes = [
            (pull * (change[own] - (softmax * change).sum(axis=1))).mean()
            for change in (logits, logits * log_gaps * power)
        ]
        slopes.append((noise * (1 / categories - softmax[own]) / likelihood).mean())
        # The prior on the noise is worth one document that the scores got wrong.
        off = (point[:2] - _PRIOR_MEANS) / _PRIOR_SPREADS
        penalty, penalty_slopes = off @ off / 2 - point[2], np.append(off / _PRIOR_SPREADS, -1)
        return (
            penalty / documents - np.log(likelihood).mean(),
            penalty_slopes / documents - np.array(slopes),
        )

    bounds = [(-5, 5), (-2, 1), (-15, -0.01)]
    best = minimize(loss, [*_PRIOR_MEANS, -3], jac=True, method="L-BFGS-B", bounds=bounds)
    sharpness, power, noise = np.exp(best.x).tolist()
    return sharpness / unit**power, power, noise
