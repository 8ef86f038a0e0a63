"""How often a cross-validated score's 95% interval holds the truth, on Bengali headlines.

Each draw cross-validates the default model on a random few of the headlines. The truth is what
the same three models score on 5,000 others.

    python -m experiments.benchmarks.intervals [DRAWS]
"""

import sys

import numpy as np

import indic_exp
from indic_exp.corpus.load import load_corpus
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.evaluation.experiment import Experiment
from indic_exp.evaluation.intervals import estimate
from indic_exp.evaluation.protocol import Protocol
from indic_exp.evaluation.scored import Scored
from indic_exp.evaluation.splits import Split
from indic_exp.reports.tables import Table

SIZES = (200, 1000)
OTHERS = 5000
METRICS = ("accuracy", "macro_f1")


def one_draw(experiment: Experiment, pipeline: object, size: int, seed: int) -> list[bool]:
    corpus = experiment.corpus
    rows = np.random.default_rng([size, seed]).permutation(len(corpus))
    drawn = np.sort(rows[:size])
    others = rows[~np.isin(corpus.groups[rows], corpus.groups[drawn])][:OTHERS]
    folds = experiment.folds(drawn)
    measured, true = (
        experiment.pooled([experiment.runner.fit(pipeline, split) for split in splits])
        for splits in (folds, [Split(fold.train, others) for fold in folds])
    )
    found = {metric: estimate([Scored.of(measured, corpus)], metric) for metric in METRICS}
    return [each.low <= true.overall()[metric] <= each.high for metric, each in found.items()]


def main(draws: int) -> None:
    corpus = load_corpus(CorpusSpec(language="bengali", source="l3cube_headlines"))
    experiment, pipeline = Experiment(corpus, Protocol(), 0), indic_exp.make_pipeline()
    rows = []
    for size in SIZES:
        held = np.mean([one_draw(experiment, pipeline, size, n) for n in range(draws)], axis=0)
        rows.append([size, *(f"{share:.1%}" for share in held)])
    title = f"Intervals that hold the truth, of {draws}"
    print(Table(title, ["documents", *METRICS], rows).text())


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
