"""How terms are spread over the categories of the training documents."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import scipy.sparse as sp
from scipy.special import xlogy

from indic_exp.arrays import Array
from indic_exp.errors import DataError
from indic_exp.features.loops import column_totals
from indic_exp.features.terms import with_data


class TermStatistics:
    """Tables of shape (terms, categories), each computed when first asked for."""

    def __init__(self, counts: sp.csr_array, labels: Any) -> None:
        self._counts = counts
        self._labels = labels
        self._remembered: dict[Any, Any] = {}

    def remember(self, key: Any, compute: Callable[[], Any]) -> Any:
        """A sweep selects from the same statistics many times."""
        if key not in self._remembered:
            self._remembered[key] = compute()
        return self._remembered[key]

    @cached_property
    def _codes(self) -> Array:
        if self._labels is None:
            raise DataError("This weighting or selector learns from labels: pass y to fit.")
        return np.unique(np.asarray(self._labels), return_inverse=True)[1]

    def totals(self, values: Array) -> Array:
        """The sum over each category of `values`, which stand in the counts' places."""
        return column_totals(with_data(self._counts, values), self._codes).astype(np.float64)

    @cached_property
    def documents(self) -> Array:
        """How many documents of each category hold each term."""
        return column_totals(self._counts, self._codes, presence=True)

    def contingency(self, count: str) -> tuple[Array, Array]:
        """Each term's count in each category and the categories' sizes, in documents or tokens."""
        if count == "documents":
            return self.documents.astype(np.float64), np.bincount(self._codes).astype(np.float64)
        tokens = self.totals(self._counts.data)
        return tokens, tokens.sum(axis=0)


def mutual_information(both: Array, sizes: Array) -> Array:
    """The MI in nats of "is this term" and "is in this category", from a contingency table."""
    total, term = sizes.sum(), both.sum(axis=1, keepdims=True)

    def n_log_n(count: Any) -> Any:
        return xlogy(count, count)

    cells = (
        n_log_n(both)
        + n_log_n(term - both)
        + n_log_n(sizes - both)
        + n_log_n(total - term - sizes + both)
    )
    margins = (n_log_n(term) + n_log_n(total - term)) + (n_log_n(sizes) + n_log_n(total - sizes))
    return ((cells - margins + n_log_n(total)) / total).clip(min=0)


def chi_square(both: Array, sizes: Array) -> Array:
    """Pearson's statistic for the same two-by-two tables."""
    total, term = sizes.sum(), both.sum(axis=1, keepdims=True)
    spread = term * (total - term) * sizes * (total - sizes)
    return total * (total * both - term * sizes) ** 2 / spread.clip(min=1)
