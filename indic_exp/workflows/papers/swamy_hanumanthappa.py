"""Narayana Swamy and Hanumanthappa's study: kNN, C4.5 and NB on the occurrence of stems."""

import itertools
from collections.abc import Sequence
from functools import partial

import numpy as np
from markupsafe import Markup

from indic_exp.config.settings import Settings
from indic_exp.corpus.statistics import Vocabulary
from indic_exp.errors import ConfigError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.evaluation.metrics import category_scores
from indic_exp.pipeline.assemble import assemble
from indic_exp.pipeline.recipe import Recipe
from indic_exp.reports.plots import bars
from indic_exp.reports.tables import Table
from indic_exp.reports.word_laws import exponent_text, zipf_plot
from indic_exp.workflows.papers.claims import Claim, Verdict, as_decided, judge
from indic_exp.workflows.papers.nested import Fold, Measured, k_tally, measure
from indic_exp.workflows.papers.paper import Paper
from indic_exp.workflows.papers.published import (
    COUNT,
    SCORE,
    Figures,
    cell,
    other_data,
    published,
)

KNN, C45, NB = _SYSTEMS = ("kNN", "C4.5", "NB")
_OTHER_DATA = other_data("300 web pages about cinema")
_FREQUENT_WORDS = 5
_MOST_PLOTS = 24

_published = partial(published, "swamy_hanumanthappa")


class SwamyHanumanthappa(Paper):
    name = "swamy_hanumanthappa"
    authors = "Narayana Swamy and Hanumanthappa"
    title = (
        "Indian Language Text Representation and Categorization Using Supervised Learning Algorithm"
    )
    features = "binary"
    verdict_notes = ("To be best, NB must be surely ahead of both the others; a tie is no win.",)

    def __init__(self, job: Settings) -> None:
        super().__init__(job)
        if self.recipe.model["name"] not in ("naive_bayes", "bernoulli_nb"):
            raise ConfigError(
                f"experiment={self.name} takes model=naive_bayes or model=bernoulli_nb, and runs "
                "kNN and C4.5 itself."
            )
        assemble(self.recipe)
        self._tree = self.section.system("c45")
        models = (recipe.model for recipe in (self.recipe, self.knn, self._tree))
        if any(model.get("decision", "argmax") != "argmax" for model in models):
            raise ConfigError(f"experiment={self.name} labels every document: decision is argmax.")

    def measure(self, experiment: Experiment, is_second: bool) -> Measured:
        def systems(fold: Fold) -> dict[str, Recipe]:
            return {KNN: fold.tuned(self.knn, "model.k", self.k), C45: self._tree, NB: self.recipe}

        measured, corpus = measure(experiment, self.inner_folds, systems), experiment.corpus
        for category in measured.sizes:
            own = corpus.tokens.take(np.flatnonzero(corpus.labels == category))
            measured.vocabularies[category] = Vocabulary.of(own)
        return measured

    def tables(self, corpora: Sequence[Measured], second: Measured | None) -> dict[str, Table]:
        return {
            "corpus": _corpus_table(corpora),
            "zipf": _zipf_table(corpora),
            **{f"confusion_{s.lower().replace('.', '')}": _confusion(corpora, s) for s in _SYSTEMS},
            "scores": _score_table(corpora),
            "accuracy": _accuracy_table(corpora),
        }

    def plots(self, corpora: Sequence[Measured], notice: str | None) -> dict[str, Markup]:
        def named(corpus: Measured, part: str) -> str:
            return part if len(corpora) == 1 else f"{corpus.name}, {part}"

        words = ((named(c, name), each) for c in corpora for name, each in c.vocabularies.items())
        # Numbered, since a category's name may be no name for a file.
        plots = {
            f"zipf_{number}": zipf_plot(name, vocabulary.zipf(), notice)
            for number, (name, vocabulary) in enumerate(itertools.islice(words, _MOST_PLOTS), 1)
        }
        scores = {
            named(corpus, system): corpus.outcomes[system].overall()["accuracy"]
            for corpus in corpora
            for system in _SYSTEMS
        }
        return plots | {"systems": bars("Accuracy", [*scores], [*scores.values()], True, notice)}

    def verdicts(self, corpora: Sequence[Measured]) -> list[Verdict]:
        claims = [Claim("NB is best", [(NB, KNN), (NB, C45)])]
        return judge(claims, {"verdict": (as_decided, "accuracy")}, corpora, self.negligible)


def _beside(
    ours: dict[tuple[str, str], list[str]], theirs: Figures, form: str, width: int
) -> list[list[str]]:
    """Our rows by corpus and category, each ending in the paper's row of that name; then the
    paper's rows that match none of ours."""
    cells = {name: [cell(value, form) for value in row.values()] for name, row in theirs.items()}
    blank = [""] * len(next(iter(cells.values())))
    rows = [[*key, *row, *cells.get(key[1].casefold(), blank)] for key, row in ours.items()]
    matched = {name.casefold() for _, name in ours}
    return rows + [
        ["paper", n, *[""] * width, *row] for n, row in cells.items() if n not in matched
    ]


def _corpus_table(corpora: Sequence[Measured]) -> Table:
    ours = {
        (corpus.name, name): [f"{n:,}" for n in (corpus.sizes[name], each.tokens, len(each.words))]
        for corpus in corpora
        for name, each in corpus.vocabularies.items()
    }
    names = ["documents", "tokens", "vocabulary"]
    headers = ["corpus", "category", *names, *(f"paper {name}" for name in names)]
    rows = _beside(ours, _published("corpus"), COUNT, len(names))
    notes = ["Counted before stop words are dropped and words are stemmed.", _OTHER_DATA]
    return Table("The corpus", headers, rows, notes, text_columns=2)


def _zipf_table(corpora: Sequence[Measured]) -> Table:
    rows = [
        [c.name, name, ", ".join(each.words[:_FREQUENT_WORDS]), exponent_text(each.zipf_exponent)]
        for c in corpora
        for name, each in c.vocabularies.items()
    ]
    headers = ["corpus", "category", "most frequent words", "Zipf exponent"]
    return Table("Zipf's law", headers, rows, text_columns=3)


def _confusion(corpora: Sequence[Measured], system: str) -> Table:
    categories = sorted({category for corpus in corpora for category in corpus.sizes})
    ours = {}
    for corpus in corpora:
        outcome = corpus.outcomes[system]
        for category, row in zip(outcome.categories, outcome.confusion, strict=True):
            counts = dict(zip(outcome.categories, row[:-1], strict=True))
            ours[corpus.name, category] = [cell(counts.get(name), COUNT) for name in categories]
    theirs = _published(f"confusion {system}")
    headers = ["corpus", "category", *categories, *(f"paper {name}" for name in theirs)]
    notes = [
        "Rows are true categories. A document counts once in each repeat of the folds.",
        _OTHER_DATA,
    ]
    rows = _beside(ours, theirs, COUNT, len(categories))
    return Table(f"Confusion matrix of {system}", headers, rows, notes, text_columns=2)


def _score_table(corpora: Sequence[Measured]) -> Table:
    rows = []
    for system in _SYSTEMS:
        ours = {}
        for corpus in corpora:
            each = category_scores(corpus.outcomes[system].confusion)
            scores = 100 * np.column_stack([each[key] for key in ("precision", "recall", "f1")])
            names = [*corpus.outcomes[system].categories, "(mean)"]
            for name, row in zip(names, [*scores, scores.mean(axis=0)], strict=True):
                ours[corpus.name, name] = [cell(score, SCORE) for score in row]
        rows += [[system, *row] for row in _beside(ours, _published(f"scores {system}"), COUNT, 3)]
    headers = ["system", "corpus", "category", "P", "R", "F", "paper P", "paper R", "paper F"]
    notes = [
        "In percent, from the pooled folds. The paper's recalls for C4.5 contradict its matrix.",
        _OTHER_DATA,
    ]
    return Table("Precision, recall and F", headers, rows, notes, text_columns=3)


def _accuracy_table(corpora: Sequence[Measured]) -> Table:
    rows = [[c.name, *(cell(c.percent(s, "accuracy"), SCORE) for s in _SYSTEMS)] for c in corpora]
    theirs = _published("accuracy")
    rows.append(["paper", *(cell(theirs[system]["accuracy"], SCORE) for system in _SYSTEMS)])
    notes = ["In percent, from the pooled folds.", k_tally(corpora), _OTHER_DATA]
    return Table("Accuracy", ["corpus", *_SYSTEMS], rows, notes)
