"""Multinomial logistic regression. Scores are log probabilities."""

import numpy as np
import scipy.sparse as sp
from scipy.special import log_softmax

from indic_exp.arrays import Array
from indic_exp.models.base import LinearClassifier, document_weights


class Logistic(LinearClassifier):
    """Minimizes |W|^2 / 2 + C * cross-entropy, with scikit-learn's Newton solver."""

    def __init__(
        self,
        C: float = 1.0,
        class_weight: str = "none",
        decision: str = "argmax",
        margin: float = 0.5,
    ) -> None:
        self.C = C
        self.class_weight = class_weight
        self.decision = decision
        self.margin = margin

    def _fit(self, X: sp.csr_array, y: Array) -> None:
        from sklearn.linear_model import LogisticRegression

        fitted = LogisticRegression(C=self.C, solver="newton-cg")
        fitted.fit(X, y, document_weights(y, self.class_weight))
        weights, intercepts = fitted.coef_.T, fitted.intercept_
        if len(self.classes_) == 2:
            weights, intercepts = weights * [-0.5, 0.5], intercepts * [-0.5, 0.5]
        self.weights_ = np.ascontiguousarray(weights, dtype=np.float32)
        self.intercept_ = intercepts.astype(np.float64)

    def _scores(self, X: sp.csr_array) -> Array:
        return log_softmax(super()._scores(X), axis=1)
