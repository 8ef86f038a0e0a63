"""Scoring recipes on folds, here or on a Dask cluster."""

import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import pyarrow as pa

from indic_exp.arrays import Array
from indic_exp.errors import ConfigError, IndicExpError, StoreError
from indic_exp.evaluation.metrics import confusion_matrix
from indic_exp.evaluation.runner import Runner
from indic_exp.evaluation.splits import Split
from indic_exp.parallel import thread_map, use_threads
from indic_exp.pipeline.assemble import assemble
from indic_exp.pipeline.recipe import Recipe

#: A recipe and the position of a fold.
Task = tuple[Recipe, int]


@dataclass(frozen=True)
class FoldScore:
    confusion: Array
    features: int
    threshold: float | None


#: A score, or the reason why there is none.
Answer = FoldScore | str


class Scorer:
    def __init__(self, runner: Runner, splits: Sequence[Split]) -> None:
        self.runner = runner
        self.splits = splits

    def score_all(self, tasks: list[Task], deadline: float) -> list[Answer | None]:
        """None for a task that had not started when `time.monotonic()` passed the deadline."""

        def score(task: Task) -> Answer | None:
            return self.score(task) if time.monotonic() < deadline else None

        # A trial's tasks share one recipe.
        recipes = {id(recipe): recipe for recipe, _ in tasks}.values()
        return thread_map(score, tasks, min(map(self._at_once, recipes), default=1))

    def score(self, task: Task) -> Answer:
        recipe, fold = task
        try:
            fit = self.runner.score(assemble(recipe), self.splits[fold])
        except (IndicExpError, ValueError, ArithmeticError, MemoryError) as error:
            return str(error) or type(error).__name__
        truth, categories = self.runner.codes[fit.split.test], len(self.runner.categories)
        confusion = confusion_matrix(truth, fit.predicted, categories)
        return FoldScore(confusion, fit.features, fit.threshold)

    def _at_once(self, recipe: Recipe) -> int:
        largest = max(len(split.train) for split in self.splits)
        try:
            return self.runner.fits_at_once(assemble(recipe), largest)
        except IndicExpError:
            return 1_000


class ClusterScorer(Scorer):
    """Workers get the documents over the network, keep a runner each, and write no file."""

    def __init__(self, runner: Runner, splits: Sequence[Split], client: Any) -> None:
        super().__init__(runner, splits)
        self._client = client
        self._name = uuid.uuid4().hex
        # Submitted, not scattered: the scheduler can then make it again when a worker dies.
        job = _Job(runner.texts, runner.categories[runner.codes], splits)
        self._job = client.submit(_unchanged, job, key=f"indic-exp-corpus-{self._name}")

    def score_all(self, tasks: list[Task], deadline: float) -> list[Answer | None]:
        from distributed import KilledWorker

        futures = [
            self._client.submit(_score_on_worker, self._name, self._job, _Order(task), pure=False)
            for task in tasks
        ]
        answers: list[Answer | None] = []
        for future in futures:
            try:
                answers.append(future.result())
            except KilledWorker:
                answers.append("It killed its workers, which may have too little memory.")
            except Exception as error:
                raise StoreError(
                    f"The cluster failed ({type(error).__name__}: {error}). Its workers need this "
                    "version of indic_exp. The same command goes on from the last finished trial."
                ) from error
        return answers


class _Job:
    """A plain class, because Dask takes dataclasses and tuples apart in search of its keys."""

    def __init__(self, texts: pa.Array, labels: Array, splits: Sequence[Split]) -> None:
        self.texts, self.labels, self.splits = texts, labels, splits


class _Order:
    def __init__(self, task: Task) -> None:
        self.task = task


_worker_scorer: dict[str, Scorer] = {}


def _unchanged(job: _Job) -> _Job:
    return job


def _score_on_worker(name: str, job: _Job, order: _Order) -> Answer:
    if (scorer := _worker_scorer.get(name)) is None:
        for other in _worker_scorer.keys() - {name}:
            _worker_scorer.pop(other, None)
        scorer = _worker_scorer.setdefault(name, Scorer(Runner(job.texts, job.labels), job.splits))
    with use_threads(1):
        return scorer.score(order.task)


@contextmanager
def connect(address: str | None) -> Iterator[Any]:
    """A client of the Dask scheduler at this address; None without one."""
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise ConfigError(
            'cluster= needs the dask extra. In a clone of indic_exp: pip install ".[dask]"'
        ) from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConfigError(f"No Dask scheduler answers at cluster={address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError as error:
            raise ConfigError(f"The Dask scheduler at {address} has no workers.") from error
        yield client
