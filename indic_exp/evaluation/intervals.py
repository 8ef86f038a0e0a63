"""A score with its 95% interval."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

import numpy as np

from indic_exp.evaluation.scored import Scored, terms_by_unit

_Z = NormalDist().inv_cdf(0.975)
#: Under cross-validation, like documents train on one another, and are right or wrong together.
#: That can up to double the variance; experiments/benchmarks/intervals.py measures the result.
_FOLD_INFLATION = 1.5


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{100 * self.value:.1f} [{100 * self.low:.1f}, {100 * self.high:.1f}]"


def estimate(runs: Sequence[Scored], metric: str) -> Estimate:
    """The mean score of the runs: one, or one for each translation of a corpus.

    Wilson's interval, for as many independent documents as would give the score its variance
    between units. Unlike a bootstrap's, it stays wide where a small test set has no mistake.
    """
    terms = terms_by_unit(runs, metric)
    value = fmean(each.value() for each in terms)
    influence = np.mean([each.influence() for each in terms], axis=0)
    variance = float(influence @ influence)
    counted = int(np.count_nonzero(sum(each.below.sum(axis=1) for each in terms)))
    size = value * (1 - value) / variance if variance > 1e-15 else counted
    inflation = _FOLD_INFLATION if runs[0].is_cross_validated else 1
    return Estimate(value, *wilson(value, size / inflation))


def wilson(share: float, size: float) -> tuple[float, float]:
    if not size:
        return 0.0, 1.0
    centre = (size * share + _Z**2 / 2) / (size + _Z**2)
    reach = _Z * math.sqrt(size * share * (1 - share) + _Z**2 / 4) / (size + _Z**2)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)
