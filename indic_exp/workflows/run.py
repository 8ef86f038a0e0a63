"""One run: read, train, score, record."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from indic_exp.config.settings import Settings
from indic_exp.console import note
from indic_exp.corpus.corpus import Corpus
from indic_exp.corpus.load import load_corpus
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import IndicExpError, StoreError
from indic_exp.evaluation.experiment import Experiment
from indic_exp.evaluation.learning_curve import learning_curve
from indic_exp.evaluation.protocol import Protocol
from indic_exp.evaluation.result import Result
from indic_exp.pipeline.assemble import assemble
from indic_exp.reports.terminal import headline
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

    def get(
        self, spec: CorpusSpec, held_out: tuple[str, ...], protocol: Protocol, seed: int
    ) -> Experiment:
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


def about(settings: Settings, corpus: Corpus, run_id: str) -> dict[str, Any]:
    """What a stored model says of itself."""
    return {
        "name": settings.name,
        "run_id": run_id,
        "language": corpus.language,
        "text_column": settings.corpus.text_column,
        "notice": corpus.notice,
    }


def run_once(settings: Settings, store: "Store", experiments: Experiments) -> Result:
    watch, protocol = Stopwatch(), settings.protocol
    pipeline = assemble(settings.recipe)
    with watch.timing("reading"):
        held_out = _HELD_OUT[protocol.name]
        experiment = experiments.get(settings.corpus, held_out, protocol, settings.recipe.seed)
        corpus, splits = experiment.corpus, experiment.splits()
    pipeline[-1].check(experiment.largest_fit(splits))
    run_id = store.start_run(settings.mlflow_experiment, settings.name, watch.started)
    with recording(store, run_id):
        store.log(run_id, settings_entries(settings, corpus))
        link = store.link(run_id)
        with watch.timing("training"):
            outcome, final, model = experiment.evaluate(
                pipeline, splits, about(settings, corpus, run_id)
            )
        curve = learning_curve(experiment, pipeline, outcome) if protocol.learning_curve else []
        result = Result(
            name=settings.name,
            run_id=run_id,
            config=settings.config,
            corpus=corpus,
            method=experiment.describe(splits),
            outcome=outcome,
            final=final,
            model=model,
            timings=watch.seconds,
            link=link,
            learning_curve=curve,
        )
        return record(result, store, settings)


def record(result: Result, store: "Store", settings: Settings) -> Result:
    """If the result cannot be stored, the error at least gives its scores."""
    try:
        write = partial(write_artifacts, result)
        publish(store, result.run_id, result_entries(result), write, settings.out)
    except StoreError as error:
        scores = f"{result.method}: {headline(result.figures)}."
        raise StoreError(f"{str(error).rstrip('.')}. {scores}") from error
    return result
