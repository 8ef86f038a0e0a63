import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import indic_exp
from tests.support import free_port, write_corpus

pytest.importorskip("distributed")


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(store, tmp_path_factory):
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    study = (write_corpus(), "model=svm_rbf", "features=tfidf", "sweep.trials=21")
    folders = []

    def start(stack, *arguments):
        folders.append(tmp_path_factory.mktemp("elsewhere"))
        loopback = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *loopback],
            cwd=folders[-1],
            env={**os.environ, "XDG_CACHE_HOME": str(folders[-1])},
            stderr=subprocess.DEVNULL,
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    def trials_done():
        journals = Path("mlruns/.indic_exp/studies").glob("*.journal")
        return sum(journal.read_bytes().count(b"\n") - 1 for journal in journals)

    def kill_midway():
        while trials_done() < 5 and workers[1].poll() is None:
            time.sleep(0.005)
        workers[0].kill()
        killed_after.append(trials_done())

    with ExitStack() as stack:
        from distributed import Client

        start(stack, "scheduler", f"--port={port}")
        workers = [start(stack, "worker", address, "--no-nanny", "--nthreads=1") for _ in range(2)]
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            killed_after = []
            threading.Thread(target=kill_midway, daemon=True).start()
            spread = indic_exp.run(*study, f"cluster={address}")
            (did_work,) = client.run(lambda: "indic_exp.search.scoring" in sys.modules).values()
    assert did_work
    assert 5 <= killed_after[0] < 21
    assert not [path for folder in folders for path in folder.iterdir()]

    for journal in Path("mlruns/.indic_exp/studies").glob("*.journal"):
        journal.unlink()
    local = indic_exp.run(*study)
    assert [(t.values, t.value) for t in spread.search.trials] == [
        (t.values, t.value) for t in local.search.trials
    ]
