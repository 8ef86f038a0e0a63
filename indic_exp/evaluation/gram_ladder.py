"""A fold's Gram matrix at any selection threshold, as a running sum over the ranked terms."""

import operator
import threading
from functools import reduce

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array
from indic_exp.evaluation.splits import Split
from indic_exp.features.loops import squared_lengths
from indic_exp.features.terms import BLOCKS, TermMatrix
from indic_exp.features.vectors import Normalizer
from indic_exp.models.gram import dot_products

_BUDGET = 2**27
_MOST_RUNGS = 16
# On more documents than this allows, the solver takes longer than a Gram matrix made anew.
_MOST_CELLS = 2**24
# A few folds' top rungs, and the temporary arrays of two trials.
_BYTES_PER_CELL = 100


def ladder_fits(split: Split, memory_gb: float) -> bool:
    cells = (len(split.train) + len(split.test)) * len(split.train)
    return cells <= min(_MOST_CELLS, memory_gb * 2**30 / _BYTES_PER_CELL)


class GramLadder:
    """Keeps the sum at fixed rungs, and adds the terms between a rung and the threshold.

    The rungs depend on the data alone, so a trial's rounding does not depend on earlier trials.
    """

    def __init__(self, train: TermMatrix, test: TermMatrix, ranked: Array) -> None:
        by_term = sp.vstack([train.matrix, test.matrix], format="csr").T.tocsr()
        blocks = train.terms.blocks()[ranked]
        self._places = {block: np.flatnonzero(blocks == block) for block in np.unique(blocks)}
        budget = _BUDGET // len(self._places)
        self._sums = {
            block: _RunningSum(by_term[ranked[places]], len(train), budget)
            for block, places in self._places.items()
        }
        self.nbytes = sum(running.nbytes for running in self._sums.values())

    def products(self, kept: int, normalizer: Normalizer) -> tuple[Array, Array]:
        """On the best `kept` terms, normalized: the products of the training and then the test
        documents with the training documents, and all the documents' squared lengths."""
        sums = {
            block: running.up_to(int(self._places[block].searchsorted(kept)))
            for block, running in self._sums.items()
        }
        documents, training = next(iter(sums.values()))[0].shape
        squared = np.zeros((documents, len(BLOCKS)))
        for block, (_, lengths) in sums.items():
            squared[:, block] = lengths
        present = [block for block, places in self._places.items() if places[0] < kept]
        factors = normalizer.fit_blocks(present).factors(squared)
        for block, (products, _) in sums.items():
            products *= factors[:, block, None]
            products *= factors[:training, block]
        total = reduce(operator.iadd, (products for products, _ in sums.values()))
        return total, (squared * factors**2).sum(axis=1)


class _RunningSum:
    def __init__(self, by_term: sp.csr_array, training: int, budget: int) -> None:
        self._by_term = by_term
        self._training = training
        documents = by_term.shape[1]
        rung_bytes = 4 * documents * training
        rungs = min(max(budget // rung_bytes, 1), _MOST_RUNGS)
        entries = np.linspace(0, by_term.nnz, rungs + 1)[1:-1]
        self._rungs = np.unique([0, *by_term.indptr.searchsorted(entries), by_term.shape[0]])
        self._kept = [(np.broadcast_to(np.float32(0), (documents, training)), np.zeros(documents))]
        self._lock = threading.Lock()
        self.nbytes = 8 * by_term.nnz + rung_bytes * rungs

    def up_to(self, terms: int) -> tuple[Array, Array]:
        """New arrays, which the caller may change."""
        rung = int(self._rungs.searchsorted(terms, side="right")) - 1
        with self._lock:
            while (reached := len(self._kept) - 1) < rung:
                self._kept.append(self._climb(reached, self._rungs[reached + 1]))
        return self._climb(rung, terms)

    def _climb(self, rung: int, terms: int) -> tuple[Array, Array]:
        rows = self._by_term[self._rungs[rung] : terms].T.tocsr()
        products = dot_products(rows, rows[: self._training])
        products += self._kept[rung][0]
        return products, squared_lengths(rows) + self._kept[rung][1]
