"""A sweep: set the test documents aside, search, then score the winner once."""

from typing import TYPE_CHECKING

from indic_exp.config.settings import Settings, Sweep
from indic_exp.config.winner import winning_command, winning_config
from indic_exp.console import note
from indic_exp.errors import ConfigError
from indic_exp.evaluation.result import Result
from indic_exp.pipeline.assemble import assemble
from indic_exp.search.scoring import connect
from indic_exp.search.summary import SearchSummary
from indic_exp.workflows.run import Experiments, Stopwatch, open_run
from indic_exp.workflows.searcher import Found, Searcher
from indic_exp.workflows.study_files import StudyFiles
from indic_exp.workflows.trial_log import TrialLog

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store

_REFITTED = "After that score, the stored model was trained on the held-out quarter too."


def run_sweep(settings: Settings, sweep: Sweep, store: "Store", experiments: Experiments) -> Result:
    watch, nested, held_out = Stopwatch(), sweep.plan.nested, _held_out(settings, sweep)
    default = assemble(sweep.space.recipe(sweep.space.default()))
    with watch.timing("reading"):
        experiment = experiments.get(settings, held_out)
        corpus, scored = experiment.corpus, experiment.folds() if nested else [experiment.holdout()]
    default[-1].check(len(corpus.rows("train")))
    has_test_set = bool(len(corpus.rows("test")))
    files = StudyFiles.of(store.location, settings, sweep, corpus.fingerprint)
    note(f"{settings.name}: {'; '.join(map(str, sweep.space.dimensions))}")
    with (
        files.claimed() as identity,
        connect(settings.cluster) as client,
        open_run(store, settings, experiment, watch, identity) as run,
        TrialLog(store, run.id, corpus) as log,
    ):
        searcher = Searcher(settings, sweep, experiment, files, log, client)
        with watch.timing("searching"):
            outer = [searcher.search(split, fold) for fold, split in enumerate(scored) if nested]
            found = searcher.search(experiment.whole(scored) if nested else scored[0], None)
        with watch.timing("training"):
            winner = assemble(found.recipe)
            if has_test_set:
                outcome, final, model = experiment.evaluate(winner, scored, run.about)
            else:
                # The scored documents are the user's training data; the stored model gets them.
                pairs = zip(outer or [found], scored, strict=True)
                fits = [experiment.runner.fit(assemble(f.recipe), split) for f, split in pairs]
                outcome = experiment.pooled(fits)
                _, final, model = experiment.evaluate(winner, experiment.folds(), run.about)
        log.wait()
        method = experiment.describe(scored)
        method = f"Nested {method}" if nested else f"{method}, set aside before the search"
        summary = _summary(settings, sweep, found, outer, refitted=not (has_test_set or nested))
        return run.finish(winner, method, outcome, final, model, summary)


def _held_out(settings: Settings, sweep: Sweep) -> tuple[str, ...]:
    protocol = settings.protocol
    if not sweep.plan.nested:
        return ("dev", "test") if protocol.name == "dev" else ("test",)
    if protocol.name != "cv":
        raise ConfigError(f"sweep.nested scores by folds, so not by evaluation={protocol.name}.")
    if protocol.learning_curve:
        raise ConfigError("A learning curve follows one model, and sweep.nested scores several.")
    return ()


def _summary(
    settings: Settings, sweep: Sweep, found: Found, outer: list[Found], refitted: bool
) -> SearchSummary:
    evaluation = "cv" if outer else "holdout"
    return SearchSummary(
        objective=sweep.plan.objective,
        trials=found.trials,
        outer_trials=[trial for inner in outer for trial in inner.trials],
        winner=found.winner,
        importance=found.importance,
        best_config=winning_config(settings, found.recipe, evaluation),
        command=winning_command(settings, found.recipe, found.winner.values, evaluation),
        notes=found.notes + [_REFITTED] * refitted,
    )
