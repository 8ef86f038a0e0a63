from types import SimpleNamespace

import numpy as np
import pytest

from indic_exp.evaluation.outcome import Outcome
from indic_exp.evaluation.runner import Fit
from indic_exp.evaluation.scored import Scored
from indic_exp.evaluation.significance import Difference
from indic_exp.evaluation.splits import Split
from indic_exp.models.decisions import REJECTED, decide
from indic_exp.workflows.papers.claims import (
    FAILED,
    HELD,
    OPEN,
    Claim,
    as_decided,
    at_coverage_of,
    judge,
    verdict_of,
    without_rejection,
)

SHOWN, NONE = Difference(0.05, 0.02, 0.08, 0.01), Difference(0.0, -0.004, 0.004, 0.9)
LOSS, VAGUE = Difference(-0.05, -0.08, -0.02, 0.01), Difference(0.01, -0.05, 0.07, 0.6)


@pytest.mark.parametrize(
    ("gains", "if_claimed", "if_denied"),
    [
        ([SHOWN, SHOWN], HELD, FAILED),
        ([SHOWN, VAGUE], OPEN, FAILED),
        ([SHOWN, NONE], FAILED, FAILED),
        ([LOSS, NONE], FAILED, HELD),
        ([LOSS, VAGUE], FAILED, OPEN),
        ([VAGUE], OPEN, OPEN),
    ],
)
def test_a_test_that_finds_nothing_settles_nothing(gains, if_claimed, if_denied):
    assert verdict_of(gains, True, 0.01) == if_claimed
    assert verdict_of(gains, False, 0.01) == if_denied


def measured(**systems):
    """Each system is its signal, an offset to all its scores, and its decision rule."""
    random, rows = np.random.default_rng(0), np.arange(900)
    codes, noise = random.integers(3, size=900), random.normal(size=(900, 3))
    outcomes = {}
    for name, (signal, offset, rule) in systems.items():
        scores, fits = noise + signal * np.eye(3)[codes] + offset, []
        for fold in range(3):
            split = Split(rows[rows % 3 != fold], rows[rows % 3 == fold], fold)
            fits.append(Fit(split, scores[split.test], decide(scores[split.test], rule, 0), 1))
        outcomes[name] = Outcome(fits, np.array(["a", "b", "c"]), codes)
    corpus = SimpleNamespace(units=rows.astype(str))
    scored = {name: Scored.of(outcome, corpus) for name, outcome in outcomes.items()}
    return SimpleNamespace(outcomes=outcomes, scored=scored)


BASES = {
    "all": (without_rejection, "accuracy"),
    "equal": (at_coverage_of("shy"), "precision"),
    "F": (as_decided, "f_measure"),
}


def test_a_decision_rule_alone_wins_by_f_and_not_at_equal_coverage():
    corpus = measured(bold=(1, 0, "argmax"), shy=(1, -2, "exactly_one"))
    verdicts = judge([Claim("", [("bold", "shy")])], BASES, [corpus], 0.01)
    assert [verdict.word for verdict in verdicts] == [FAILED, FAILED, HELD]


def test_a_better_system_wins_at_equal_coverage_though_it_rejects_most():
    corpus = measured(bold=(0.5, 0, "argmax"), shy=(1.5, -2.5, "exactly_one"))
    verdicts = judge([Claim("", [("shy", "bold")])], BASES, [corpus], 0.01)
    assert [verdict.word for verdict in verdicts] == [HELD, HELD, FAILED]
    assert [verdict.comparisons[0].ahead for verdict in verdicts] == [1, 1, 0]


def test_equal_coverage_holds_in_every_fold_and_takes_the_surest():
    corpus = measured(bold=(1, 0, "argmax"), shy=(1, -1, "exactly_one"))
    limited, reference = at_coverage_of("shy")(corpus, "bold"), corpus.scored["shy"]
    leads = np.diff(np.sort(corpus.outcomes["bold"].scores)[:, -2:]).ravel()
    for fold in range(3):
        own = limited.fits == fold
        labelled = limited.predicted[own] != REJECTED
        assert labelled.sum() == (reference.predicted[own] != REJECTED).sum()
        assert leads[own][labelled].min() > leads[own][~labelled].max()


def test_no_coverage_gives_no_verdict_at_that_coverage():
    corpus = measured(bold=(1, 0, "argmax"), shy=(1, -99, "exactly_one"))
    verdicts = judge([Claim("", [("shy", "bold")])], BASES, [corpus], 0.01)
    assert verdicts[1].word == "not measured"
