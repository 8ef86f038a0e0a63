"""liblinear's dual coordinate descent (Hsieh et al., 2008), for 16 categories in one pass.

liblinear reads the whole matrix once per category, and spends its time waiting for memory. Here a
term's 16 weights fill one cache line and one vector instruction, so one read serves them all.
The objective, the regularized intercept and the stopping rule are liblinear's. Between full
passes only the unsettled documents are visited, such as near copies with different labels.
"""

import numba
import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array
from indic_exp.compiled import aligned_zeros, compiled, vector_operations

LANES = 16
_MAX_EPOCHS = 1000
# A document whose gradients are within this share of the tolerance waits for the next full pass.
_SETTLED = 0.25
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
    lengths = np.zeros(documents)
    random = np.random.default_rng(seed)
    active, visits = np.arange(documents), 0
    while visits < _MAX_EPOCHS * documents:
        random.shuffle(active)
        seen = np.repeat([[np.inf], [-np.inf]], categories, axis=1)
        unsettled = _epoch(*state, lengths, active, _SETTLED * tol, seen)
        # However few the documents, a pass has its cost in Python.
        visits += max(len(active), documents // 100)
        spread = (seen[1] - seen[0]).max()
        if spread <= tol and len(active) == documents:
            break
        active = active[:unsettled] if spread > tol else np.arange(documents)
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
    """One step on each active document; the last row of `weights` is the intercept.

    Records the lowest and highest projected gradients in `seen`. The documents whose gradients
    reach `settled` move to the front of `active`, and their number is returned.
    """
    intercept, lane = len(weights) - 1, numba.carray(_stack_row(), (1, LANES))
    unsettled = 0
    for i in active:
        start, end = numba.uintp(indptr[i]), numba.uintp(indptr[i + 1])
        if lengths[i] == 0:
            length = 1.0
            for p in range(start, end):
                length += data[p] * data[p]
            lengths[i] = length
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
