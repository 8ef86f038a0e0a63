"""From a model's scores to probabilities."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax, softmax

from indic_exp.arrays import Array


@dataclass(frozen=True)
class Calibration:
    """Probabilities are softmax(sharpness * scores), so their order is the scores' order."""

    sharpness: float

    def probabilities(self, scores: Array) -> Array:
        return softmax(self.sharpness * scores, axis=1)


def calibrate(scores: Array, truth: Array) -> Calibration:
    """Fit on out-of-fold scores of the training documents; `truth` holds column numbers."""
    from scipy.optimize import minimize_scalar

    def loss(log_sharpness: float) -> float:
        logs = log_softmax(np.exp(log_sharpness) * scores, axis=1)
        return -logs[np.arange(len(truth)), truth].sum() - logs.mean()

    return Calibration(float(np.exp(minimize_scalar(loss, bounds=(-12, 6)).x)))
