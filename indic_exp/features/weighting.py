"""The vocabulary of the training documents, and each term's weight in each document."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array
from indic_exp.errors import DataError
from indic_exp.features.base import Step
from indic_exp.features.loops import column_totals, move_columns, scale_columns
from indic_exp.features.statistics import TermStatistics
from indic_exp.features.terms import SomeRows, TermMatrix, targets_of, with_data

# Chosen by cross-validation; see docs/accuracy.md.
_ICF_POWER = 0.75

Counts = TermMatrix | SomeRows


class Weighting(Step):
    """Term frequency times a global weight, for terms in at least `min_df` training documents.

    `min_df` rises as far as it must for the vocabulary to stay within `max_terms`.
    `tf`: `binary`, `raw`, `log` (1 + ln tf) or `max` (tf over the document's largest).
    `weight`: `none`, `idf` (ln N/n), `icf` (ln(1 + categories / categories with the term)),
    `category` (the term's largest category-wise tf-idf) or `idf_icf`, which is
    (1 + ln((1 + N) / (1 + n))) * icf^0.75.
    """

    def __init__(
        self, min_df: int = 1, max_terms: int | None = None, tf: str = "log", weight: str = "idf"
    ) -> None:
        self.min_df = min_df
        self.max_terms = max_terms
        self.tf = tf
        self.weight = weight

    def _learn(self, X: Counts, y: Any) -> TermMatrix:
        frequency = column_totals(X.matrix, np.zeros(len(X), int), True, _rows_of(X))[:, 0]
        frequency = frequency.astype(np.int32)
        known = np.flatnonzero(frequency >= self._least_frequency(frequency))
        if not len(known):
            raise DataError(f"No term occurs in {self.min_df} or more training documents.")
        # Frequent terms side by side keep a model's busiest weights in the processor's cache.
        known = known[np.lexsort((X.terms.keys[known], -frequency[known]))]
        self.terms_ = X.terms.take(known)
        self.columns_ = self.terms_.keys.argsort().astype(np.int32)
        self.sorted_keys_ = self.terms_.keys[self.columns_]
        counts = move_columns(X.matrix, targets_of(known, len(X.terms)), len(known), _rows_of(X))
        statistics = TermStatistics(counts, y)
        self.weights_ = self._global(counts, frequency[known], statistics).astype(np.float32)
        return TermMatrix(self.weighted(counts), self.terms_, statistics)

    def transform(self, X: Counts) -> TermMatrix:
        return TermMatrix(self.weighted(self.known_counts(X)), self.terms_)

    def known_counts(self, X: Counts) -> sp.csr_array:
        """The counts of the vocabulary's terms, in its columns."""
        return move_columns(X.matrix, self.columns_of(X.terms.keys), len(self.terms_), _rows_of(X))

    def columns_of(self, keys: Array) -> Array:
        """Each term's column, or -1 for one outside the vocabulary."""
        places = self.sorted_keys_.searchsorted(keys)
        found = self.sorted_keys_.take(places, mode="clip") == keys
        return np.where(found, self.columns_.take(places, mode="clip"), -1)

    def _least_frequency(self, frequency: Array) -> int:
        if self.max_terms is None or len(frequency) <= self.max_terms:
            return self.min_df
        first_left_out = np.partition(frequency, -self.max_terms - 1)[-self.max_terms - 1]
        return max(self.min_df, min(first_left_out + 1, frequency.max()))

    def _global(self, counts: sp.csr_array, frequency: Array, statistics: TermStatistics) -> Array:
        if self.weight == "idf":
            return np.log(counts.shape[0] / frequency)
        if self.weight == "icf":
            return _icf(statistics)
        if self.weight == "idf_icf":
            smooth_idf = 1 + np.log((1 + counts.shape[0]) / (1 + frequency))
            return smooth_idf * _icf(statistics) ** _ICF_POWER
        if self.weight == "category":
            totals = statistics.totals(_term_frequency(counts, "max"))
            return totals.max(axis=1) / np.linalg.norm(totals, axis=1)
        return np.ones(len(frequency))

    def weighted(self, counts: sp.csr_array) -> sp.csr_array:
        weighted = with_data(counts, _term_frequency(counts, self.tf))
        scale_columns(weighted, self.weights_)
        return weighted


def _icf(statistics: TermStatistics) -> Array:
    present = statistics.documents > 0
    return np.log1p(present.shape[1] / present.sum(axis=1))


def _rows_of(X: Counts) -> Array | None:
    return X.rows if isinstance(X, SomeRows) else None


def _term_frequency(counts: sp.csr_array, kind: str) -> Array:
    if kind == "binary":
        return np.ones_like(counts.data)
    if kind == "log":
        values = np.log(counts.data)
        values += 1
        return values
    if kind == "max" and counts.nnz:
        sizes = np.diff(counts.indptr)
        largest = np.maximum.reduceat(counts.data, counts.indptr[:-1][sizes > 0])
        return counts.data / largest.repeat(sizes[sizes > 0])
    return counts.data.copy()
