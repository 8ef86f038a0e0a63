"""Dot products between sparse documents.

A panel of 64 documents is spread out, a row for each of its terms. Each entry of another document
then meets all 64 in a few vector instructions. On text that is several times faster than SciPy's
sparse product, or than BLAS on the frequent terms.
"""

from collections.abc import Callable
from typing import TypeVar

import numba
import numpy as np
import scipy.sparse as sp
from numba import uintp

from indic_exp.arrays import Array
from indic_exp.compiled import aligned_zeros, compiled, vector_operations
from indic_exp.parallel import thread_map

Result = TypeVar("Result")

_PANEL = 64
_MOST_PANELS = 4
_BLOCK_CELLS = 2**23
_add_scaled, _stack_row = vector_operations(_PANEL)


def dot_products(left: sp.csr_array, right: sp.csr_array, first: int = 0) -> Array:
    """left[first:] @ right.T in float32. A product's rounding depends on its two rows alone."""
    products = np.empty((left.shape[0] - first, right.shape[0]), np.float32)
    edges = np.append(right.indptr[::_PANEL], right.nnz)
    panel = aligned_zeros(1 + min(np.diff(edges).max(), right.shape[1]), _PANEL)
    _multiply(
        (left.data, left.indices, left.indptr[first:]),
        (right.data, right.indices, right.indptr),
        np.zeros(right.shape[1], np.uint32),
        panel,
        products,
    )
    return products


def by_block(rows: int, others: int, use: Callable[[slice], Result]) -> list[Result]:
    """`use` on consecutive slices of the rows, whose products with the others fit in memory."""
    size = _PANEL * min(max(_BLOCK_CELLS // (_PANEL * max(others, 1)), 1), _MOST_PANELS)
    return thread_map(use, [slice(start, start + size) for start in range(0, max(rows, 1), size)])


@compiled
def _multiply(left: tuple, right: tuple, slots: Array, panel: Array, products: Array) -> None:
    """`slots` has each term's row of the panel. Row 0 stays zero, for the terms that it lacks."""
    (values, terms, bounds), (panel_values, panel_terms, panel_bounds) = left, right
    sums = numba.carray(_stack_row(), (1, _PANEL))
    for first in range(0, products.shape[1], _PANEL):
        width, used = min(_PANEL, products.shape[1] - first), 0
        for lane in range(width):
            for p in range(panel_bounds[first + lane], panel_bounds[first + lane + 1]):
                if slots[panel_terms[p]] == 0:
                    slots[panel_terms[p]] = used = used + 1
                    for other in range(_PANEL):
                        panel[used, other] = 0
                panel[slots[panel_terms[p]], lane] += panel_values[p]
        for row in range(len(products)):
            for lane in range(_PANEL):
                sums[0, lane] = 0
            for p in range(uintp(bounds[row]), uintp(bounds[row + 1])):
                _add_scaled(sums, 0, values[p], panel, slots[uintp(terms[p])])
            for lane in range(uintp(width)):
                products[row, uintp(first) + lane] = sums[0, lane]
        for p in range(panel_bounds[first], panel_bounds[first + width]):
            slots[panel_terms[p]] = 0
