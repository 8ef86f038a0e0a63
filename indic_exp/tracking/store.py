"""Writing runs to MLflow. Arguments and results are plain values, so it can be another process."""

import functools
import json
import re
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from filelock import FileLock, Timeout
from mlflow import MlflowClient, entities
from mlflow.exceptions import MlflowException
from sqlalchemy.exc import SQLAlchemyError

from indic_exp.errors import StoreError
from indic_exp.tracking.bulk import Batch, insert_runs
from indic_exp.tracking.database import prepare_database
from indic_exp.tracking.entries import Child, Entries
from indic_exp.tracking.location import Location

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

PARENT = "mlflow.parentRunId"
#: Names the lock that the run's writer holds for as long as it lives.
_WRITER = "indic_exp.writer"
_LONGEST_VALUE = 5000


def explained(method: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Turns whatever a store can raise into one line that names it."""

    @functools.wraps(method)
    def wrapper(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
        try:
            return method(*args, **kwargs)
        except (MlflowException, SQLAlchemyError, sqlite3.Error, OSError) as error:
            where = args[0].location.shown  # type: ignore[attr-defined]
            reason = str(error).strip().splitlines()[0]
            if "Max retries exceeded" in reason or "timeout exception" in reason:
                reason = "the server does not answer. Start it, or unset MLFLOW_TRACKING_URI"
            raise StoreError(f"The run store {where} cannot be used: {reason}") from error

    return wrapper


class Store:
    @explained
    def __init__(self, location: Location) -> None:
        self.location = location
        self._writers = location.state / "writers"
        self.client = MlflowClient(prepare_database(location))
        self.check()
        self._writers.mkdir(parents=True, exist_ok=True)
        self._end_orphans()
        self._name = uuid.uuid4().hex
        self._alive = FileLock(self._writers / self._name, thread_local=False)
        self._alive.acquire()
        #: Each open run's experiment.
        self._open_runs: dict[str, str] = {}
        #: Their earlier results stand unless they finish again.
        self._finished_before: set[str] = set()

    @explained
    def check(self) -> None:
        """Raises StoreError unless the store answers."""
        self.client.search_experiments(max_results=1)

    @explained
    def experiment_id(self, name: str) -> str:
        """Creates the experiment, or brings it back if it was deleted."""
        if (found := self.client.get_experiment_by_name(name)) is None:
            folder = self.location.artifacts / re.sub(r"[^\w-]", "_", name, flags=re.ASCII)
            try:
                return self.client.create_experiment(
                    name,
                    folder.as_uri() if self.location.database else None,
                    {"mlflow.experimentKind": "custom_model_development"},
                )
            except MlflowException:
                if (found := self.client.get_experiment_by_name(name)) is None:
                    raise
        if found.lifecycle_stage == "deleted":
            # Restoring would bring back the runs that the user threw away.
            self.client.restore_experiment(found.experiment_id)
            self.client.rename_experiment(found.experiment_id, f"{name} {found.experiment_id}")
            self.client.delete_experiment(found.experiment_id)
            return self.experiment_id(name)
        return found.experiment_id

    @explained
    def start_run(
        self, experiment: str, name: str, started: float, identity: dict[str, str] | None = None
    ) -> str:
        """With `identity`, an earlier run that has those tags goes on."""
        experiment_id, tags = self.experiment_id(experiment), {_WRITER: self._name}
        if identity and (earlier := next(search(self.client, [experiment_id], identity), None)):
            run_id = earlier.info.run_id
            self.client.set_tag(run_id, _WRITER, self._name)
            if earlier.info.status == "FINISHED":
                self._finished_before.add(run_id)
            else:
                self.client.update_run(run_id, status="RUNNING")
            self._open_runs[run_id] = experiment_id
            return run_id
        return self._create(experiment_id, name, started, tags | (identity or {}))

    @explained
    def log(self, run_id: str, entries: Entries) -> None:
        self.client.log_batch(run_id, *_batch(entries))
        if data := entries.dataset:
            source = json.dumps({"uri": data["source"]})
            profile = json.dumps({"num_rows": data["documents"]})
            dataset = entities.Dataset(
                data["name"][:200], data["digest"], "local", source, profile=profile
            )
            self.client.log_inputs(run_id, [entities.DatasetInput(dataset, [])])

    @explained
    def forget_tags(self, run_id: str, prefix: str) -> None:
        for key in self.client.get_run(run_id).data.tags:
            if key.startswith(prefix):
                self.client.delete_tag(run_id, key)

    @explained
    def log_folder(self, run_id: str, folder: Path) -> None:
        self.client.log_artifacts(run_id, str(folder))

    @explained
    def end_run(self, run_id: str, status: str) -> None:
        if status == "FINISHED" or run_id not in self._finished_before:
            self.client.set_terminated(run_id, status)
        self._open_runs.pop(run_id, None)

    @explained
    def finished_children(self, parent_id: str) -> set[str]:
        """Their names. Children that a kill cut short are deleted, to be written again."""
        experiment_id = self._open_runs[parent_id]
        names = set()
        for run in list(search(self.client, [experiment_id], {PARENT: parent_id})):
            if run.info.status in ("FINISHED", "FAILED"):
                names.add(run.info.run_name)
            else:
                self.client.set_terminated(run.info.run_id, "KILLED")
                self.client.delete_run(run.info.run_id)
        return names

    @explained
    def add_children(self, parent_id: str, children: list[Child]) -> None:
        experiment_id, family = self._open_runs[parent_id], {PARENT: parent_id, _WRITER: self._name}
        batches = [_batch(replace(c.entries, tags=family | c.entries.tags)) for c in children]
        if self.location.database:
            insert_runs(self.client, experiment_id, zip(children, batches, strict=True))
            return
        for child, batch in zip(children, batches, strict=True):
            run_id = self._create(experiment_id, child.name, time.time(), family)
            self.client.log_batch(run_id, *batch)
            self.end_run(run_id, child.status)

    def _create(self, experiment_id: str, name: str, started: float, tags: dict[str, str]) -> str:
        run_id = self.client.create_run(experiment_id, int(started * 1000), tags, name).info.run_id
        self._open_runs[run_id] = experiment_id
        return run_id

    @explained
    def link(self, run_id: str) -> str:
        """Where the UI shows the run: on the server, or where `ui` starts it."""
        server = self.location.shown if self.location.is_server else "http://127.0.0.1:5000"
        experiment_id = self.client.get_run(run_id).info.experiment_id
        # Without the query, the UI opens in its GenAI mode.
        page = f"experiments/{experiment_id}/runs/{run_id}?workflowType=machine_learning"
        return f"{server.rstrip('/')}/#/{page}"

    def close(self) -> None:
        """Runs that are still open were interrupted."""
        with suppress(StoreError):
            for run_id in list(self._open_runs):
                self.end_run(run_id, "KILLED")
            (self._writers / self._name).unlink(missing_ok=True)
        self._alive.release()

    def _end_orphans(self) -> None:
        """A lock that can be taken has lost its writer, whose runs would stay RUNNING for ever."""
        for path in self._writers.iterdir():
            with suppress(Timeout), FileLock(path, timeout=0):
                experiments = [e.experiment_id for e in self.client.search_experiments()]
                for run in list(search(self.client, experiments, {_WRITER: path.name})):
                    if run.info.status == "RUNNING":
                        self.client.set_terminated(run.info.run_id, "KILLED")
                path.unlink(missing_ok=True)


def search(client: MlflowClient, experiment_ids: list[str], tags: dict[str, str]) -> Iterator[Any]:
    """Runs with these tags, newest first. The tags' values hold no quotes."""
    wanted = " and ".join(f"tags.`{key}` = '{value}'" for key, value in tags.items())
    token = None
    while True:
        page = client.search_runs(experiment_ids, wanted, page_token=token)
        yield from page
        if not (token := page.token):
            return


def _batch(entries: Entries) -> Batch:
    now = int(time.time() * 1000)
    metrics = [
        entities.Metric(_key(key), float(value), now, step)
        for key, values in entries.metrics.items()
        for step, value in enumerate(values if isinstance(values, list) else [values])
    ]
    params = [entities.Param(*pair) for pair in _as_text(entries.params).items()]
    return metrics, params, [entities.RunTag(*pair) for pair in _as_text(entries.tags).items()]


def _key(key: str) -> str:
    return re.sub(r"[^\w.-]", "_", key, flags=re.ASCII)


def _as_text(values: dict[str, Any]) -> dict[str, str]:
    return {_key(key): str(value)[:_LONGEST_VALUE] for key, value in values.items()}
