"""Checking a study's winner against the default on folds that did not choose it."""

import math

import numpy as np

from indic_exp.evaluation.metrics import overall_scores
from indic_exp.evaluation.significance import corrected_t_test
from indic_exp.pipeline.recipe import Recipe
from indic_exp.search.scoring import FoldScore, Scorer


def confirm(scorer: Scorer, winner: Recipe, default: Recipe, objective: str) -> tuple[bool, str]:
    """Whether the winner's gain is more than noise (one-sided, at 5%), and that in words."""
    tasks = [(recipe, fold) for fold in range(len(scorer.splits)) for recipe in (winner, default)]
    answers = scorer.score_all(tasks, math.inf)
    scores = [overall_scores(a.confusion)[objective] for a in answers if isinstance(a, FoldScore)]
    if len(scores) < len(tasks):
        return False, "The default is kept: a fresh fold failed."
    first = scorer.splits[0]
    gain = corrected_t_test(
        np.subtract(scores[::2], scores[1::2]), len(first.test) / len(first.train)
    )
    holds = gain.mean > 0 and gain.p_value < 0.1
    verdict = "more than noise, so it is kept" if holds else "no clear gain, so the default is kept"
    return holds, (
        f"On fresh folds the best trial scored {100 * gain.mean:+.1f} points against the default: "
        f"{verdict}."
    )
