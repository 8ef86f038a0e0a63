"""What a model's confidence shows: when to trust it, and which labels to doubt."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from indic_exp.arrays import Array
from indic_exp.evaluation.outcome import Outcome
from indic_exp.pipeline.calibration import Calibration
from indic_exp.pipeline.categorizer import Categorizer

#: A label is doubted only if the model gives it less than this.
DOUBTED_BELOW = 0.1


@dataclass(frozen=True)
class Confidence:
    """Positions are into the outcome's arrays. Repeats after the first are left out."""

    outcome: Outcome
    model: Categorizer

    @cached_property
    def probabilities(self) -> Array:
        return self._calibrated(self.model.calibration)

    @cached_property
    def likeness(self) -> Array:
        """The probabilities without their allowance for wrong labels, which would hide those."""
        return self._calibrated(replace(self.model.calibration, noise=0.0))

    def _calibrated(self, calibration: Calibration) -> Array:
        once = sum(len(fit.split.test) for fit in self.outcome.fits if not fit.split.repeat)
        known = np.isin(self.outcome.categories, self.model.classes_)
        scores = self.outcome.scores[:once, known]
        found = np.zeros((once, len(known)))
        found[:, known] = calibration.probabilities(np.where(np.isnan(scores), -np.inf, scores))
        return found

    @cached_property
    def truth(self) -> Array:
        return self.outcome.truth[: len(self.probabilities)]

    @cached_property
    def best(self) -> Array:
        return np.nanargmax(self.outcome.scores[: len(self.truth)], axis=1)

    @cached_property
    def of_best(self) -> Array:
        return self.probabilities.max(axis=1)

    @cached_property
    def like_label(self) -> Array:
        return self.likeness[np.arange(len(self.truth)), self.truth]

    def precision_by_coverage(self) -> tuple[Array, Array, Array]:
        """Coverage, precision and least confidence, were only the surest documents answered.

        Equally confident documents are answered together, since no threshold parts them.
        """
        order = np.argsort(-self.of_best, kind="stable")
        confidence, right = self.of_best[order], (self.best == self.truth)[order].cumsum()
        last = np.flatnonzero(np.diff(confidence, append=-1))
        return (last + 1) / len(order), right[last] / (last + 1), confidence[last]

    def mistakes(self) -> Array:
        """Wrong answers, the most confident first. A rejection is no answer."""
        answered = self.outcome.predicted[: len(self.best)] == self.best
        wrong = np.flatnonzero(answered & (self.best != self.truth))
        return wrong[np.argsort(-self.of_best[wrong], kind="stable")]

    def doubted_labels(self) -> Array:
        """Documents that look more like another category than its own documents do on average,
        and little like their label; the least alike first. Their model saw both categories."""
        categories = self.probabilities.shape[1]
        support = np.bincount(self.truth, minlength=categories)
        usual = np.bincount(self.truth, self.like_label, categories) / support.clip(min=1)
        known = ~np.isnan(self.outcome.scores[np.arange(len(self.truth)), self.truth])
        typical = self.likeness.max(axis=1) >= np.maximum(usual[self.best], 0.5)
        found = np.flatnonzero(known & typical & (self.like_label < DOUBTED_BELOW))
        return found[np.argsort(self.like_label[found], kind="stable")]
