"""Would more labels help? Scores after training on growing shares of the documents."""

from dataclasses import replace

import numpy as np
from sklearn.pipeline import Pipeline

from indic_exp.arrays import Array
from indic_exp.evaluation.experiment import Experiment
from indic_exp.evaluation.outcome import Outcome

_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)


def learning_curve(experiment: Experiment, pipeline: Pipeline, full: Outcome) -> list[Outcome]:
    """Outcomes on the same test rows, from the smallest training share up to `full` itself."""
    splits = [fit.split for fit in full.fits]
    random = np.random.default_rng(experiment.seed)
    places = [_places(experiment.runner.codes[split.train], random) for split in splits]
    outcomes = []
    for share in _SHARES:
        smaller = [
            replace(split, train=split.train[place < share])
            for split, place in zip(splits, places, strict=True)
        ]
        fits = experiment.fit_all(pipeline, smaller)
        outcomes.append(experiment.pooled([replace(fit, pipeline=None) for fit in fits]))
    return [*outcomes, full]


def _places(codes: Array, random: np.random.Generator) -> Array:
    """From 0 to 1 in random order within each category, so that any share holds all of them."""
    places = np.empty(len(codes))
    for code in np.unique(codes):
        members = np.flatnonzero(codes == code)
        places[members] = random.permutation(len(members)) / len(members)
    return places
