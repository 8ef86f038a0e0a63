"""Multinomial logistic regression. Scores are log probabilities."""

import scipy.sparse as sp
from scipy.special import log_softmax

from indic_exp.arrays import Array
from indic_exp.models.base import LinearClassifier, document_weights
from indic_exp.models.dual_softmax import solve


class Logistic(LinearClassifier):
    """Minimizes |W|^2 / 2 + C * cross-entropy. W includes the intercepts, as in liblinear."""

    def __init__(
        self,
        C: float = 1.0,
        class_weight: str = "none",
        tol: float = 0.05,
        decision: str = "argmax",
        margin: float = 0.5,
        random_state: int = 0,
    ) -> None:
        self.C = C
        self.class_weight = class_weight
        self.tol = tol
        self.decision = decision
        self.margin = margin
        self.random_state = random_state

    def _fit(self, X: sp.csr_array, y: Array) -> None:
        costs = self.C * document_weights(y, self.class_weight)
        weights, intercepts = solve(X, y, costs, self.tol, self.random_state)
        self.weights_, self.intercept_ = weights.copy(), intercepts.copy()

    def _scores(self, X: sp.csr_array) -> Array:
        return log_softmax(super()._scores(X), axis=1)
