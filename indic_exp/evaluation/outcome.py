"""The predictions of all of a run's splits, pooled."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from indic_exp.arrays import Array
from indic_exp.evaluation.metrics import confusion_matrix, overall_scores
from indic_exp.evaluation.runner import Fit


@dataclass(frozen=True)
class Outcome:
    """Each array has an entry per scored document, fit after fit."""

    fits: list[Fit]
    categories: Array
    #: The category number of every document in the corpus.
    codes: Array

    @cached_property
    def rows(self) -> Array:
        return np.concatenate([fit.split.test for fit in self.fits])

    @cached_property
    def truth(self) -> Array:
        return self.codes[self.rows]

    @cached_property
    def predicted(self) -> Array:
        return np.concatenate([fit.predicted for fit in self.fits])

    @cached_property
    def scores(self) -> Array:
        """NaN for a category that the fit's training documents lacked."""
        return np.concatenate([fit.scores for fit in self.fits])

    @cached_property
    def fit_numbers(self) -> Array:
        """Each document's position in `fits`."""
        return np.arange(len(self.fits)).repeat([len(fit.split.test) for fit in self.fits])

    @cached_property
    def confusion(self) -> Array:
        return confusion_matrix(self.truth, self.predicted, len(self.categories))

    def overall(self) -> dict[str, float]:
        """The scores of the pooled folds, and the accuracy had nothing been rejected."""
        right = np.nanargmax(self.scores, axis=1) == self.truth
        return {**overall_scores(self.confusion), "argmax_accuracy": float(right.mean())}

    def per_fit(self) -> list[dict[str, float]]:
        return [Outcome([fit], self.categories, self.codes).overall() for fit in self.fits]
