"""Scoring a study's systems on one corpus, all on the same outer folds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from indic_exp.arrays import Array
from indic_exp.console import progress
from indic_exp.corpus.statistics import Vocabulary
from indic_exp.errors import DataError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.evaluation.outcome import Outcome
from indic_exp.evaluation.runner import Fit
from indic_exp.evaluation.scored import Scored
from indic_exp.evaluation.splits import Split, cross_validation
from indic_exp.parallel import thread_map
from indic_exp.pipeline.assemble import assemble
from indic_exp.pipeline.recipe import Recipe
from indic_exp.tracking.entries import Entries


@dataclass(frozen=True)
class Choice:
    """A key's value in one outer fold, and the inner folds' F for each value that was tried."""

    value: Any
    scores: dict[Any, float]


@dataclass
class Measured:
    """What a study keeps of a corpus, so that its documents can be let go."""

    name: str
    language: str | None
    notice: str | None
    ids: Array
    #: Documents by category.
    sizes: dict[str, int]
    outcomes: dict[str, Outcome]
    scored: dict[str, Scored]
    #: For each key that was chosen, its choice in each outer fold.
    choices: dict[str, list[Choice]]
    #: Why a system was left out.
    skipped: dict[str, str] = field(default_factory=dict)
    vocabularies: dict[str, Vocabulary] = field(default_factory=dict)
    entries: Entries = field(default_factory=Entries)
    audit: list[dict[str, str]] = field(default_factory=list)

    def percent(self, system: str, score: str) -> float | None:
        return 100 * self.outcomes[system].overall()[score] if system in self.outcomes else None

    def features(self, system: str) -> float:
        return fmean(fit.features for fit in self.outcomes[system].fits)


def k_tally(corpora: Sequence[Measured]) -> str:
    chosen = Counter(choice.value for corpus in corpora for choice in corpus.choices["model.k"])
    tally = ", ".join(f"k={k} in {folds}" for k, folds in sorted(chosen.items()))
    return f"Of the outer folds, kNN chose {tally}."


class Fold:
    """Chooses values on an outer fold's training documents; its test documents are out of reach."""

    def __init__(self, experiment: Experiment, training: Array, inner_folds: int) -> None:
        self._experiment = experiment
        codes, groups = experiment.runner.codes, experiment.corpus.groups
        try:
            self._inner = cross_validation(training, codes, groups, inner_folds, experiment.seed)
        except DataError as error:
            reason = str(error).replace("evaluation.folds", "paper.inner_folds")
            raise DataError(f"Within a fold's training documents, {reason}") from error
        self.choices: dict[str, Choice] = {}

    def tuned(self, recipe: Recipe, key: str, values: Sequence[Any]) -> Recipe:
        """The recipe with the value whose pooled F is best; the first such, if several tie."""
        recipes = {value: recipe.changed({key: value}) for value in values}
        tasks = [(each, split) for each in recipes.values() for split in self._inner]
        fits, size = _score(self._experiment, tasks), len(self._inner)
        scores = {
            value: self._experiment.pooled(fits[n * size : (n + 1) * size]).overall()["f_measure"]
            for n, value in enumerate(recipes)
        }
        best = max(scores, key=scores.__getitem__)
        self.choices[key] = Choice(best, scores)
        return recipes[best]


def measure(
    experiment: Experiment, inner_folds: int, systems: Callable[[Fold], Mapping[str, Recipe]]
) -> Measured:
    """`systems` gives the recipes of one outer fold, by name."""
    corpus, outer = experiment.corpus, experiment.folds()
    fits: defaultdict[str, list[Fit]] = defaultdict(list)
    choices: defaultdict[str, list[Choice]] = defaultdict(list)
    with progress(corpus.name, len(outer), "folds") as bar:
        for split in outer:
            fold = Fold(experiment, split.train, inner_folds)
            recipes = systems(fold)
            experiment.runner.forget_folds()
            scored = _score(experiment, [(recipe, split) for recipe in recipes.values()])
            for name, fit in zip(recipes, scored, strict=True):
                fits[name].append(fit)
            for key, choice in fold.choices.items():
                choices[key].append(choice)
            bar.update()
    outcomes = {name: experiment.pooled(each) for name, each in fits.items()}
    return Measured(
        name=corpus.name,
        language=corpus.language,
        notice=corpus.notice,
        ids=corpus.ids,
        sizes=dict(sorted(Counter(corpus.labels.tolist()).items())),
        outcomes=outcomes,
        scored={name: Scored.of(outcome, corpus) for name, outcome in outcomes.items()},
        choices=dict(choices),
        audit=corpus.audit.rows(),
    )


def _score(experiment: Experiment, tasks: Sequence[tuple[Recipe, Split]]) -> list[Fit]:
    runner = experiment.runner
    work = [(assemble(recipe), split) for recipe, split in tasks]
    at_once = min(runner.fits_at_once(pipeline, len(split.train)) for pipeline, split in work)
    return thread_map(lambda task: runner.score(*task), work, at_once)
