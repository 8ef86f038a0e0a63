"""Systems on the same documents and splits: their scores, and which differences are real."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from indic_exp.evaluation.intervals import Estimate, estimate
from indic_exp.evaluation.scored import Scored
from indic_exp.evaluation.significance import Difference, holm, paired_test

LEVEL = 0.05


@dataclass(frozen=True)
class Pair:
    ahead: str
    behind: str
    lead: Difference
    #: Adjusted for all the pairs of the contest.
    p_holm: float

    @property
    def is_real(self) -> bool:
        return self.p_holm < LEVEL


@dataclass(frozen=True)
class Contest:
    #: By system, the best first.
    scores: dict[str, Estimate]
    coverages: dict[str, float]
    pairs: list[Pair]
    is_cross_validated: bool

    @property
    def leader(self) -> str:
        return next(iter(self.scores))


def hold_contest(systems: Mapping[str, Sequence[Scored]], metric: str) -> Contest:
    """Each system has a run for each corpus. Every pair is tested and counts in Holm's
    correction, since it is the scores themselves that pick the leader."""
    scores = {name: estimate(runs, metric) for name, runs in systems.items()}
    ranked = sorted(scores, key=lambda name: -scores[name].value)
    names = list(combinations(ranked, 2))
    leads = [paired_test(systems[ahead], systems[behind], metric) for ahead, behind in names]
    adjusted = holm([lead.p_value for lead in leads])
    return Contest(
        {name: scores[name] for name in ranked},
        {name: estimate(runs, "coverage").value for name, runs in systems.items()},
        [Pair(*pair, lead, p) for pair, lead, p in zip(names, leads, adjusted, strict=True)],
        systems[ranked[0]][0].is_cross_validated,
    )
