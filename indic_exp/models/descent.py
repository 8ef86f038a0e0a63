"""The passes of dual coordinate descent, for the linear SVM and logistic regression.

Between full passes only the unsettled documents are visited. Near copies with different labels need
dozens of steps, and most others three or four.
"""

from collections.abc import Callable

import numpy as np

from indic_exp.arrays import Array

#: A term's weights for this many categories fill one cache line and one vector instruction.
LANES = 16
_MAX_EPOCHS = 1000
# A document whose error is within this share of the tolerance waits for the next full pass.
_SETTLED = 0.25


def descend(
    epoch: Callable[[Array, float], tuple[int, float]], documents: int, tol: float, seed: int
) -> None:
    """Calls `epoch(active, settled)` until its error over all the documents is within `tol`.

    It takes a step on each active document, and moves those whose own error reaches `settled` to
    the front. It returns their number and the error.
    """
    random = np.random.default_rng(seed)
    active, visits = np.arange(documents), 0
    while visits < _MAX_EPOCHS * documents:
        random.shuffle(active)
        unsettled, error = epoch(active, _SETTLED * tol)
        if error <= tol and len(active) == documents:
            return
        # However few the documents, a pass has its cost in Python.
        visits += max(len(active), documents // 100)
        active = active[:unsettled] if error > tol else np.arange(documents)
