"""libsvm's solver (SMO with the second-order choice of Fan, Chen and Lin, 2005), on a whole kernel.

libsvm copies a precomputed kernel into its cache entry by entry, and scans it with branches. Here
both scans of a step are vector loops over the kernel's own rows. The objective, the choice of
pairs, the stopping rule and the intercept are libsvm's.
"""

import numpy as np
from numba import uintp

from indic_exp.arrays import Array
from indic_exp.compiled import compiled

_TOLERANCE = 1e-3
_LEAST_CURVATURE = 1e-12
# A badly scaled kernel could take steps without end.
_MAX_STEPS = 10_000_000
# Argmax has no vector form, so values are compared as integers whose low bits are their position.
_POSITION = 2**24 - 1


def solve(kernel: Array, inside: Array, costs: Array) -> tuple[Array, float]:
    """The coefficients and intercept whose `kernel @ coefficients + intercept` is positive inside.

    `kernel` is float32 and symmetric; `inside` and `costs` have an entry for each document.
    """
    # As in libsvm under scikit-learn, the positive side is the rest: its steps are then the same.
    slopes = np.where(inside, -1.0, 1.0)
    low, high = np.where(inside, -costs, 0), np.where(inside, 0, costs)
    coefficients = np.zeros(len(costs))
    walls = np.where(inside, -np.inf, 0), np.where(inside, 0, np.inf)
    _descend(kernel, kernel.diagonal().astype(float), coefficients, slopes, low, high, *walls)
    rises, falls = coefficients < high, coefficients > low
    if (free := rises & falls).any():
        return -coefficients, -slopes[free].mean()
    return -coefficients, -(slopes[rises].max() + slopes[falls].min()) / 2


@compiled
def _descend(
    kernel: Array,
    diagonal: Array,
    coefficients: Array,
    slopes: Array,
    low: Array,
    high: Array,
    at_high: Array,
    at_low: Array,
) -> None:
    """Each step raises coefficient i and lowers j by as much. `at_high` is -inf and `at_low` is
    +inf for a coefficient at that bound, and else 0, so that adding them rules it out."""
    size, i, j, step = uintp(len(slopes)), 0, 0, 0.0
    for _ in range(_MAX_STEPS):
        steepest = np.int64(-(2**63))
        for t in range(size):
            slopes[t] -= step * (np.float64(kernel[i, t]) - kernel[j, t])
            bits = np.float64(slopes[t] + at_high[t]).view(np.int64)
            ordered = bits ^ (bits >> 63) & (2**63 - 1)
            steepest = max(steepest, ordered & ~_POSITION | np.int64(t))
        i = int(steepest & _POSITION)
        top, own, widest, best = slopes[i], diagonal[i], np.int64(0), np.int64(0)
        for t in range(size):
            gap = top - slopes[t] - at_low[t]
            gap = gap if gap > 0 else 0.0
            curvature = own + diagonal[t] - 2.0 * kernel[i, t]
            gain = gap * gap / (curvature if curvature > 0 else _LEAST_CURVATURE)
            widest = max(widest, np.float64(gap).view(np.int64))
            best = max(best, np.float64(gain).view(np.int64) & ~_POSITION | np.int64(t))
        if np.int64(widest).view(np.float64) < _TOLERANCE:
            return
        j = int(best & _POSITION)
        curvature = max(own + diagonal[j] - 2.0 * kernel[i, j], _LEAST_CURVATURE)
        above, below = high[i] - coefficients[i], coefficients[j] - low[j]
        step = min((top - slopes[j]) / curvature, above, below)
        coefficients[i] = high[i] if step == above else coefficients[i] + step
        coefficients[j] = low[j] if step == below else coefficients[j] - step
        for moved in (i, j):
            at_high[moved] = 0 if coefficients[moved] < high[moved] else -np.inf
            at_low[moved] = 0 if coefficients[moved] > low[moved] else np.inf
