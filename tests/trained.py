"""Small trained models, made without a run store."""

import functools

import numpy as np
from sklearn.base import clone

import indic_exp
from indic_exp.pipeline.calibration import calibrate
from indic_exp.pipeline.categorizer import Categorizer
from tests.support import documents

_TEXTS, _LABELS = documents(600)
TEXTS, LABELS, NEW_TEXTS, NEW_LABELS = _TEXTS[:400], _LABELS[:400], _TEXTS[400:], _LABELS[400:]


@functools.cache
def trained(*overrides):
    """Calibrated on the second half of TEXTS, by a model of the first."""
    pipeline = indic_exp.make_pipeline(*overrides)
    half = clone(pipeline).fit(TEXTS[:200], LABELS[:200])
    scores = half[-1].scores(half[:-1].transform(TEXTS[200:]))
    calibration = calibrate(scores, np.searchsorted(half.classes_, LABELS[200:]))
    return Categorizer(pipeline.fit(TEXTS, LABELS), calibration, {"name": "news"})
