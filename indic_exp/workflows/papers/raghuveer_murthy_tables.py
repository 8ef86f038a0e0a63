"""Tables 1 to 8 of Raghuveer and Murthy's paper."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np

from indic_exp.evaluation.metrics import yes_counts
from indic_exp.reports.tables import Table
from indic_exp.workflows.papers.nested import Measured, k_tally
from indic_exp.workflows.papers.published import (
    COUNT,
    NATS,
    SCORE,
    Column,
    as_printed,
    beside,
    cell,
    mean,
    other_data,
    percent,
    printed_for,
    published,
    with_mean,
)

ALL_WORDS, SVM, NB, KNN = "SVM on all words", "SVM", "NB", "kNN"
_FIRST, _SECOND = "the DoE-CIIL corpora", "the LERC-UoH Telugu newspaper corpus"
_REJECTION = (
    "Scores are in percent, from the pooled folds. Coverage is the share of documents that get a "
    "label; argmax is the accuracy had every document got one."
)
_NESTED = (
    "Each outer fold chooses its cut-off on its own training documents. Features are the folds' "
    "mean, and the threshold is their median, in nats."
)
_NO_SECOND = "No second corpus was scored. Give one with paper.second.path or paper.second.source."

_published = partial(published, "raghuveer_murthy")


def eight_tables(
    corpora: Sequence[Measured], second: Measured | None, kernels: Sequence[str]
) -> dict[str, Table]:
    """With the paper's own Tables 1, 4 and 7, whose categories are not ours, after each of ours."""
    other = [second] if second else []
    tables = {
        "table1": _category_counts("Table 1. Documents in each category", corpora),
        "table1_published": as_printed("Table 1", "language", _published("table1"), _FIRST),
        "table2": _linear(corpora),
        "table3": _selection(corpora),
        "table4": _confusion(corpora),
        "table4_published": as_printed("Table 4", "category", _published("table4"), _FIRST),
        "table5": _classifiers(corpora),
        "table6": _kernels(corpora, kernels),
        "table7": _category_counts("Table 7. Documents in the second corpus's categories", other),
        "table7_published": as_printed("Table 7", "language", _published("table7"), _SECOND),
        "table8": _second_steps(other),
        "two_say_yes": _yes_table(corpora),
    }
    for name in () if second else ("table7", "table8"):
        tables[name] = replace(tables[name], notes=[_NO_SECOND, *tables[name].notes])
    return tables


def _category_counts(title: str, corpora: Sequence[Measured]) -> Table:
    categories = sorted({category for corpus in corpora for category in corpus.sizes})
    rows = [
        [
            corpus.name,
            *(cell(n, COUNT) for n in [len(corpus.ids), *map(corpus.sizes.get, categories)]),
        ]
        for corpus in corpora
    ]
    return Table(title, ["corpus", "documents", *categories], rows or [["none", 0]])


def _with_rejection(system: str, f_header: str = "F", suffix: str = "") -> list[Column]:
    return [
        percent(f_header, system, "f_measure"),
        percent(f"coverage{suffix}", system, "coverage"),
        percent(f"argmax{suffix}", system, "argmax_accuracy"),
    ]


def _precision_and_recall(system: str) -> list[Column]:
    return [percent("P", system, "precision"), percent("R", system, "recall")]


def _threshold(corpus: Measured) -> float:
    return median(fit.threshold or 0 for fit in corpus.outcomes[SVM].fits)


_FEATURES = Column("features", lambda corpus: corpus.features(ALL_WORDS), COUNT)
_BEFORE_AND_CUT = [
    _FEATURES,
    *_with_rejection(ALL_WORDS, "F before", " before"),
    Column("threshold", _threshold, NATS),
    Column("kept", lambda corpus: corpus.features(SVM), COUNT),
]
_RIVALS = [percent(NB, NB, "f_measure"), percent(KNN, KNN, "f_measure")]


def _linear(corpora: Sequence[Measured]) -> Table:
    columns = [_FEATURES, *_precision_and_recall(ALL_WORDS), *_with_rejection(ALL_WORDS)]
    title, notes = "Table 2. The linear SVM on all words", [_REJECTION, other_data(_FIRST)]
    return beside(title, corpora, columns, _published("table2"), notes)


def _selection(corpora: Sequence[Measured]) -> Table:
    columns = [*_BEFORE_AND_CUT, *_precision_and_recall(SVM), *_with_rejection(SVM)]
    title = "Table 3. The linear SVM before and after selection"
    notes = [_REJECTION, _NESTED, other_data(_FIRST)]
    return beside(title, corpora, columns, _published("table3"), notes)


def _confusion(corpora: Sequence[Measured]) -> Table:
    categories = sorted({category for corpus in corpora for category in corpus.sizes})
    total = np.zeros((len(categories), len(categories) + 1), dtype=int)
    for corpus in corpora:
        outcome = corpus.outcomes[SVM]
        places = [categories.index(category) for category in outcome.categories]
        total[np.ix_(places, [*places, len(categories)])] += outcome.confusion
    rows = [[name, *(f"{n:,}" for n in row)] for name, row in zip(categories, total, strict=True)]
    notes = ["Rows are true categories. A document counts once in each repeat of the folds."]
    title = "Table 4. The SVM's confusion matrix after selection, over all corpora"
    return Table(title, ["category", *categories, "(rejected)"], rows, notes)


def _classifiers(corpora: Sequence[Measured]) -> Table:
    columns = [*_RIVALS, *_with_rejection(SVM, SVM)]
    notes = [
        "F in percent. NB and kNN label every document, so set them against the SVM's argmax.",
        k_tally(corpora),
        other_data(_FIRST),
    ]
    title = "Table 5. NB, kNN and the linear SVM on the kept words"
    return beside(title, corpora, columns, _published("table5"), notes)


def _kernels(corpora: Sequence[Measured], kernels: Sequence[str]) -> Table:
    systems, figures = [*kernels, SVM], _published("table6")
    scores = {"F": "f_measure", "coverage": "coverage", "argmax": "argmax_accuracy"}

    def lines(name: str, group: Sequence[Measured]) -> list[list[str]]:
        values = {
            label: [mean([corpus.percent(system, score) for corpus in group]) for system in systems]
            for label, score in scores.items()
        }
        label, printed = printed_for(group, figures)
        values[f"{label} F"] = [mean([row.get(system) for row in printed]) for system in systems]
        return [[name, key, *(cell(v, SCORE) for v in row)] for key, row in values.items()]

    rows = [line for name, group in with_mean(corpora) for line in lines(name, group)]
    reasons = {f"Left out for {c.name}: {why}.": 0 for c in corpora for why in c.skipped.values()}
    title = "Table 6. Kernels against the linear SVM on the kept words"
    notes = [_REJECTION, *reasons, other_data(_FIRST)]
    return Table(title, ["corpus", "score", *systems], rows, notes, text_columns=2)


def _second_steps(corpora: Sequence[Measured]) -> Table:
    columns = [*_BEFORE_AND_CUT, *_with_rejection(SVM, SVM), *_RIVALS]
    title = "Table 8. The same steps on the second corpus"
    notes = [_REJECTION, _NESTED, other_data(_SECOND)]
    return beside(title, corpora, columns, _published("table8"), notes)


def _yes_table(corpora: Sequence[Measured]) -> Table:
    rows = []
    for corpus in corpora:
        counts = yes_counts(corpus.outcomes[SVM].scores, corpus.outcomes[SVM].truth)
        none, two, right = (
            cell(100 * counts[key], SCORE)
            for key in ("none_say_yes", "two_say_yes", "right_among_two")
        )
        rows.append([corpus.name, none, two, right if counts["two_say_yes"] else ""])
    notes = [
        "In percent. In the paper two SVMs said yes to about 20% of the documents, and the right "
        "one was always among them.",
        other_data(_FIRST),
    ]
    headers = ["corpus", "none", "two", "right one among the two"]
    return Table("How many SVMs say yes, after selection", headers, rows, notes)
