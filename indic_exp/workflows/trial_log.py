"""A study's trials as child runs, written while the next trials run."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, Self

from indic_exp.config.overrides import as_text
from indic_exp.corpus.corpus import Corpus
from indic_exp.search.summary import Trial
from indic_exp.tracking.entries import Child, Entries

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store


class TrialLog:
    """The journal is the record; a trial that has its child run already is not written again."""

    def __init__(self, store: "Store", parent_id: str, corpus: Corpus) -> None:
        self._store = store
        self._parent_id = parent_id
        self._tags = {"kind": "trial", **({"notice": corpus.notice} if corpus.notice else {})}
        self._written = store.finished_children(parent_id)
        self._writer = ThreadPoolExecutor(1)
        self._waiting: deque[Child] = deque()
        self._pending: list[Future[None]] = []

    def add(self, trial: Trial) -> None:
        name = f"trial {trial.number}"
        name += "" if trial.outer_fold is None else f" of outer fold {trial.outer_fold}"
        if name not in self._written:
            self._waiting.append(self._child(name, trial))
            self._pending.append(self._writer.submit(self._write_waiting))
        while self._pending and self._pending[0].done():
            self._pending.pop(0).result()

    def wait(self) -> None:
        while self._pending:
            self._pending.pop(0).result()

    def _write_waiting(self) -> None:
        if children := [self._waiting.popleft() for _ in range(len(self._waiting))]:
            self._store.add_children(self._parent_id, children)

    def _child(self, name: str, trial: Trial) -> Child:
        found = {"value": trial.value, "features": trial.features, "threshold": trial.threshold}
        entries = Entries(
            params={key: as_text(value) for key, value in trial.values.items()},
            metrics={f"trial_{key}": value for key, value in found.items() if value is not None},
            tags={
                **self._tags,
                "state": trial.state,
                **({"error": trial.error} if trial.error else {}),
            },
        )
        return Child(name, "FAILED" if trial.state == "failed" else "FINISHED", entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self._writer.shutdown(cancel_futures=True)
