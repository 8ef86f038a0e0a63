"""The whole program under faults: crowds, kills, full disks, moves and lost servers."""

import os
import random
import re
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing, suppress
from pathlib import Path

import pytest
from mlflow import MlflowClient

import indic_exp
from indic_exp.errors import StoreError
from indic_exp.tracking.store import Store
from tests.support import PROGRAM, all_runs, command, free_port, write_corpus

QUICK = ("features=tfidf", "model=naive_bayes")


def local_store(folder="."):
    return MlflowClient(f"sqlite:///{Path(folder, 'mlflow.db').resolve()}")


def the_one_error(done):
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    (error,) = [line for line in done.stderr.splitlines() if line.startswith("Error: ")]
    return error


def test_eight_runs_started_at_once_in_an_empty_folder_are_all_recorded():
    runs = [subprocess.Popen([*PROGRAM, *QUICK, f"seed={seed}"]) for seed in range(8)]
    assert [run.wait() for run in runs] == [0] * 8
    recorded = all_runs(local_store())
    assert sorted(run.data.params["seed"] for run in recorded) == list("01234567")
    assert {run.info.status for run in recorded} == {"FINISHED"}
    assert {path.name for path in Path().iterdir()} == {"mlflow.db", "mlruns"}


def test_after_kill_9_of_both_processes_the_next_command_works(tmp_path_factory):
    """Each kill comes a seeded random time after a stage has been seen to begin."""
    temporary = tmp_path_factory.mktemp("temporary")
    environment = {**os.environ, "TMPDIR": str(temporary)}
    chance = random.Random(0)

    def kill_during(folder, pattern, within, *arguments):
        before = set(folder.glob(pattern))
        process = subprocess.Popen(
            [*PROGRAM, *QUICK, *arguments], env=environment, start_new_session=True
        )
        while process.poll() is None and not set(folder.glob(pattern)) - before:
            time.sleep(0.002)
        time.sleep(chance.uniform(0, within))
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        return process.wait()

    long_run = ("evaluation.folds=20", "evaluation.repeats=100")
    assert kill_during(temporary, "*/mlflow.db", 0.3, *long_run) == -signal.SIGKILL
    first = indic_exp.run(*QUICK, "out=out")
    assert kill_during(Path(), "mlruns/.indic_exp/writers/*", 0.5, *long_run) == -signal.SIGKILL
    assert kill_during(Path(), "mlruns/*/studies/*.journal", 0.1, "sweep=optuna") == -signal.SIGKILL
    # Saving takes milliseconds, so these two may come too late.
    kill_during(temporary, "indic_exp-*/*partial*", 0.002, "out=out")
    kill_during(Path(), "out/*partial*/config.yaml", 0.002, "out=out")

    for source in (first.run_id, "out"):
        assert indic_exp.load_model(source).predict(["సినిమా దర్శకుడు"]) == ["cinema"]
    assert len(indic_exp.run(*QUICK, "sweep=optuna", "out=out").search.trials) == 50
    client = local_store()
    assert "RUNNING" not in {run.info.status for run in all_runs(client)}
    assert len(all_runs(client, "trial")) == 50


def test_files_that_cannot_be_written_give_one_error_with_the_scores(store):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    limit = Path("mlflow.db").stat().st_size + 100_000
    corpus = write_corpus(count=1500, categories=20)
    error = the_one_error(command(corpus, "model=knn", preexec_fn=little_room))
    assert re.search(r"cannot be written.*accuracy \d", error)
    assert [run.info.status for run in all_runs(store)] == ["FAILED"]


def on_a_small_disk(kilobytes, *arguments):
    """Runs in a folder that is a file system of this size, which only that process sees."""
    Path("disk").mkdir()
    mount = f'mount -t tmpfs -o size={kilobytes}k tmpfs disk && cd disk && exec "$@"'
    inside = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if not shutil.which("unshare") or subprocess.run([*inside, "true"]).returncode:
        pytest.skip("needs a private mount")
    environment = {**os.environ, "TMPDIR": str(Path.cwd())}
    return subprocess.run(
        [*inside, *PROGRAM, *arguments], capture_output=True, text=True, env=environment
    )


def test_a_full_disk_is_named_before_the_training():
    error = the_one_error(on_a_small_disk(100, *QUICK))
    assert re.search(r"run store .* No space left", error)


def test_results_are_kept_when_the_disk_fills(empty_database):
    write_corpus(count=1500, categories=20)
    room = empty_database.stat().st_size // 1024 + 500
    error = the_one_error(on_a_small_disk(room, "corpus.path=../news.csv", "model=knn"))
    kept = re.search(r"No space left.* are in (\S+)\. .*accuracy \d", error)[1]
    assert len(indic_exp.load_model(kept).classes_) == 20


def test_results_are_kept_when_the_store_fails_at_the_end(store, monkeypatch):
    def full(self, run_id, folder):
        raise StoreError("No space left on device")

    monkeypatch.setattr(Store, "log_folder", full)
    with pytest.raises(StoreError, match="The results are in") as raised:
        indic_exp.run(*QUICK)
    kept = re.search(r"are in (\S+?)\.( |$)", str(raised.value))[1]
    assert len(indic_exp.load_model(kept).classes_) == 4
    shutil.rmtree(kept)


def test_a_read_only_folder_gives_one_error():
    # Root ignores permissions unless it gives up that power.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    Path().chmod(0o555)
    done = subprocess.run([*bound, *PROGRAM, *QUICK], capture_output=True, text=True)
    Path().chmod(0o755)
    assert "Permission denied" in the_one_error(done)


def test_a_damaged_database_gives_one_error_and_is_left_alone():
    Path("mlflow.db").write_text("not a database " * 99)
    with pytest.raises(StoreError, match=r"mlflow\.db cannot be used: file is not a database"):
        indic_exp.run(*QUICK)
    assert Path("mlflow.db").read_text() == "not a database " * 99


def test_an_unreachable_server_is_named_before_any_work(monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://me:secret@127.0.0.1:{free_port()}")
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    error = the_one_error(command("-m", "model=knn,c45"))
    assert "127.0.0.1" in error
    assert "does not answer" in error
    assert "secret" not in error
    assert not list(Path().iterdir())


def test_a_moved_folder_keeps_its_runs_and_leaves_the_old_place_alone(empty_database, monkeypatch):
    old, new = Path("old place").resolve(), Path("కొత్త 100% #2?").resolve()
    old.mkdir()
    shutil.copy(empty_database, old)
    monkeypatch.chdir(old)
    before = indic_exp.run(*QUICK)
    monkeypatch.chdir(old.rename(new))
    for run in (before, indic_exp.run(*QUICK)):
        assert indic_exp.load_model(run.run_id).about["run_id"] == run.run_id
    assert [path.name for path in new.parent.iterdir()] == [new.name]


def test_a_deleted_experiment_does_not_block_its_name(store):
    indic_exp.run(*QUICK)
    store.delete_experiment(store.get_experiment_by_name("indic_exp").experiment_id)
    result = indic_exp.run(*QUICK)
    assert [run.info.run_id for run in all_runs(store)] == [result.run_id]


def test_an_older_database_is_backed_up_before_it_is_upgraded():
    import sqlalchemy
    from alembic import command as alembic
    from mlflow.store.db import utils

    uri = f"sqlite:///{Path('mlflow.db').resolve()}"
    utils.InitialBase.metadata.create_all(sqlalchemy.create_engine(uri))
    alembic.upgrade(utils._get_alembic_config(uri), "+30")
    with closing(sqlite3.connect("mlflow.db")) as old:
        content = list(old.iterdump())
    indic_exp.run(*QUICK)
    with closing(sqlite3.connect(next(Path().glob("mlflow.db.*.backup")))) as backup:
        assert list(backup.iterdump()) == content


def test_a_real_mlflow_server_works_as_the_store(empty_database, tmp_path_factory, monkeypatch):
    home, port = tmp_path_factory.mktemp("server"), free_port()
    shutil.copy(empty_database, home)
    options = ["--host=127.0.0.1", f"--port={port}", "--workers=1"]
    server = subprocess.Popen(
        [sys.executable, "-m", "mlflow", "server", *options],
        cwd=home,
        env={**os.environ, "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"},
        start_new_session=True,
    )
    try:
        for _ in range(1200):
            with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health"):
                break
            time.sleep(0.1)
        monkeypatch.setenv("MLFLOW_TRACKING_URI", f"http://127.0.0.1:{port}")
        result = indic_exp.run(*QUICK, "sweep.trials=3")
        assert result.link.startswith(f"http://127.0.0.1:{port}/#/")
        assert len(all_runs(MlflowClient(f"http://127.0.0.1:{port}"))) == 4
        assert indic_exp.load_model(result.run_id).about["run_id"] == result.run_id
        assert not Path("mlflow.db").exists()
    finally:
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()


WATCHER = """
import os, sys
log = open(os.path.join(os.path.dirname(__file__), "log"), "a", buffering=1)
log.write("watching\\n")

def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        log.write(f"{event} {arguments}\\n")
        raise OSError("refused by the test")

sys.addaudithook(watch)
"""


def test_a_default_run_opens_no_connection_outside_ci(store, tmp_path_factory):
    watcher = tmp_path_factory.mktemp("watcher")
    (watcher / "sitecustomize.py").write_text(WATCHER)
    bare = {"PYTHONPATH": str(watcher), "HOME": str(watcher), "PATH": os.environ["PATH"]}
    assert command(env=bare).returncode == 0
    assert (watcher / "log").read_text().splitlines() == ["watching"] * 2
