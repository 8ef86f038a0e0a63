"""From weighted terms to the vectors that a model sees."""

from collections.abc import Collection
from typing import Any, Self

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array, offsets_of
from indic_exp.features.base import Step
from indic_exp.features.loops import block_squares, scaled_blocks
from indic_exp.features.terms import BLOCKS, CHARS, PHRASES, WORDS, TermMatrix, csr_of


class Normalizer(Step):
    """Under `cosine`, gives each block of a document a fixed length: words and runs of words
    by their weights against character n-grams, so that the whole has unit length."""

    def __init__(
        self, norm: str = "cosine", word_weight: float = 1.0, phrase_weight: float = 1.0
    ) -> None:
        self.norm = norm
        self.word_weight = word_weight
        self.phrase_weight = phrase_weight

    def fit_blocks(self, present: Collection[int]) -> Self:
        """All that it learns: which blocks the vocabulary has."""
        by_block = {WORDS: self.word_weight, CHARS: 1.0, PHRASES: self.phrase_weight}
        weights = np.array([by_block[block] * (block in present) for block in BLOCKS])
        self.lengths_ = weights / np.linalg.norm(weights)
        return self

    def factors(self, squared_lengths: Array) -> Array:
        """What to multiply each block of each document by; both shapes are (documents, blocks)."""
        if self.norm == "none":
            return np.ones(squared_lengths.shape, dtype=np.float32)
        lengths = np.sqrt(np.where(squared_lengths > 0, squared_lengths, np.inf))
        return (self.lengths_ / lengths).astype(np.float32)

    def _learn(self, X: TermMatrix, y: Any) -> sp.csr_array:
        self.blocks_ = X.terms.blocks()
        return self.fit_blocks(np.flatnonzero(np.bincount(self.blocks_))).transform(X)

    def transform(self, X: TermMatrix) -> sp.csr_array:
        factors = self.factors(block_squares(X.matrix, self.blocks_))
        return scaled_blocks(X.matrix, self.blocks_, factors)


class LatentSemantics(Step):
    """LSI: the training matrix's leading singular directions, then unit length."""

    def __init__(self, dimensions: int = 200, random_state: int = 0) -> None:
        self.dimensions = dimensions
        self.random_state = random_state

    def _learn(self, X: sp.csr_array, y: Any) -> sp.csr_array:
        from sklearn.utils.extmath import randomized_svd

        rank = min(self.dimensions, *X.shape)
        directions = randomized_svd(X, rank, n_iter=3, random_state=self.random_state)[2]
        self.directions_ = np.ascontiguousarray(directions.T, dtype=np.float32)
        return self.transform(X)

    def transform(self, X: sp.csr_array) -> sp.csr_array:
        return unit_rows(X @ self.directions_)


def unit_rows(dense: Array) -> sp.csr_array:
    """A row of zeros has no entries. Built by hand, since SciPy would search for every zero."""
    lengths, width = np.linalg.norm(dense, axis=1), dense.shape[1]
    filled = lengths > 0
    values = (dense[filled] / lengths[filled, None]).astype(np.float32, copy=False).ravel()
    index = np.int32 if dense.size < 2**31 else np.int64
    columns = np.tile(np.arange(width, dtype=index), filled.sum())
    return csr_of(values, columns, offsets_of(filled * width).astype(index), width)
