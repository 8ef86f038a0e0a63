"""Whether a paper's claim holds: paired tests over the folds, at equal coverage."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from indic_exp.evaluation.scored import Scored
from indic_exp.evaluation.significance import Difference, holm, paired_test
from indic_exp.models.decisions import REJECTED
from indic_exp.reports.tables import Table
from indic_exp.workflows.papers.nested import Measured

_LEVEL = 0.05
HELD, FAILED, OPEN = "held", "did not hold", "not settled"

#: A system's predictions as one way of comparing sees them.
Basis = Callable[[Measured, str], Scored]


@dataclass(frozen=True)
class Claim:
    text: str
    #: Each is a system, and the system that it is set against.
    pairs: Sequence[tuple[str, str]]
    #: Whether the claim is that every pair shows a gain, or that none does.
    gains: bool = True


@dataclass(frozen=True)
class Comparison:
    pair: tuple[str, str]
    #: Its p-value is after Holm's correction over the claim's pairs.
    gain: Difference
    #: In how many corpora the first system is ahead, and of how many.
    ahead: int
    corpora: int


@dataclass(frozen=True)
class Verdict:
    claim: str
    basis: str
    word: str
    comparisons: list[Comparison]


def as_decided(corpus: Measured, system: str) -> Scored:
    return corpus.scored[system]


def without_rejection(corpus: Measured, system: str) -> Scored:
    best = np.nanargmax(corpus.outcomes[system].scores, axis=1)
    return replace(corpus.scored[system], predicted=best)


def at_coverage_of(reference: str) -> Basis:
    """In each fold a system labels as many documents as `reference` did: those where its best
    score leads by most."""

    def surest(corpus: Measured, system: str) -> Scored:
        labels = []
        folds = zip(corpus.outcomes[system].fits, corpus.outcomes[reference].fits, strict=True)
        for fit, model in folds:
            scores = np.nan_to_num(fit.scores, nan=-1e30)
            second, first = np.partition(scores, -2, axis=1)[:, -2:].T
            by_lead, best = np.argsort(second - first, kind="stable"), scores.argmax(axis=1)
            best[by_lead[np.count_nonzero(model.predicted != REJECTED) :]] = REJECTED
            labels.append(best)
        return replace(corpus.scored[system], predicted=np.concatenate(labels))

    return surest


def judge(
    claims: Sequence[Claim],
    bases: Mapping[str, tuple[Basis, str]],
    corpora: Sequence[Measured],
    negligible: float,
) -> list[Verdict]:
    """A verdict for each claim on each basis, which comes with the metric to compare."""
    verdicts = []
    for claim in claims:
        for name, (basis, metric) in bases.items():
            found = [c for pair in claim.pairs if (c := _compare(pair, basis, metric, corpora))]
            corrected = holm([each.gain.p_value for each in found]) if found else []
            found = [
                replace(each, gain=replace(each.gain, p_value=float(p_value)))
                for each, p_value in zip(found, corrected, strict=True)
            ]
            gains = [each.gain for each in found]
            word = verdict_of(gains, claim.gains, negligible) if found else "not measured"
            verdicts.append(Verdict(claim.text, name, word, found))
    return verdicts


def verdict_of(gains: Sequence[Difference], claimed: bool, negligible: float) -> str:
    """A gain is shown by its test, and ruled out only by its interval: a test that finds nothing
    may have had too few documents."""
    shown = [gain.mean > 0 and gain.p_value < _LEVEL for gain in gains]
    ruled_out = [g.high < negligible and not sure for g, sure in zip(gains, shown, strict=True)]
    for_it, against_it = (shown, ruled_out) if claimed else (ruled_out, shown)
    return HELD if all(for_it) else FAILED if any(against_it) else OPEN


def _compare(
    pair: tuple[str, str], basis: Basis, metric: str, corpora: Sequence[Measured]
) -> Comparison | None:
    """None if no corpus has both systems, or neither system labels a document."""
    runs = [[basis(c, system) for system in pair] for c in corpora if set(pair) <= set(c.scored)]
    runs = [both for both in runs if any((run.predicted != REJECTED).any() for run in both)]
    if not runs:
        return None
    scores = [[run.terms(metric, run.fits).value() for run in both] for both in runs]
    first, second = zip(*runs, strict=True)
    ahead = sum(ours > theirs for ours, theirs in scores)
    return Comparison(pair, paired_test(first, second, metric), ahead, len(runs))


def verdict_table(verdicts: Mapping[str, Sequence[Verdict]], notes: Sequence[str]) -> Table:
    """`verdicts` are listed by the name of the data that gave them."""
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for data, found in verdicts.items():
        for verdict in found:
            rows.setdefault((data, verdict.claim), {})[verdict.basis] = verdict.word
    headers = ["data", "claim", *next(iter(rows.values()))]
    cells = [[*key, *words.values()] for key, words in rows.items()]
    power = [f"More folds can settle what is {OPEN}: try evaluation.repeats=5."]
    notes = [*notes, *(power if any(OPEN in row[2:] for row in cells) else [])]
    return Table("The paper's claims on these data", headers, cells, notes, None, len(headers))


def comparison_table(verdicts: Mapping[str, Sequence[Verdict]], negligible: float) -> Table:
    rows = [
        [
            data,
            verdict.basis,
            " against ".join(each.pair),
            f"{100 * each.gain.mean:+.2f}",
            f"{100 * each.gain.low:+.2f} to {100 * each.gain.high:+.2f}",
            f"{each.gain.p_value:.2g}",
            f"{each.ahead} of {each.corpora}",
        ]
        for data, found in verdicts.items()
        for verdict in found
        for each in verdict.comparisons
    ]
    headers = ["data", "basis", "systems", "gain", "95% interval", "p", "corpora ahead"]
    note = (
        "Gains are in points, with the paired tests of the compare command and Holm's correction "
        f"of p within each claim. A gain is shown if p is under {_LEVEL}, and ruled out if its "
        f"interval ends below {100 * negligible:g}."
    )
    return Table("The paired tests behind the verdicts", headers, rows, [note], text_columns=3)
