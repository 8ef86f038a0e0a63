"""Single passes over a matrix of documents by terms, where NumPy would need five or six."""

import numpy as np
import scipy.sparse as sp
from numba import uintp

from indic_exp.arrays import Array
from indic_exp.compiled import checked
from indic_exp.features.terms import BLOCKS, CHARS, PHRASES, WORDS, csr_of, with_data

_IS_BLOCK = np.eye(len(BLOCKS))


def sum_rows(table: sp.csr_array, ids: Array, offsets: Array) -> sp.csr_array:
    """Row i is the sum of the table's rows ids[offsets[i]:offsets[i + 1]].

    Its entries stand in the order in which they are first met.
    """
    total = _blank(entries_in(table.indptr, ids[offsets[0] : offsets[-1]]), len(offsets) - 1)
    _sum_rows(_parts(table), ids, offsets, np.zeros(table.shape[1], np.uint32), total)
    return _filled(total, table.shape[1])


def row_products(rows: sp.csr_array, table: sp.csr_array, ids: Array, offsets: Array) -> Array:
    """For each of ids[offsets[i]:offsets[i + 1]], that row of the table times row i of `rows`."""
    products, spread = np.zeros(len(ids)), np.zeros(rows.shape[1], np.float32)
    _multiply_rows(_parts(rows), _parts(table), ids, offsets, spread, products)
    return products


def move_columns(
    matrix: sp.csr_array, targets: Array, width: int, rows: Array | None = None
) -> sp.csr_array:
    """A copy, of `rows` if given, with column j at targets[j], or left out where that is -1."""
    rows = np.arange(matrix.shape[0]) if rows is None else rows
    moved = _blank(entries_in(matrix.indptr, rows), len(rows))
    _move_columns(_parts(matrix), targets, rows, moved)
    return _filled(moved, width)


def column_totals(
    matrix: sp.csr_array, groups: Array, presence: bool = False, rows: Array | None = None
) -> Array:
    """Shape (columns, groups): the sum of the entries in each group of the rows, or their number.

    `groups` numbers each of the rows, which by default are all.
    """
    totals = np.zeros((groups.max() + 1, matrix.shape[1]), np.float32)
    rows = np.arange(matrix.shape[0]) if rows is None else rows
    # A group at a time, so that its totals stay in the processor's cache.
    order = groups.argsort(kind="stable")
    _add_up(_parts(matrix), rows[order], groups[order], presence, totals)
    return totals.T


def scale_columns(matrix: sp.csr_array, factors: Array) -> None:
    _scale_columns(matrix.data, matrix.indices, factors)


def squared_lengths(matrix: sp.csr_array) -> Array:
    return block_squares(matrix, np.zeros(matrix.shape[1], np.uint8))[:, 0].copy()


def block_squares(matrix: sp.csr_array, blocks: Array) -> Array:
    """Shape (rows, blocks): each row's squared length in each block of the columns."""
    squares = np.zeros((matrix.shape[0], len(BLOCKS)))
    _add_squares(_parts(matrix), blocks, squares)
    return squares


def scaled_blocks(matrix: sp.csr_array, blocks: Array, factors: Array) -> sp.csr_array:
    """Each entry times factors[its row, its column's block]."""
    scaled = np.empty_like(matrix.data)
    _scale_blocks(_parts(matrix), blocks, factors, scaled)
    return with_data(matrix, scaled)


@checked
def entries_in(indptr: Array, rows: Array) -> int:
    entries = 0
    for row in rows:
        entries += indptr[row + 1] - indptr[row]
    return entries


Parts = tuple[Array, Array, Array]


def _parts(matrix: sp.csr_array) -> Parts:
    return matrix.data, matrix.indices, matrix.indptr


def _blank(room: int, rows: int) -> Parts:
    """Room that stays unused is never touched, and so takes no memory."""
    return np.empty(room, np.float32), np.empty(room, np.int32), np.zeros(rows + 1, np.int32)


def _filled(parts: Parts, width: int) -> sp.csr_array:
    data, indices, indptr = parts
    return csr_of(data[: indptr[-1]], indices[: indptr[-1]], indptr, width)


@checked
def _sum_rows(table: Parts, ids: Array, offsets: Array, ends: Array, total: Parts) -> None:
    """ends[j] is just past column j's latest entry, which is this row's if it follows its start."""
    (values, columns, bounds), (sums, indices, indptr) = table, total
    size, one = uintp(0), uintp(1)
    for row in range(len(offsets) - 1):
        start = size
        for id_ in ids[offsets[row] : offsets[row + 1]]:
            for p in range(uintp(bounds[id_]), uintp(bounds[id_ + 1])):
                column = uintp(columns[p])
                # Without a branch, which would be guessed wrong half of the time.
                sums[size], indices[size] = 0, column
                is_new = ends[column] <= start
                size += uintp(is_new)
                ends[column] = end = size if is_new else uintp(ends[column])
                sums[end - one] += values[p]
        indptr[row + 1] = size


@checked
def _multiply_rows(
    rows: Parts, table: Parts, ids: Array, offsets: Array, spread: Array, products: Array
) -> None:
    (own_values, own_columns, own_bounds), (values, columns, bounds) = rows, table
    for row in range(len(offsets) - 1):
        for p in range(own_bounds[row], own_bounds[row + 1]):
            spread[own_columns[p]] = own_values[p]
        for place in range(offsets[row], offsets[row + 1]):
            for p in range(uintp(bounds[ids[place]]), uintp(bounds[ids[place] + 1])):
                products[place] += values[p] * spread[uintp(columns[p])]
        for p in range(own_bounds[row], own_bounds[row + 1]):
            spread[own_columns[p]] = 0


@checked
def _move_columns(matrix: Parts, targets: Array, rows: Array, moved: Parts) -> None:
    (values, columns, bounds), (data, indices, indptr) = matrix, moved
    size = uintp(0)
    for place, row in enumerate(rows):
        for p in range(uintp(bounds[row]), uintp(bounds[row + 1])):
            target = targets[uintp(columns[p])]
            data[size], indices[size] = values[p], target
            size += uintp(target >= 0)
        indptr[place + 1] = size


@checked
def _add_up(matrix: Parts, rows: Array, groups: Array, presence: bool, totals: Array) -> None:
    values, columns, bounds = matrix
    for place, row in enumerate(rows):
        own = totals[groups[place]]
        for p in range(uintp(bounds[row]), uintp(bounds[row + 1])):
            own[uintp(columns[p])] += np.float32(1) if presence else values[p]


@checked
def _scale_columns(values: Array, columns: Array, factors: Array) -> None:
    for p in range(len(values)):
        values[p] *= factors[uintp(columns[p])]


@checked
def _add_squares(matrix: Parts, blocks: Array, squares: Array) -> None:
    values, columns, bounds = matrix
    for row in range(len(squares)):
        # Sums in an array would wait for memory at every entry, and branches be guessed wrong.
        words = chars = phrases = 0.0
        for p in range(uintp(bounds[row]), uintp(bounds[row + 1])):
            square, block = values[p] * values[p], blocks[uintp(columns[p])]
            words += square * _IS_BLOCK[block, WORDS]
            chars += square * _IS_BLOCK[block, CHARS]
            phrases += square * _IS_BLOCK[block, PHRASES]
        squares[row, WORDS], squares[row, CHARS], squares[row, PHRASES] = words, chars, phrases


@checked
def _scale_blocks(matrix: Parts, blocks: Array, factors: Array, scaled: Array) -> None:
    values, columns, bounds = matrix
    for row in range(len(factors)):
        own = factors[row]
        for p in range(uintp(bounds[row]), uintp(bounds[row + 1])):
            scaled[p] = values[p] * own[blocks[uintp(columns[p])]]
