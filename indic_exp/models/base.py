"""What every classifier shares: input checks, the categories and the decision rule."""

import math
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Self

import numpy as np
import scipy.sparse as sp
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from indic_exp.arrays import Array
from indic_exp.errors import ConfigError, DataError
from indic_exp.models.decisions import NO_LABEL, REJECTED, decide
from indic_exp.parameters import check_parameters


class Classifier(ClassifierMixin, BaseEstimator, ABC):
    """A variant gives its parameters, `_fit` and `_scores`.

    What it learns goes in attributes that end in an underscore and hold arrays or plain values,
    so that it can be stored without pickle.
    """

    decision: str
    margin: float

    #: Whether a score above zero means "in this category", as `exactly_one` needs.
    says_yes_or_no: ClassVar[bool] = False
    accepts_negative_values: ClassVar[bool] = True

    @abstractmethod
    def _fit(self, X: sp.csr_array, y: Array) -> None:
        """Learn from float32 rows, whose indices may be unsorted, and codes 0 to k - 1."""

    @abstractmethod
    def _scores(self, X: sp.csr_array) -> Array:
        """Scores of shape (documents, categories); the largest is the best."""

    def check(self, documents: int = 0) -> None:
        """Refuse parameters that make no sense, or a training set that is out of reach."""
        check_parameters(self.get_params(), "model")
        if self.decision == "exactly_one" and not self.says_yes_or_no:
            raise ConfigError(
                "model.decision=exactly_one needs a yes or no for each category, which only the "
                "SVMs give. Use model.decision=margin to reject close calls."
            )

    def fits_at_once(self, documents: int) -> float:
        """How many fits on this many documents its own memory budget has room for."""
        return math.inf

    def working_bytes(self, documents: int) -> int:
        """Memory that a fit needs beyond its input, where that grows faster than the input."""
        return 0

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float32)
        check_classification_targets(y)
        self._fit(sp.csr_array(X), self._learn_categories(y))
        return self

    def scores(self, X: Any) -> Array:
        """A column for each of `classes_`, also when there are only two."""
        if not self._is_ready_for(X):
            check_is_fitted(self)
            X = validate_data(self, X, accept_sparse="csr", dtype=np.float32, reset=False)
            X = sp.csr_array(X)
        return self._scores(X).astype(np.float64, copy=False)

    def decision_function(self, X: Any) -> Array:
        scores = self.scores(X)
        return (scores[:, 1] - scores[:, 0]) / 2 if scores.shape[1] == 2 else scores

    def decide(self, scores: Array) -> Array:
        """Each document's index into `classes_`, or REJECTED."""
        return decide(scores, self.decision, self.margin)

    def predict(self, X: Any) -> Array:
        """Labels; a document that the decision rule rejects gets the empty string."""
        codes = self.decide(self.scores(X))
        if self.decision == "argmax":
            return self.classes_[codes]
        return np.where(codes == REJECTED, NO_LABEL, self.classes_.astype(object)[codes])

    def _learn_categories(self, y: Array) -> Array:
        self.check(len(y))
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise DataError("The training documents are all in one class; two are needed.")
        return codes

    def _is_ready_for(self, X: Any) -> bool:
        """Our own vectors skip scikit-learn's checks, which cost more than scoring one text."""
        return (
            isinstance(X, sp.csr_array)
            and X.dtype == np.float32
            and X.shape[1] == getattr(self, "n_features_in_", None)
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.positive_only = not self.accepts_negative_values
        return tags


class LinearClassifier(Classifier):
    """Scores are X @ weights_ + intercept_, with weights_ of shape (features, categories)."""

    weights_: Array
    intercept_: Array

    def _scores(self, X: sp.csr_array) -> Array:
        return X @ self.weights_ + self.intercept_


def document_weights(y: Array, class_weight: str) -> Array:
    """How much each document counts. Under `balanced`, every category weighs the same in all."""
    sizes = np.bincount(y)
    return (len(y) / len(sizes) / sizes)[y] if class_weight == "balanced" else np.ones(len(y))
