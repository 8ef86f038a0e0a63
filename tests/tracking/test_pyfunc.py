import contextlib
import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import indic_exp.tracking  # Also turns MLflow's telemetry off.
from tests.trained import NEW_TEXTS, trained

TEXTS = NEW_TEXTS[:3]


@pytest.fixture
def expected():
    trained().save("model")
    return trained().predict(TEXTS).tolist()


def test_lists_arrays_and_tables_are_labelled(expected):
    from mlflow.exceptions import MlflowException
    from mlflow.pyfunc import load_model

    model = load_model("model")
    table = pd.DataFrame({"id": 1, "headline": TEXTS}, index=[7, 8, 9])
    for given in (TEXTS, np.array(TEXTS), {"text": TEXTS}, table, table["headline"]):
        assert model.predict(given)["predicted"].tolist() == expected
    assert model.predict(table).index.tolist() == [7, 8, 9]
    assert model.predict(TEXTS[0])["predicted"].tolist() == expected[:1]
    assert model.predict([None]).to_dict("records") == [{"predicted": "", "score": None}]
    assert model.predict([]).empty
    assert {"top_2", "words"} < set(model.predict(TEXTS, {"top": 2, "explain": True}))
    with pytest.raises(MlflowException, match="column named text"):
        model.predict(pd.DataFrame({"a": TEXTS, "b": TEXTS}))


def test_a_runs_model_loads_and_can_be_registered(store, monkeypatch):
    import mlflow

    result = indic_exp.run("corpus=telugu")
    texts = result.corpus.texts[:5].to_pylist()
    monkeypatch.setenv("MLFLOW_TRACKING_URI", store.tracking_uri)
    uri = f"runs:/{result.run_id}/model"
    version = mlflow.register_model(uri, "news").version
    for each in (uri, f"models:/news/{version}"):
        labels = mlflow.pyfunc.load_model(each).predict(texts)["predicted"]
        assert labels.tolist() == result.model.predict(texts).tolist()


@contextlib.contextmanager
def serving(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "mlflow", "models", "serve", "-m", folder]
    command += ["--env-manager", "local", "--host", "127.0.0.1", "--port", str(port)]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    server = subprocess.Popen(command, env={**os.environ, "PATH": path}, start_new_session=True)

    def post(body):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as link:
            headers = {"Content-Type": "application/json"}
            link.request("POST", "/invocations", json.dumps(body), headers)
            reply = link.getresponse()
            return reply.status, json.load(reply)

    try:
        deadline = time.monotonic() + 240
        while server.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield post
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def test_mlflow_serves_the_folder(expected):
    records = [{"id": 1, "text": text} for text in [*TEXTS, ""]]
    with serving("model") as post:
        for body in ({"inputs": [*TEXTS, ""]}, {"dataframe_records": records}):
            status, reply = post(body)
            assert status == 200
            assert [row["predicted"] for row in reply["predictions"]] == [*expected, ""]
            assert reply["predictions"][-1]["score"] is None
        status, reply = post({"inputs": TEXTS, "params": {"min_precision": 0.9999}})
        assert status == 400
        assert "cannot reach" in reply["message"]
