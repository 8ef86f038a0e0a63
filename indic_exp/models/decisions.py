"""From scores to one category, or to none."""

import numpy as np

from indic_exp.arrays import Array

REJECTED = -1
NO_LABEL = ""


def decide(scores: Array, rule: str, margin: float) -> Array:
    """The column chosen for each row of `scores`, or REJECTED.

    `argmax` always takes the best. `exactly_one` takes it only if no other score is above zero
    and it is. `margin` takes it only if it leads the second best by at least `margin`.
    """
    best = scores.argmax(axis=1)
    if rule == "exactly_one":
        return np.where((scores > 0).sum(axis=1) == 1, best, REJECTED)
    if rule == "margin":
        second, first = np.partition(scores, -2, axis=1)[:, -2:].T
        return np.where(first - second >= margin, best, REJECTED)
    return best
