"""Timing whole processes, each in an empty folder with an empty cache."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from tabulate import tabulate

ROOT = Path(__file__).resolve().parents[2]
RACE_HEADERS = [
    *("job", "seconds", "GB", "accuracy", "peer", "seconds", "GB", "accuracy"),
    *("ratio", "target", "equal trial scores"),
]
_COMPILE = """
import indic_exp
for result in indic_exp.run("-m", "model=svm_linear,svm_rbf,logistic,c45"):
    result.model.predict(result.corpus.texts.to_pylist() * 200)
indic_exp.run("features=tfidf", "model=svm_rbf", "sweep.trials=2")
"""


@dataclass(frozen=True)
class Measured:
    seconds: float
    #: The most that the process and its children held at once.
    gigabytes: float
    folder: Path
    output: str

    def json(self, name: str) -> dict:
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def cells(self, accuracy: float | None = None) -> list[float | None]:
        return [self.seconds, self.gigabytes, accuracy and 100 * accuracy]


def measure(
    scratch: Path, *arguments: object, folder: Path | None = None, status: int = 0
) -> Measured:
    """Runs `python ARGUMENTS`; in `folder` to go on with an earlier run's store and cache."""
    folder = folder or Path(tempfile.mkdtemp(dir=scratch))
    environment = {
        **{key: value for key, value in os.environ.items() if key != "MLFLOW_TRACKING_URI"},
        "XDG_CACHE_HOME": str(folder / "cache"),
        # A downloaded encoder is no cache of results.
        "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache" / "huggingface")),
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "PYTHONPATH": str(ROOT),
    }
    command, peak = [sys.executable, *map(str, arguments)], 0
    with (folder / "output.txt").open("w") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
        while process.poll() is None:
            peak = max(peak, _resident_bytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.02 if time.perf_counter() - start < 1 else 0.1)
        seconds = time.perf_counter() - start
    text = (folder / "output.txt").read_text(encoding="utf-8")
    if process.returncode != status:
        sys.exit(f"{' '.join(command)} failed:\n{text[-3000:]}")
    return Measured(seconds, peak / 2**30, folder, text)


def ours(scratch: Path, *arguments: object, **options) -> Measured:
    return measure(scratch, "-m", "indic_exp", *arguments, **options)


def peer(scratch: Path, name: str, *arguments: object, **options) -> Measured:
    return measure(scratch, "-m", f"experiments.benchmarks.peers.{name}", *arguments, **options)


def in_turn(*jobs: Callable[[], Measured]) -> list[Measured]:
    """Each job's median of three. They take turns, so that a slow minute falls on all alike."""
    rounds = [[job() for job in jobs] for _ in range(3)]
    return [sorted(runs, key=lambda run: run.seconds)[1] for runs in zip(*rounds, strict=True)]


def race(job: str, own: list, peer: str, other: list, target: float, equal: str = "") -> list:
    """A row under RACE_HEADERS, from each side's `cells`."""
    ratio = other[0] / own[0]
    return [job, *own, peer, *other, ratio, f"{target:g}{' MISSED' * (ratio < target)}", equal]


def _resident_bytes(pid: int) -> int:
    try:
        process = psutil.Process(pid)
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    except psutil.Error:
        return 0


def report(description: str, parts: list[Callable], headers: list[str]) -> None:
    """Runs the parts that the command line names, or all, and prints their rows as one table."""
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(by_name)}; default: all")
    names = parser.parse_args().parts or list(by_name)
    if unknown := set(names) - set(by_name):
        parser.error(f"no such part: {', '.join(unknown)}")
    # Numba compiles once for an installation, as Python does; that is not part of a run.
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), "-c", _COMPILE)
    rows = []
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            for row in by_name[name](Path(scratch)):
                rows.append([round(cell, 2) if isinstance(cell, float) else cell for cell in row])
                print(*rows[-1], sep=" | ", file=sys.stderr, flush=True)
    print(tabulate(rows, headers))
