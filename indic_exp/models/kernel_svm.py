"""Kernel SVMs, one for each category against the rest: libsvm on one shared Gram matrix."""

from abc import abstractmethod
from math import isqrt

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array
from indic_exp.errors import ConfigError
from indic_exp.models.base import Classifier, document_weights
from indic_exp.models.gram import DotProducts, products_for, squared_lengths
from indic_exp.parallel import thread_map

# libsvm can run without end on a badly scaled kernel.
_MAX_ITERATIONS = 10_000_000
_PANEL = 2048


class KernelSVM(Classifier):
    """Hinge loss. A variant gives the kernel as a function of dot products and lengths."""

    says_yes_or_no = True
    C: float
    class_weight: str
    memory_gb: float

    @abstractmethod
    def _kernel(self, products: Array, row_lengths: Array, column_lengths: Array) -> Array:
        """The kernel in float64, from products and squared lengths that it leaves unchanged."""

    def working_bytes(self, documents: int) -> int:
        return 8 * documents**2

    def fits_at_once(self, documents: int) -> float:
        return self.memory_gb * 2**30 // max(self.working_bytes(documents), 1)

    def check(self, documents: int = 0) -> None:
        super().check()
        if (needed := self.working_bytes(documents) / 2**30) > self.memory_gb:
            raise ConfigError(
                f"An exact kernel on {documents:,} documents needs {needed:.1f} GB, and "
                f"model.memory_gb={self.memory_gb:g} has room for "
                f"{isqrt(int(self.memory_gb * 2**27)):,}. Use model=svm_linear, which is "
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
        kernel = np.empty((len(y), len(y)))

        def fill(start: int) -> None:
            """A panel of columns from the diagonal down, and its mirror image."""
            panel, below = slice(start, start + _PANEL), slice(start + _PANEL, None)

            def fill_rows(block: slice, products: Array) -> None:
                rows = slice(start + block.start, start + block.stop)
                kernel[rows, panel] = self._kernel(products, lengths[rows], lengths[panel])

            DotProducts(X[panel]).by_block(X[start:], fill_rows)
            kernel[panel, below] = kernel[below, panel].T

        thread_map(fill, range(0, len(y), _PANEL))
        coefficients, self.intercept_ = self._solve(kernel, y)
        support = np.flatnonzero(coefficients.any(axis=1))
        self.support_vectors_ = X[support]
        self.support_lengths_ = lengths[support]
        self.coefficients_ = coefficients[support]

    def _solve(self, kernel: Array, y: Array) -> tuple[Array, Array]:
        # SVC's own wrapper of this call spends twice the solver's time on checking its input.
        from sklearn.svm import _libsvm

        _libsvm.set_verbosity_wrap(0)
        categories = len(self.classes_)
        weights = document_weights(y, self.class_weight)
        coefficients, intercepts = np.zeros((len(y), categories)), np.zeros(categories)

        def solve_one(category: int) -> None:
            support, _, _, dual, intercept, *_ = _libsvm.fit(
                kernel,
                (y == category).astype(np.float64),
                kernel="precomputed",
                C=self.C,
                sample_weight=weights,
                max_iter=_MAX_ITERATIONS,
                cache_size=200,
            )
            # libsvm's positive side is the first class, which is the rest.
            coefficients[support, category], intercepts[category] = -dual[0], -intercept[0]

        if categories == 2:
            solve_one(1)
            coefficients[:, 0], intercepts[0] = -coefficients[:, 1], -intercepts[1]
        else:
            thread_map(solve_one, range(categories))
        return coefficients, intercepts

    def _scores(self, X: sp.csr_array) -> Array:
        lengths = squared_lengths(X)

        def score(block: slice, products: Array) -> Array:
            kernel = self._kernel(products, lengths[block], self.support_lengths_)
            return kernel @ self.coefficients_ + self.intercept_

        stored = products_for(self, self.support_vectors_, X.shape[0])
        return np.concatenate(stored.by_block(X, score))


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
        closeness = np.multiply(products, 2, dtype=np.float64)
        closeness -= row_lengths[:, None]
        closeness -= column_lengths
        closeness *= self.gamma
        return np.exp(closeness, out=closeness)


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
        base = np.add(products, 1, dtype=np.float64)
        # libsvm keeps kernel values in single precision.
        if base.size and base.max() > 1e30 ** (1 / self.degree):
            raise ConfigError(
                f"The kernel overflows at model.degree={self.degree} on vectors this long. "
                "Use features.norm=cosine or a lower degree."
            )
        return np.power(base, self.degree, out=base)
