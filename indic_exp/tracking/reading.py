"""Reading runs back from the store."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mlflow import MlflowClient
from mlflow.exceptions import MlflowException
from mlflow.utils.file_utils import local_file_uri_to_path
from mlflow.utils.uri import is_local_uri

from indic_exp.errors import StoreError
from indic_exp.tracking.database import prepare_database
from indic_exp.tracking.location import find_location
from indic_exp.tracking.store import explained, search

_KINDS = ("run", "study", "paper", "stats")


@dataclass(frozen=True)
class StoredRun:
    id: str
    name: str
    status: str
    #: Seconds since the epoch.
    started: float
    experiment_id: str
    params: dict[str, str]
    metrics: dict[str, float]
    tags: dict[str, str]

    @classmethod
    def of(cls, run: Any) -> "StoredRun":
        info, data = run.info, run.data
        known = info.run_id, info.run_name, info.status, info.start_time / 1000, info.experiment_id
        return cls(*known, data.params, data.metrics, data.tags)


class RunReader:
    """Never creates a store."""

    @explained
    def __init__(self) -> None:
        self.location = location = find_location()
        if location.database and not location.database.exists():
            raise StoreError(
                f"There are no runs here: {location.database} does not exist. Go to the folder "
                "where they were made, or set MLFLOW_TRACKING_URI."
            )
        self.client = MlflowClient(prepare_database(location))

    @explained
    def runs(self) -> list[StoredRun]:
        """Our runs and studies, newest first, without their trials."""
        experiments = [experiment.experiment_id for experiment in self.client.search_experiments()]
        found = [
            StoredRun.of(run)
            for kind in _KINDS
            for run in search(self.client, experiments, {"kind": kind})
        ]
        return sorted(found, key=lambda run: -run.started)

    @explained
    def run(self, run_id: str) -> StoredRun:
        """By its id, or by enough of the id's start to tell it from the others."""
        try:
            return StoredRun.of(self.client.get_run(run_id))
        except MlflowException as error:
            if error.error_code not in ("RESOURCE_DOES_NOT_EXIST", "INVALID_PARAMETER_VALUE"):
                raise
        matches = [run for run in self.runs() if run.id.startswith(run_id)]
        if len(matches) != 1:
            count = "several runs" if matches else "no run"
            raise StoreError(f"{run_id} names {count}. `python -m indic_exp compare` lists them.")
        return matches[0]

    @explained
    def tag_experiment(self, experiment_id: str, key: str, value: str) -> None:
        """Unless it has that tag already, which the user may have changed."""
        if key not in self.client.get_experiment(experiment_id).tags:
            self.client.set_experiment_tag(experiment_id, key, value)

    @contextmanager
    def artifact(self, run_id: str, name: str) -> Iterator[Path]:
        """A run's file or folder, on this machine for the length of the block."""
        with tempfile.TemporaryDirectory() as scratch:
            yield self._fetch(run_id, name, scratch)

    @explained
    def _fetch(self, run_id: str, name: str, scratch: str) -> Path:
        info = self.client.get_run(run_id).info
        if name not in {file.path for file in self.client.list_artifacts(run_id)}:
            raise StoreError(f"Run {run_id} ({info.run_name}, {info.status}) has no {name}.")
        if is_local_uri(info.artifact_uri):
            return Path(local_file_uri_to_path(info.artifact_uri), name)
        return Path(self.client.download_artifacts(run_id, name, scratch))
