"""Dot products between sparse documents, in bounded memory."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array
from indic_exp.parallel import thread_map

Result = TypeVar("Result")

# A term in more than this share of the documents is cheaper to multiply densely.
_DENSE_SHARE = 0.07
_DENSE_CELLS = 2**27
_BLOCK_CELLS = 2**23
_FEW_ROWS = 1000


class DotProducts:
    """Products with fixed documents: dense for their frequent terms, sparse for the rest."""

    def __init__(self, documents: sp.csr_array) -> None:
        self.documents = documents
        self._count = documents.shape[0]
        by_term = documents.T.tocsr()
        frequency = np.diff(by_term.indptr)
        frequent = np.flatnonzero(frequency > _DENSE_SHARE * self._count)
        frequent = frequent[np.argsort(-frequency[frequent], kind="stable")]
        self._frequent = frequent[: _DENSE_CELLS // max(self._count, 1)]
        self._dense = by_term[self._frequent].toarray()
        is_rare = np.ones(len(frequency), dtype=bool)
        is_rare[self._frequent] = False
        rare = is_rare.repeat(frequency)
        indptr = np.append(0, (frequency * is_rare).cumsum()).astype(by_term.indptr.dtype)
        self._sparse = sp.csr_array(
            (by_term.data[rare], by_term.indices[rare], indptr), shape=by_term.shape
        )

    def of(self, rows: sp.csr_array) -> Array:
        """Shape (rows, documents)."""
        products = (rows @ self._sparse).toarray()
        products += rows[:, self._frequent].toarray() @ self._dense
        return products

    def by_block(self, rows: sp.csr_array, use: Callable[[slice, Array], Result]) -> list[Result]:
        """`use(block, products)` for consecutive blocks of the rows."""
        size = max(1, _BLOCK_CELLS // max(self._count, len(self._frequent), 1))
        blocks = [slice(start, start + size) for start in range(0, max(rows.shape[0], 1), size)]
        return thread_map(lambda block: use(block, self.of(rows[block])), blocks)


_prepared: WeakKeyDictionary[object, DotProducts] = WeakKeyDictionary()


def products_for(owner: object, documents: sp.csr_array, rows: int) -> DotProducts:
    """Preparing costs more than scoring a few rows, so then it is kept while `owner` lives."""
    products = _prepared.get(owner)
    if products is None or products.documents is not documents:
        products = DotProducts(documents)
        if rows < _FEW_ROWS:
            _prepared[owner] = products
    return products


def squared_lengths(rows: sp.csr_array) -> Array:
    squares = sp.csr_array((rows.data**2, rows.indices, rows.indptr), shape=rows.shape)
    return (squares @ np.ones(rows.shape[1])).astype(np.float32)
