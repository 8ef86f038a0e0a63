"""Terms, and matrices of documents by terms."""

import copy
import math
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array, take_spans

if TYPE_CHECKING:
    from indic_exp.features.statistics import TermStatistics

#: The blocks, which are normalized apart. A term's block is the top two bits of its key.
WORDS, CHARS, PHRASES = BLOCKS = (0, 1, 2)
_BLOCK_SHIFT = np.uint64(62)

_BLANK = sp.csr_array((0, 0), dtype=np.float32)


def in_block(keys: Array, block: int) -> Array:
    return keys >> np.uint64(2) | np.uint64(block) << _BLOCK_SHIFT


@dataclass(frozen=True)
class Terms:
    """Term i has the key keys[i] and is spelled by the code points points[starts[i]:ends[i]].

    `starts` and `ends` may have several columns: the pieces of a run of words, which are joined
    only for the terms that are taken.
    """

    keys: Array
    points: Array
    starts: Array
    ends: Array

    def __len__(self) -> int:
        return len(self.keys)

    def blocks(self) -> Array:
        return (self.keys >> _BLOCK_SHIFT).astype(np.uint8)

    def take(self, columns: Array) -> "Terms":
        """These terms, holding no trace of the others."""
        starts, ends = self.starts[columns], self.ends[columns]
        points, offsets = take_spans(self.points, starts.ravel(), ends.ravel())
        offsets = offsets[:: math.prod(starts.shape[1:])].astype(np.int32)
        return Terms(self.keys[columns], points, offsets[:-1], offsets[1:])

    def names(self) -> list[str]:
        """Each term as text. In a character n-gram, a space marks the edge of the word."""
        if self.starts.ndim > 1:
            return self.take(np.arange(len(self))).names()
        text = self.points.tobytes().decode("utf-32-le")
        spans = zip(self.starts.tolist(), self.ends.tolist(), strict=True)
        return [text[start:end] for start, end in spans]


@dataclass(frozen=True)
class TermMatrix:
    """A float32 row for each document and a column for each term.

    The entries of a row stand in an order that depends on the document alone. Sums over a row
    therefore round the same way whatever other documents were counted with it.
    """

    matrix: sp.csr_array
    terms: Terms
    #: Of the raw counts and the labels; only on weighted training documents.
    statistics: "TermStatistics | None" = field(default=None, repr=False)

    def __len__(self) -> int:
        return self.matrix.shape[0]

    def take(self, rows: Array) -> "TermMatrix":
        return TermMatrix(self.matrix[rows], self.terms)


@dataclass(frozen=True)
class SomeRows:
    """Rows of a TermMatrix, not copied: a fold's copy would be as large as all else it needs."""

    matrix: sp.csr_array
    terms: Terms
    rows: Array

    def __len__(self) -> int:
        return len(self.rows)


def targets_of(columns: Array, width: int) -> Array:
    """For `move_columns`: keep these of `width` columns, in this order."""
    targets = np.full(width, -1, dtype=np.int32)
    targets[columns] = np.arange(len(columns))
    return targets


def with_data(matrix: sp.csr_array, data: Array) -> sp.csr_array:
    return csr_of(data, matrix.indices, matrix.indptr, matrix.shape[1])


def ones_at(columns: Array, indptr: Array, width: int) -> sp.csr_array:
    """Row i has a 1 in each of columns[indptr[i]:indptr[i + 1]]; repeats add up."""
    ones = np.ones(len(columns), np.float32)
    return csr_of(ones, columns.astype(np.int32), indptr.astype(np.int32), width)


def counts_at(columns: Array, indptr: Array, width: int) -> sp.csr_array:
    """The same with one entry for each column, in order."""
    counts = ones_at(columns, indptr, width)
    counts.sum_duplicates()
    return counts


def side_by_side(matrices: list[sp.csr_array]) -> sp.csr_array:
    if len(matrices) == 1:
        return matrices[0]
    if matrices[0].shape[0] != 1:
        return sp.hstack(matrices, format="csr")
    # For one text, SciPy's checks would take longer than all the counting.
    shifts = [0, *accumulate(matrix.shape[1] for matrix in matrices)]
    indices = np.concatenate(
        [m.indices + shift for m, shift in zip(matrices, shifts, strict=False)]
    )
    data = np.concatenate([matrix.data for matrix in matrices])
    return csr_of(data, indices, np.array([0, len(data)], indices.dtype), shifts[-1])


def csr_of(data: Array, indices: Array, indptr: Array, width: int) -> sp.csr_array:
    """From parts known to be sound. SciPy's checks would take a third of the time for one text."""
    matrix = copy.copy(_BLANK)
    matrix.data, matrix.indices, matrix.indptr = data, indices, indptr
    matrix._shape = (len(indptr) - 1, width)
    return matrix
