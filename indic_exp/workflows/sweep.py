"""A sweep: set the test documents aside, search, then score the winner once."""

import hashlib
import importlib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout

from indic_exp.config.settings import Settings, Sweep
from indic_exp.config.winner import winning_command, winning_config
from indic_exp.console import note, progress
from indic_exp.errors import ConfigError, DataError, StoreError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.evaluation.learning_curve import learning_curve
from indic_exp.evaluation.result import Result
from indic_exp.evaluation.splits import Split
from indic_exp.features.encoder_files import fingerprint
from indic_exp.files import replacing
from indic_exp.pipeline.assemble import assemble
from indic_exp.pipeline.recipe import Recipe
from indic_exp.search.confirm import confirm
from indic_exp.search.journal import Journal
from indic_exp.search.proposals import importance
from indic_exp.search.scoring import ClusterScorer, Scorer, connect
from indic_exp.search.study import Study
from indic_exp.search.summary import SearchSummary, Trial, best_of
from indic_exp.workflows.publish import settings_entries
from indic_exp.workflows.run import Experiments, Stopwatch, about, record, recording
from indic_exp.workflows.trial_log import TrialLog

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store

#: Raise it when a change makes the same recipe score differently, so that studies start anew.
PIPELINE_VERSION = 1
_REFITTED = "After that score, the stored model was trained on the held-out quarter too."


def run_sweep(settings: Settings, sweep: Sweep, store: "Store", experiments: Experiments) -> Result:
    watch, protocol, nested = Stopwatch(), settings.protocol, sweep.plan.nested
    if nested and protocol.name != "cv":
        raise ConfigError(f"sweep.nested scores by folds, so not by evaluation={protocol.name}.")
    if nested and protocol.learning_curve:
        raise ConfigError("A learning curve follows one model, and sweep.nested scores several.")
    default = assemble(sweep.space.recipe(sweep.space.default()))
    with watch.timing("reading"):
        held_out = () if nested else ("dev", "test") if protocol.name == "dev" else ("test",)
        experiment = experiments.get(settings.corpus, held_out, protocol, settings.recipe.seed)
        corpus, scored = experiment.corpus, experiment.folds() if nested else [experiment.holdout()]
    default[-1].check(len(corpus.rows("train")))
    has_test_set = bool(len(corpus.rows("test")))
    name = _study_name(settings, sweep, experiment)
    note(f"{settings.name}: {'; '.join(map(str, sweep.space.dimensions))}")
    with _alone(store, name), connect(settings.cluster) as client:
        identity = {"study": name, "journal": _journal_id(store, name)}
        place = f"{settings.mlflow_experiment} sweeps"
        run_id = store.start_run(place, settings.name, watch.started, identity)
        with recording(store, run_id), TrialLog(store, run_id, corpus) as log:
            store.log(run_id, settings_entries(settings, corpus))
            link = store.link(run_id)
            searcher = _Searcher(settings, sweep, experiment, name, store, log, client)
            with watch.timing("searching"):
                outer = [searcher.search(s, fold) for fold, s in enumerate(scored) if nested]
                last = experiment.whole(scored) if nested else scored[0]
                found = searcher.search(last, None)
            with watch.timing("training"):
                origin, winner = about(settings, corpus, run_id), assemble(found.recipe)
                if has_test_set:
                    outcome, final, model = experiment.evaluate(winner, scored, origin)
                else:
                    # The scored documents are the user's training data; the stored model gets them.
                    pairs = zip(outer or [found], scored, strict=True)
                    fits = [experiment.runner.fit(assemble(f.recipe), split) for f, split in pairs]
                    outcome = experiment.pooled(fits)
                    _, final, model = experiment.evaluate(winner, experiment.folds(), origin)
            curve = learning_curve(experiment, winner, outcome) if protocol.learning_curve else []
            log.wait()
            evaluation = "cv" if nested else "holdout"
            summary = SearchSummary(
                objective=sweep.plan.objective,
                trials=found.trials,
                outer_trials=[trial for inner in outer for trial in inner.trials],
                winner=found.winner,
                importance=found.importance,
                best_config=winning_config(settings, found.recipe, evaluation),
                command=winning_command(settings, found.recipe, found.winner.values, evaluation),
                notes=found.notes + [_REFITTED] * (not has_test_set and not nested),
            )
            method = experiment.describe(scored)
            result = Result(
                name=settings.name,
                run_id=run_id,
                config=settings.config,
                corpus=corpus,
                method=f"Nested {method}" if nested else f"{method}, set aside before the search",
                outcome=outcome,
                final=final,
                model=model,
                timings=watch.seconds,
                search=summary,
                link=link,
                learning_curve=curve,
            )
            store.forget_tags(run_id, "best.")
            return record(result, store, settings)


@dataclass(frozen=True)
class _Found:
    trials: list[Trial]
    winner: Trial
    recipe: Recipe
    importance: dict[str, float]
    notes: list[str]


@dataclass(frozen=True)
class _Searcher:
    settings: Settings
    sweep: Sweep
    experiment: Experiment
    name: str
    store: "Store"
    log: TrialLog
    client: Any

    def search(self, split: Split, outer_fold: int | None) -> _Found:
        """A study within the split's training documents."""
        experiment, space, plan = self.experiment, self.sweep.space, self.sweep.plan
        uses_dev = self.settings.protocol.name == "dev"
        scorer = self._scorer([experiment.dev()] if uses_dev else experiment.folds(split.train))
        name = self.name if outer_fold is None else f"{self.name}-fold{outer_fold}"
        journal = Journal(self.store.location.state / "studies" / f"{name}.journal", name)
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
        return _Found(trials, winner, recipe, importance(journal.study, space, len(trials)), notes)

    def _scorer(self, splits: list[Split]) -> Scorer:
        runner = self.experiment.runner
        return ClusterScorer(runner, splits, self.client) if self.client else Scorer(runner, splits)


def _study_name(settings: Settings, sweep: Sweep, experiment: Experiment) -> str:
    """From all that decides a trial's score or the next proposal; not the budget or the cores."""
    decisive = (
        PIPELINE_VERSION,
        experiment.corpus.fingerprint,
        settings.corpus,
        replace(settings.protocol, learning_curve=False),
        _own_files(sweep),
        sweep.space,
        replace(sweep.plan, trials=None, timeout=None),
    )
    return hashlib.sha256(repr(decisive).encode()).hexdigest()[:16]


def _own_files(sweep: Sweep) -> list[bytes | str]:
    """The user's own classes and encoders, which may change from one run to the next."""
    sections = [*sweep.space.base.sections().values()]
    sections += [section for group in sweep.space.options.values() for section in group.values()]
    targets = {str(section.get("_target_", "indic_exp.")) for section in sections}
    modules = (t.rpartition(".")[0] for t in sorted(targets) if not t.startswith("indic_exp."))
    files = (getattr(importlib.import_module(module), "__file__", None) for module in modules)
    folders = (Path(str(s["encoder"])).expanduser() for s in sections if s.get("encoder"))
    encoders = [fingerprint(folder.resolve()) for folder in folders if folder.is_dir()]
    return [*(Path(file).read_bytes() for file in files if file), *encoders]


def _journal_id(store: "Store", name: str) -> str:
    """Ties a parent run to these journals: others who share the server have their own."""
    path = store.location.state / "studies" / f"{name}.id"
    if not path.exists() or not any(path.parent.glob(f"{name}*.journal")):
        with replacing(path) as new:
            new.write_text(uuid.uuid4().hex, encoding="ascii")
    return path.read_text(encoding="ascii")


@contextmanager
def _alone(store: "Store", name: str) -> Iterator[None]:
    try:
        lock = FileLock(store.location.state / "studies" / f"{name}.lock", timeout=0).acquire()
    except Timeout:
        raise StoreError("Another process is running this very study. Let it finish.") from None
    with lock:
        yield
