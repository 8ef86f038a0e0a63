"""One study from its journal to its winner, with progress on the terminal."""

from dataclasses import dataclass, replace
from typing import Any

from indic_exp.config.settings import Settings, Sweep
from indic_exp.console import note, progress
from indic_exp.errors import DataError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.evaluation.splits import Split
from indic_exp.pipeline.recipe import Recipe
from indic_exp.search.confirm import confirm
from indic_exp.search.proposals import importance
from indic_exp.search.scoring import ClusterScorer, Scorer
from indic_exp.search.study import Study
from indic_exp.search.summary import Trial, best_of
from indic_exp.workflows.study_files import StudyFiles
from indic_exp.workflows.trial_log import TrialLog


@dataclass(frozen=True)
class Found:
    trials: list[Trial]
    winner: Trial
    recipe: Recipe
    importance: dict[str, float]
    notes: list[str]


@dataclass(frozen=True)
class Searcher:
    settings: Settings
    sweep: Sweep
    experiment: Experiment
    files: StudyFiles
    log: TrialLog
    #: Dask's, or None.
    client: Any

    def search(self, split: Split, outer_fold: int | None) -> Found:
        """A study within the split's training documents."""
        experiment, space, plan = self.experiment, self.sweep.space, self.sweep.plan
        uses_dev = self.settings.protocol.name == "dev"
        scorer = self._scorer([experiment.dev()] if uses_dev else experiment.folds(split.train))
        journal = self.files.journal(outer_fold)
        study = Study(space, plan, scorer, journal, experiment.seed)
        title = self.settings.name + ("" if outer_fold is None else f", outer fold {outer_fold}")
        if journal.trials:
            note(f"{title}: going on after {len(journal.trials)} finished trials")
        for trial in journal.trials:
            self.log.add(replace(trial, outer_fold=outer_fold))
        with progress(title, study.total, "trials", len(journal.trials)) as bar:

            def on_trial(trial: Trial) -> None:
                self.log.add(replace(trial, outer_fold=outer_fold))
                if best := best_of(journal.trials):
                    bar.set_postfix_str(f"best {plan.objective} in search {best.value:.1%}", False)
                bar.update()

            study.run(on_trial)
        trials = [replace(trial, outer_fold=outer_fold) for trial in study.within_budget()]
        if (winner := best_of(trials)) is None:
            raise DataError(f"Every trial failed. The first: {trials[0].error}")
        notes = []
        if failed := [trial for trial in trials if trial.error]:
            notes.append(f"{len(failed)} of {len(trials)} trials failed: {failed[0].error}")
        experiment.runner.forget_folds()
        if plan.confirm and winner is not trials[0] and trials[0].value is not None:
            fresh = self._scorer(experiment.fresh_folds(split.train))
            recipes = space.recipe(winner.values), space.recipe(trials[0].values)
            holds, verdict = confirm(fresh, *recipes, plan.objective)
            winner = winner if holds else trials[0]
            notes.append(verdict)
            experiment.runner.forget_folds()
        recipe = space.recipe(winner.values)
        return Found(trials, winner, recipe, importance(journal.study, space, len(trials)), notes)

    def _scorer(self, splits: list[Split]) -> Scorer:
        runner = self.experiment.runner
        return ClusterScorer(runner, splits, self.client) if self.client else Scorer(runner, splits)
