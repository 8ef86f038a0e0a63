"""MLflow's UI on the run store, for this machine alone."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from indic_exp.errors import StoreError
from indic_exp.tracking.location import Location

if TYPE_CHECKING:
    from indic_exp.tracking.reading import RunReader

HOST = "127.0.0.1"
#: The port that runs print in their links.
USUAL_PORT = 5000
_PORTS_TRIED = 20
_SERVER_SETTINGS = {
    # Job workers take seconds and a gigabyte, for features that these runs do not use.
    "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    "MLFLOW_MODEL_CATALOG_URI": "",
}
_VIEW = "scores"
_COLUMNS = {
    "attributes.`Run Name`": 340,
    "metrics.`accuracy`": 100,
    "metrics.`macro_f1`": 100,
    "tags.`method`": 200,
    "attributes.`Dataset`": 280,
}


def save_scores_view(reader: "RunReader", experiment_id: str) -> None:
    """MLflow's own table shows no score, and fills its page of 100 runs with trials."""
    state = {
        "selectedColumns": list(_COLUMNS)[1:],
        "columnOrder": list(_COLUMNS),
        "columnWidths": _COLUMNS,
        "searchFilter": "tags.kind != 'trial'",
    }
    view = json.dumps({"name": "Scores", "createdAt": 0, "state": json.dumps(state)})
    reader.tag_experiment(experiment_id, f"mlflow.sharedViewState.{_VIEW}", view)


def runs_table(server: str, experiment_id: str | None) -> str:
    """Without the workflow type, MLflow opens an experiment as one of traces."""
    query = f"workflowType=machine_learning&viewStateShareKey={_VIEW}"
    page = f"/{experiment_id}/runs?{query}" if experiment_id else ""
    return f"{server.rstrip('/')}/#/experiments{page}"


def free_port(wanted: int | None) -> int:
    """That port, or without one the first free port from the usual one up. 0 is any."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if wanted is None else [wanted]
    for port in ports:
        try:
            with socket.create_server((HOST, port)) as probe:
                return probe.getsockname()[1]
        except OSError as error:
            reason = os.strerror(error.errno or 0)
    raise StoreError(f"Port {port} cannot be used: {reason}. Choose another with --port.")


@contextmanager
def serving(location: Location, port: int) -> Iterator["subprocess.Popen[bytes]"]:
    """The server's process, once it answers. It is stopped when the block ends."""
    command = [sys.executable, "-P", "-m", "mlflow", "server", "--no-serve-artifacts"]
    command += ["--host", HOST, "--port", str(port), "--workers", "1"]
    command += ["--default-artifact-root", str(location.artifacts)]
    # The address may hold a password, which a command line would show to other users.
    settings = {**_SERVER_SETTINGS, **os.environ, "MLFLOW_BACKEND_STORE_URI": location.uri}
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, env=settings, stdout=log, stderr=log) as server,
    ):
        try:
            while not _answers(port):
                if server.poll() is not None:
                    log.seek(0)
                    said = log.read().decode(errors="replace").strip().rpartition("\n")[2]
                    raise StoreError(f"MLflow's UI did not start: {said}")
                time.sleep(0.1)
            yield server
        finally:
            server.terminate()
            server.wait()


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
