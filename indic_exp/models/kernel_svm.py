"""Kernel SVMs, one for each category against the rest, on one shared Gram matrix."""

from abc import abstractmethod
from math import isqrt

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array
from indic_exp.errors import ConfigError
from indic_exp.features.loops import squared_lengths
from indic_exp.models.base import Classifier, document_weights
from indic_exp.models.gram import by_block, dot_products
from indic_exp.models.smo import solve
from indic_exp.parallel import thread_map


class KernelSVM(Classifier):
    """Hinge loss. A variant gives the kernel as a function of dot products and lengths."""

    says_yes_or_no = True
    C: float
    class_weight: str
    memory_gb: float

    @abstractmethod
    def _kernel(self, products: Array, row_lengths: Array, column_lengths: Array) -> Array:
        """The kernel, in the place of the products. Single precision is libsvm's too."""

    def working_bytes(self, documents: int) -> int:
        return 4 * documents**2

    def fits_at_once(self, documents: int) -> float:
        return self.memory_gb * 2**30 // max(self.working_bytes(documents), 1)

    def check(self, documents: int = 0) -> None:
        super().check()
        if (needed := self.working_bytes(documents) / 2**30) > self.memory_gb:
            raise ConfigError(
                f"An exact kernel on {documents:,} documents needs {needed:.1f} GB, and "
                f"model.memory_gb={self.memory_gb:g} has room for "
                f"{isqrt(int(self.memory_gb * 2**28)):,}. Use model=svm_linear, which is "
                "usually as accurate on text, or raise model.memory_gb."
            )

    def scores_from_products(self, products: Array, lengths: Array, y: Array) -> Array:
        """Learn from the first len(y) documents and score the rest, without their vectors.

        `products` has a row for every document and a column for every training document;
        `lengths` holds every document's squared length.
        """
        size = len(y)
        kernel = self._kernel(products, lengths, lengths[:size])
        coefficients, intercepts = self._solve(kernel[:size], self._learn_categories(y))
        return kernel[size:] @ coefficients + intercepts

    def _fit(self, X: sp.csr_array, y: Array) -> None:
        lengths = squared_lengths(X)
        kernel = np.empty((len(y), len(y)), np.float32)

        def fill(block: slice) -> None:
            """Columns from the diagonal down, and their mirror image."""
            below = slice(block.start, None)
            products = dot_products(X, X[block], block.start)
            kernel[below, block] = self._kernel(products, lengths[below], lengths[block])
            kernel[block, below] = products.T

        by_block(len(y), len(y), fill)
        coefficients, self.intercept_ = self._solve(kernel, y)
        support = np.flatnonzero(coefficients.any(axis=1))
        self.support_vectors_ = X[support]
        self.support_lengths_ = lengths[support]
        self.coefficients_ = coefficients[support]

    def _solve(self, kernel: Array, y: Array) -> tuple[Array, Array]:
        categories = len(self.classes_)
        costs = self.C * document_weights(y, self.class_weight)
        coefficients, intercepts = np.zeros((len(y), categories)), np.zeros(categories)

        def solve_one(category: int) -> None:
            coefficients[:, category], intercepts[category] = solve(kernel, y == category, costs)

        if categories == 2:
            solve_one(1)
            coefficients[:, 0], intercepts[0] = -coefficients[:, 1], -intercepts[1]
        else:
            thread_map(solve_one, range(categories))
        return coefficients, intercepts

    def _scores(self, X: sp.csr_array) -> Array:
        lengths = squared_lengths(X)

        def score(block: slice) -> Array:
            products = dot_products(self.support_vectors_, X[block])
            kernel = self._kernel(products, self.support_lengths_, lengths[block])
            return kernel.T @ self.coefficients_ + self.intercept_

        return np.concatenate(by_block(len(lengths), len(self.coefficients_), score))


class RbfSVM(KernelSVM):
    """The kernel is exp(-gamma * |x - y|^2)."""

    def __init__(
        self,
        C: float = 10.0,
        gamma: float = 0.2,
        class_weight: str = "none",
        decision: str = "argmax",
        margin: float = 0.1,
        memory_gb: float = 6,
    ) -> None:
        self.C = C
        self.gamma = gamma
        self.class_weight = class_weight
        self.decision = decision
        self.margin = margin
        self.memory_gb = memory_gb

    def _kernel(self, products: Array, row_lengths: Array, column_lengths: Array) -> Array:
        products -= (row_lengths / 2).astype(np.float32)[:, None]
        products -= (column_lengths / 2).astype(np.float32)
        products *= 2 * float(self.gamma)
        # Rounding can leave a distance just below zero.
        return np.exp(np.minimum(products, 0, out=products), out=products)


class PolySVM(KernelSVM):
    """The kernel is (x.y + 1)^degree."""

    def __init__(
        self,
        C: float = 1.0,
        degree: int = 2,
        class_weight: str = "none",
        decision: str = "argmax",
        margin: float = 0.1,
        memory_gb: float = 6,
    ) -> None:
        self.C = C
        self.degree = degree
        self.class_weight = class_weight
        self.decision = decision
        self.margin = margin
        self.memory_gb = memory_gb

    def _kernel(self, products: Array, row_lengths: Array, column_lengths: Array) -> Array:
        base = products + 1
        if base.size and base.max() > 1e30 ** (1 / self.degree):
            raise ConfigError(
                f"The kernel overflows at model.degree={self.degree} on vectors this long. "
                "Use features.norm=cosine or a lower degree."
            )
        products[:] = base
        for _ in range(self.degree - 1):
            products *= base
        return products
