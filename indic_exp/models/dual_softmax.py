"""Multinomial logistic regression by dual coordinate descent (Yu, Huang and Lin, 2011).

Each document holds shares q of the categories, and adds cost * (its label - q) * its vector to the
weights. At the optimum, q is the softmax of its scores. A step solves that for one document. On
text this takes about ten passes over the matrix, where Newton's method takes two hundred.
"""

import numba
import numpy as np
import scipy.sparse as sp
from numba import uintp

from indic_exp.arrays import Array
from indic_exp.compiled import aligned_zeros, compiled, vector_operations
from indic_exp.features.loops import squared_lengths
from indic_exp.models.descent import LANES, descend

_LEAST_SHARE = 1e-12
_NEWTON_STEPS = 30
_NEWTON_TOLERANCE = 0.05
_add_scaled, _stack_row = vector_operations(LANES)


def solve(X: sp.csr_array, y: Array, costs: Array, tol: float, seed: int) -> tuple[Array, Array]:
    """Minimize |W|^2 / 2 + sum(cost * cross-entropy). Returns the weights and the intercepts."""
    categories, width = y.max() + 1, X.shape[1] + 1
    blocks = -(-categories // LANES)
    weights = aligned_zeros(blocks * width, LANES).reshape(blocks, width, LANES)
    shares = np.where(y[:, None] == np.arange(categories), 1.0, _LEAST_SHARE)
    state = (X.indptr, X.indices, X.data, weights, shares, costs, squared_lengths(X) + 1.0)
    descend(lambda active, settled: _epoch(*state, active, settled), len(y), tol, seed)
    by_term = weights.transpose(1, 0, 2).reshape(width, -1)[:, :categories]
    return by_term[:-1], by_term[-1]


@compiled
def _epoch(
    indptr: Array,
    indices: Array,
    data: Array,
    weights: Array,
    shares: Array,
    costs: Array,
    lengths: Array,
    active: Array,
    settled: float,
) -> tuple[int, float]:
    """As `descend` asks. A document's error is how far its step moves its scores or its shares."""
    intercept, lane = weights.shape[1] - 1, numba.carray(_stack_row(), (1, LANES))
    categories = shares.shape[1]
    scores, old, pull, work = np.zeros((4, len(weights) * LANES))
    unsettled, worst = 0, 0.0
    for i in active:
        start, end = uintp(indptr[i]), uintp(indptr[i + 1])
        for block, rows in enumerate(weights):
            for c in range(LANES):
                lane[0, c] = rows[intercept, c]
            for p in range(start, end):
                _add_scaled(lane, 0, data[p], rows, indices[p])
            for c in range(LANES):
                scores[block * LANES + c] = lane[0, c]
        stiffness, error = costs[i] * lengths[i], 0.0
        for c in range(categories):
            old[c] = shares[i, c]
            scores[c] += stiffness * old[c]
        _settle(shares[i], scores, stiffness, work)
        for c in range(categories):
            error = max(error, abs(old[c] - shares[i, c]) * max(stiffness, 1))
            pull[c] = costs[i] * (old[c] - shares[i, c])
        for block, rows in enumerate(weights):
            for c in range(LANES):
                lane[0, c] = pull[block * LANES + c]
            _add_scaled(rows, intercept, 1.0, lane, 0)
            for p in range(start, end):
                _add_scaled(rows, indices[p], data[p], lane, 0)
        worst = max(worst, error)
        if error >= settled:
            active[unsettled] = i
            unsettled += 1
    return unsettled, worst


@compiled
def _settle(shares: Array, targets: Array, stiffness: float, gaps: Array) -> None:
    """Newton's method for shares = softmax(targets - stiffness * shares).

    A falling share moves in its logarithm, and so stays positive.
    """
    for _ in range(_NEWTON_STEPS):
        level = ease = total = largest = 0.0
        for c, share in enumerate(shares):
            gaps[c] = targets[c] - stiffness * share - np.log(share)
            ease += share / (1 + stiffness * share)
            level += share / (1 + stiffness * share) * gaps[c]
        for c, share in enumerate(shares):
            step = (gaps[c] - level / ease) / (1 + stiffness * share)
            shares[c] = max(share * (1 + step if step > 0 else np.exp(step)), _LEAST_SHARE)
            largest = max(largest, abs(shares[c] / share - 1))
            total += shares[c]
        for c in range(len(shares)):
            shares[c] /= total
        if largest < _NEWTON_TOLERANCE:
            return
