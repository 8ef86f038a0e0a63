"""The linear SVM, one for each category against the rest."""

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array
from indic_exp.models.base import LinearClassifier, document_weights
from indic_exp.models.descent import LANES
from indic_exp.models.dual_hinge import solve
from indic_exp.parallel import thread_map


class LinearSVM(LinearClassifier):
    """Minimizes |w|^2 / 2 + C * sum(loss(1 - y (w.x + b))), as `LinearSVC` does."""

    says_yes_or_no = True

    def __init__(
        self,
        C: float = 1.0,
        loss: str = "squared_hinge",
        class_weight: str = "none",
        tol: float = 0.1,
        decision: str = "argmax",
        margin: float = 0.1,
        random_state: int = 0,
    ) -> None:
        self.C = C
        self.loss = loss
        self.class_weight = class_weight
        self.tol = tol
        self.decision = decision
        self.margin = margin
        self.random_state = random_state

    def _fit(self, X: sp.csr_array, y: Array) -> None:
        categories = len(self.classes_)
        costs = self.C * document_weights(y, self.class_weight)
        self.weights_ = np.empty((X.shape[1], categories), dtype=np.float32)
        self.intercept_ = np.empty(categories, dtype=np.float32)

        def fit_from(first: int) -> None:
            lanes = slice(first, first + LANES)
            inside = y[:, None] == np.arange(categories)[lanes]
            self.weights_[:, lanes], self.intercept_[lanes] = solve(
                X,
                signs=np.where(inside, 1.0, -1.0),
                costs=costs,
                squared=self.loss == "squared_hinge",
                tol=self.tol,
                seed=self.random_state,
            )

        thread_map(fit_from, range(0, categories, LANES))
