"""Naive Bayes. Scores are log posteriors, so `margin` is a log ratio of probabilities."""

import numpy as np
import scipy.sparse as sp
from scipy.special import log_softmax
from sklearn.utils import Tags
from sklearn.utils.validation import check_non_negative

from indic_exp.arrays import Array
from indic_exp.features.loops import column_totals
from indic_exp.models.base import LinearClassifier


class _NaiveBayes(LinearClassifier):
    accepts_negative_values = False

    def __init__(self, alpha: float = 1.0, decision: str = "argmax", margin: float = 1.0) -> None:
        self.alpha = alpha
        self.decision = decision
        self.margin = margin

    def _evidence(self, X: sp.csr_array) -> sp.csr_array:
        return X

    def _log_likelihoods(self, totals: Array, sizes: Array) -> tuple[Array, Array]:
        """Weights and intercepts, from each term's total in each category and their sizes."""
        raise NotImplementedError

    def _fit(self, X: sp.csr_array, y: Array) -> None:
        check_non_negative(X, "naive Bayes")
        sizes = np.bincount(y)
        totals = column_totals(self._evidence(X), y).astype(np.float64, order="C")
        weights, intercepts = self._log_likelihoods(totals, sizes)
        # What a term adds to every category cancels; without it, float32 sums lose less.
        self.weights_ = (weights - weights.mean(axis=1, keepdims=True)).astype(np.float32)
        self.intercept_ = intercepts + np.log(sizes / len(y))

    def _scores(self, X: sp.csr_array) -> Array:
        return log_softmax(super()._scores(self._evidence(X)), axis=1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True
        return tags


class MultinomialNB(_NaiveBayes):
    """P(term | category) = (its total there + alpha) / (all terms' total + alpha * terms)."""

    def _log_likelihoods(self, totals: Array, sizes: Array) -> tuple[Array, Array]:
        smoothed = totals + self.alpha
        return np.log(smoothed / smoothed.sum(axis=0)), np.zeros(len(sizes))


class BernoulliNB(_NaiveBayes):
    """P(term present | category) = (documents with it + alpha) / (documents + 2 * alpha)."""

    def _evidence(self, X: sp.csr_array) -> sp.csr_array:
        return sp.csr_array(((X.data > 0).astype(np.float32), X.indices, X.indptr), shape=X.shape)

    def _log_likelihoods(self, totals: Array, sizes: Array) -> tuple[Array, Array]:
        present = (totals + self.alpha) / (sizes + 2 * self.alpha)
        absent = np.log1p(-present)
        return np.log(present) - absent, absent.sum(axis=0)
