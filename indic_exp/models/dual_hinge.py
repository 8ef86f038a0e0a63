"""liblinear's dual coordinate descent (Hsieh et al., 2008), for 16 categories in one pass.

liblinear reads the whole matrix once per category, and spends its time waiting for memory. Here one
read serves them all. The objective, the regularized intercept and the stopping rule are the same.
"""

import numba
import numpy as np
import scipy.sparse as sp
from numba import uintp

from indic_exp.arrays import Array
from indic_exp.compiled import aligned_zeros, compiled, vector_operations
from indic_exp.features.loops import squared_lengths
from indic_exp.models.descent import LANES, descend

_add_scaled, _stack_row = vector_operations(LANES)


def solve(
    X: sp.csr_array, signs: Array, costs: Array, squared: bool, tol: float, seed: int
) -> tuple[Array, Array]:
    """Minimize |w|^2 / 2 + sum(cost * loss) for each column of `signs`, which holds +1 or -1.

    `signs` has shape (documents, at most LANES), and `costs` an entry for each document.
    Returns the weights and the intercepts.
    """
    documents, categories = signs.shape
    weights = aligned_zeros(X.shape[1] + 1, LANES)
    ridge, ceiling = (0.5 / costs, np.full_like(costs, np.inf)) if squared else (0 * costs, costs)
    state = (X.indptr, X.indices, X.data, weights, signs, ridge, ceiling, np.zeros(signs.shape))
    lengths = squared_lengths(X) + 1

    def epoch(active: Array, settled: float) -> tuple[int, float]:
        seen = np.repeat([[np.inf], [-np.inf]], categories, axis=1)
        return _epoch(*state, lengths, active, settled, seen), (seen[1] - seen[0]).max()

    descend(epoch, documents, tol, seed)
    return weights[:-1, :categories], weights[-1, :categories]


@compiled
def _epoch(
    indptr: Array,
    indices: Array,
    data: Array,
    weights: Array,
    signs: Array,
    ridge: Array,
    ceiling: Array,
    alpha: Array,
    lengths: Array,
    active: Array,
    settled: float,
    seen: Array,
) -> int:
    """As `descend` asks; the last row of `weights` is the intercept.

    Records each category's lowest and highest projected gradient in `seen`.
    """
    intercept, lane = len(weights) - 1, numba.carray(_stack_row(), (1, LANES))
    unsettled = 0
    for i in active:
        start, end = uintp(indptr[i]), uintp(indptr[i + 1])
        for c in range(LANES):
            lane[0, c] = weights[intercept, c]
        for p in range(start, end):
            _add_scaled(lane, 0, data[p], weights, indices[p])
        moved, rests = False, True
        for c in range(signs.shape[1]):
            old = alpha[i, c]
            gradient = lane[0, c] * signs[i, c] - 1 + ridge[i] * old
            is_held = (old == 0 and gradient > 0) or (old == ceiling[i] and gradient < 0)
            projected = 0.0 if is_held else gradient
            rests &= abs(projected) < settled
            if projected < seen[0, c]:
                seen[0, c] = projected
            if projected > seen[1, c]:
                seen[1, c] = projected
            new = old - projected / (lengths[i] + ridge[i])
            new = 0.0 if new < 0 else ceiling[i] if new > ceiling[i] else new
            alpha[i, c] = new
            lane[0, c] = (new - old) * signs[i, c]
            moved |= new != old
        if moved:
            _add_scaled(weights, intercept, 1.0, lane, 0)
            for p in range(start, end):
                _add_scaled(weights, indices[p], data[p], lane, 0)
        if not rests:
            active[unsettled] = i
            unsettled += 1
    return unsettled
