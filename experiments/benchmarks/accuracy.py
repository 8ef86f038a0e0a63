"""The tables of docs/accuracy.md: mean accuracy on three test sets, beside the peers.

    INDIC_EXP_DATA=FOLDER python -m experiments.benchmarks.accuracy

Each language is trained by itself. The fastText rows need `pip install fasttext`, and the encoder
rows the `encoders` extra; a row that lacks its library is left out.
"""

import argparse
import os
import tempfile
import time
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from tabulate import tabulate

import indic_exp
from experiments.benchmarks.accuracy_sets import SETS, Task
from experiments.benchmarks.accuracy_systems import System, systems
from experiments.benchmarks.corpora import data_folder
from indic_exp.console import note
from indic_exp.evaluation.scored import Scored
from indic_exp.evaluation.significance import paired_bootstrap
from indic_exp.features.encoder_cache import cache_file

BASELINE = "chars"
NEEDS = {"fasttext": "fasttext", "autotune": "fasttext", "encoder": "torch", "hybrid": "torch"}


@dataclass(frozen=True)
class Row:
    title: str
    #: One for each language.
    runs: list[Scored]
    cpu_seconds: float


def score(title: str, system: System, tasks: list[Task]) -> Row:
    runs, start = [], time.process_time()
    for task in tasks:
        predicted = system(task.train, task.test["text"].tolist())
        codes = pd.factorize(np.array([*task.test["label"], *predicted]))[0]
        truth, answers = np.split(codes, 2)
        units = pa.array(task.test["unit"].tolist(), pa.string())
        ratio = len(task.test) / len(task.train)
        runs.append(Scored(truth, answers, units, np.zeros_like(truth), ratio))
    return Row(title, runs, time.process_time() - start)


def embed(tasks: list[Task]) -> str:
    """Fills the cache, so that this cost stands apart from the rows that share it."""
    texts = [text for task in tasks for part in (task.train, task.test) for text in part["text"]]
    encoder, start = indic_exp.make_pipeline("features=encoder")["encoder"], time.process_time()
    encoder.transform(texts)
    return f"Embedding the {len(texts):,} texts took {time.process_time() - start:.0f} s of CPU"


def summary(rows: list[Row], baseline: Row) -> str:
    # An accuracy is a lead over a system that is never right.
    never_right = [replace(run, predicted=run.truth + 1) for run in baseline.runs]
    table = [
        [
            row.title,
            _lead(row.runs, never_right, ".1f"),
            "" if row is baseline else _lead(row.runs, baseline.runs, "+.1f"),
            f"{row.cpu_seconds:.1f}",
        ]
        for row in rows
    ]
    return _markdown(table, ["System", "Accuracy", "Against character n-grams", "CPU, s"])


def by_language(rows: list[Row], tasks: list[Task]) -> str:
    table = [
        [row.title, *(f"{100 * np.mean(run.truth == run.predicted):.1f}" for run in row.runs)]
        for row in rows
    ]
    return _markdown(table, ["System", *(task.language for task in tasks)])


def _lead(first: list[Scored], second: list[Scored], style: str) -> str:
    lead = paired_bootstrap(first, second, "accuracy")
    return f"{100 * lead.mean:{style}} ({100 * lead.low:{style}} to {100 * lead.high:{style}})"


def _markdown(table: list[list[str]], headers: list[str]) -> str:
    return tabulate(table, headers, tablefmt="github", disable_numparse=True)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    names, add = list(systems(0)), parser.add_argument
    add("--systems", nargs="+", choices=names, default=names, help=f"{BASELINE} always runs")
    add("--sets", nargs="+", choices=list(SETS), default=list(SETS))
    add("--seconds", type=int, default=10, help="a language, for autotune and for auto")
    add("--cache", type=Path, help="a folder that keeps the embeddings; default: an empty one")
    return parser.parse_args()


def _use_cache(folder: Path) -> None:
    """Ours alone moves: the downloaded encoder stays where it is."""
    usual = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    os.environ.setdefault("HF_HOME", str(usual / "huggingface"))
    os.environ["XDG_CACHE_HOME"] = str(folder.resolve())
    os.environ.pop("MLFLOW_TRACKING_URI", None)


def main() -> None:
    given, chosen = _arguments(), {}
    for name, system in systems(given.seconds).items():
        if name not in (BASELINE, *given.systems):
            continue
        if name in NEEDS and not find_spec(NEEDS[name]):
            note(f"{name} is left out: it needs {NEEDS[name]}.")
        else:
            chosen[name] = system
    sets = {name: SETS[name](data_folder()) for name in given.sets}
    with tempfile.TemporaryDirectory() as scratch:
        _use_cache(given.cache or Path(scratch))
        cache = "a cache that was in use" if cache_file().exists() else "an empty cache"
        # Loads or compiles Numba's code, which no row should pay for.
        indic_exp.make_pipeline().fit(["a b", "c d"], ["x", "y"])
        for name, tasks in sets.items():
            trained, tested = (sum(len(getattr(t, p)) for t in tasks) for p in ("train", "test"))
            print(f"## {name}: {trained:,} training and {tested:,} test texts\n", flush=True)
            if chosen.keys() & {"encoder", "hybrid"}:
                print(f"{embed(tasks)}, with {cache}. The rows below leave that out.\n")
            rows = {key: score(*system, tasks) for key, system in chosen.items()}
            print(summary(list(rows.values()), rows[BASELINE]), end="\n\n", flush=True)
            if len(tasks) > 1:
                print(by_language(list(rows.values()), tasks), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
