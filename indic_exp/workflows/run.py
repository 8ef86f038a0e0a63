"""One run: read, train, score, record."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from sklearn.pipeline import Pipeline

from indic_exp.config.settings import Settings
from indic_exp.console import note
from indic_exp.corpus.load import load_corpus
from indic_exp.errors import IndicExpError, StoreError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.evaluation.learning_curve import learning_curve
from indic_exp.evaluation.outcome import Outcome
from indic_exp.evaluation.result import Result
from indic_exp.evaluation.runner import Fit
from indic_exp.pipeline.assemble import assemble
from indic_exp.pipeline.categorizer import Categorizer
from indic_exp.reports.terminal import headline
from indic_exp.search.summary import SearchSummary
from indic_exp.workflows.artifacts import write_artifacts
from indic_exp.workflows.publish import publish, result_entries, settings_entries

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store

_HELD_OUT = {"cv": (), "dev": ("dev",), "holdout": ("test",)}


@dataclass
class Stopwatch:
    started: float = field(default_factory=time.time)
    seconds: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[stage] = round(time.perf_counter() - start, 3)


class Experiments:
    """Jobs in a row that read the same documents share them, and their counts."""

    def __init__(self) -> None:
        self._key: Any = None
        self._last: Experiment | None = None

    def get(self, settings: Settings, held_out: tuple[str, ...] = ()) -> Experiment:
        spec, protocol, seed = settings.corpus, settings.protocol, settings.recipe.seed
        if self._last is None or self._key != (spec, held_out):
            self._last = None
            corpus = load_corpus(spec, held_out)
            for line in corpus.audit.summary():
                note(f"{corpus.name}: {line}")
            self._key, self._last = (spec, held_out), Experiment(corpus, protocol, seed)
        return Experiment(self._last.corpus, protocol, seed, self._last.runner)


@contextmanager
def recording(store: "Store", run_id: str) -> Iterator[None]:
    """Marks the run as failed if the work does."""
    try:
        yield
    except Exception:
        with suppress(IndicExpError):
            store.end_run(run_id, "FAILED")
        raise


@dataclass(frozen=True)
class OpenRun:
    """A run or sweep that the store knows of, and that has no result yet."""

    id: str
    link: str
    store: "Store"
    settings: Settings
    experiment: Experiment
    watch: Stopwatch

    @property
    def about(self) -> dict[str, Any]:
        """What a stored model says of itself."""
        return {
            "name": self.settings.name,
            "run_id": self.id,
            "language": self.experiment.corpus.language,
            "text_column": self.settings.corpus.text_column,
            "notice": self.experiment.corpus.notice,
        }

    def finish(
        self,
        pipeline: Pipeline,
        method: str,
        outcome: Outcome,
        final: Fit,
        model: Categorizer,
        search: SearchSummary | None = None,
    ) -> Result:
        """If the result cannot be stored, the error at least gives its scores."""
        settings, experiment = self.settings, self.experiment
        wants_curve = settings.protocol.learning_curve
        result = Result(
            name=settings.name,
            run_id=self.id,
            config=settings.config,
            corpus=experiment.corpus,
            method=method,
            outcome=outcome,
            final=final,
            model=model,
            timings=self.watch.seconds,
            search=search,
            link=self.link,
            learning_curve=learning_curve(experiment, pipeline, outcome) if wants_curve else [],
        )
        if search:
            # Only now, so that an extended study keeps its earlier winner until it has a new one.
            self.store.forget_tags(self.id, "best.")
        try:
            write = partial(write_artifacts, result)
            publish(self.store, self.id, result_entries(result), write, settings.out)
        except StoreError as error:
            scores = f"{method}: {headline(result.figures)}."
            raise StoreError(f"{str(error).rstrip('.')}. {scores}") from error
        return result


@contextmanager
def open_run(
    store: "Store",
    settings: Settings,
    experiment: Experiment,
    watch: Stopwatch,
    identity: dict[str, str] | None = None,
) -> Iterator[OpenRun]:
    """With `identity`, an earlier run that has those tags goes on."""
    place = settings.mlflow_experiment + " sweeps" * bool(settings.sweep)
    run_id = store.start_run(place, settings.name, watch.started, identity)
    with recording(store, run_id):
        store.log(run_id, settings_entries(settings, experiment.corpus))
        yield OpenRun(run_id, store.link(run_id), store, settings, experiment, watch)


def run_once(settings: Settings, store: "Store", experiments: Experiments) -> Result:
    watch, pipeline = Stopwatch(), assemble(settings.recipe)
    with watch.timing("reading"):
        experiment = experiments.get(settings, _HELD_OUT[settings.protocol.name])
        splits = experiment.splits()
    pipeline[-1].check(experiment.largest_fit(splits))
    with open_run(store, settings, experiment, watch) as run:
        with watch.timing("training"):
            outcome, final, model = experiment.evaluate(pipeline, splits, run.about)
        return run.finish(pipeline, experiment.describe(splits), outcome, final, model)
