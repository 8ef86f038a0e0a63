"""Does a sweep's winner beat the default on the L3Cube headlines' test splits?

python -m experiments.benchmarks.winners
"""

import contextlib
import tempfile
from collections.abc import Iterator
from statistics import fmean

from tabulate import tabulate

import indic_exp
from indic_exp.evaluation.scored import Scored
from indic_exp.evaluation.significance import paired_bootstrap

HEADLINES = (
    "corpus=bengali,hindi,kannada,odia,tamil,telugu",
    "corpus.source=l3cube_headlines",
    "corpus.splits=[dev]",
)
SYSTEMS = [
    *(("features=tfidf", f"model={model}") for model in ("svm_rbf", "svm_poly", "svm_linear")),
    ("features=word_char", "model=svm_linear"),
]


def scored(*overrides: str) -> list[Scored]:
    """Each language has its own headlines, so no two share a unit of the bootstrap."""
    runs = []
    for result in indic_exp.run("-m", *HEADLINES, *overrides):
        result.corpus.units[:] = result.corpus.name + result.corpus.units
        runs.append(Scored.of(result.outcome, result.corpus))
    return runs


def rows_of(system: tuple[str, ...]) -> Iterator[list[object]]:
    default = scored(*system, "evaluation=holdout")
    for confirm in ("false", "true"):
        winner = scored(*system, "sweep=optuna", "sweep.trials=100", f"sweep.confirm={confirm}")
        lead = paired_bootstrap(winner, default, "accuracy")
        means = (fmean((r.truth == r.predicted).mean() for r in runs) for runs in (default, winner))
        figures = (*means, lead.mean, lead.low, lead.high)
        yield [" ".join(system), confirm, *(100 * figure for figure in figures)]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        rows = [row for system in SYSTEMS for row in rows_of(system)]
    headers = ["system", "sweep.confirm", "default", "winner", "lead", "95% from", "to"]
    print(tabulate(rows, headers, floatfmt=".2f"))
