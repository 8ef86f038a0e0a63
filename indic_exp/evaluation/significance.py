"""Intervals, and tests of whether two systems differ."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from indic_exp.arrays import Array


@dataclass(frozen=True)
class Difference:
    """A mean difference with its 95% interval and two-sided p-value."""

    mean: float
    low: float
    high: float
    p_value: float


def corrected_t_test(differences: Sequence[float] | Array, test_to_train: float) -> Difference:
    """Nadeau and Bengio's corrected resampled t-test on the folds' paired differences.

    Folds share training documents, so the variance of the mean is (1/n + test/train) * s^2.
    """
    values = np.asarray(differences, dtype=float)
    mean, freedom = float(values.mean()), len(values) - 1
    error = float(np.sqrt((1 / len(values) + test_to_train) * values.var(ddof=1)))
    if error < 1e-12:
        return Difference(mean, mean, mean, float(abs(mean) < 1e-12))
    reach = float(stats.t.ppf(0.975, freedom)) * error
    p_value = 2 * float(stats.t.sf(abs(mean) / error, freedom))
    return Difference(mean, mean - reach, mean + reach, p_value)
