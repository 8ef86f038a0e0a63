"""Sweeps against a hand-written peer."""

import dataclasses
import json
import tempfile
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
import pandas as pd

from experiments.benchmarks import corpora
from experiments.benchmarks.measure import in_turn, ours, peer, race
from indic_exp.config.jobs import compose_jobs
from indic_exp.corpus.load import load_corpus
from indic_exp.evaluation.experiment import Experiment

TRIALS = 100
TEN = "assamese,bengali,gujarati,hindi,kannada,malayalam,odia,punjabi,tamil,telugu"


def peer_files(scratch, overrides, replay=()):
    """Each job's documents, folds and ranges, as the peer reads them."""
    files = []
    for job in compose_jobs(overrides, multirun=True):
        experiment = Experiment(load_corpus(job.corpus, ("test",)), job.protocol, job.recipe.seed)
        holdout = experiment.holdout()
        content = {
            "texts": experiment.corpus.texts.to_pylist(),
            "labels": experiment.corpus.labels.tolist(),
            "holdout": [holdout.train.tolist(), holdout.test.tolist()],
            "folds": [[s.train.tolist(), s.test.tolist()] for s in experiment.folds(holdout.train)],
            "ranges": {d.key: dataclasses.asdict(d) for d in job.sweep.space.dimensions},
            "replay": list(replay),
        }
        files.append(Path(tempfile.mkdtemp(dir=scratch), "job.json"))
        files[-1].write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return files


def sweeps(scratch, name, corpus, model, peers):
    """`peers` maps a peer's name to how many trials it runs, and our target. Fewer trials than all
    are scaled up.

    On one corpus the peer replays our trials, evenly spaced, so both do the same work.
    """
    overrides = [*corpus, "features=tfidf", "selector=mi", f"model={model}", "sweep=optuna"]
    (own,) = in_turn(partial(ours, scratch, "-m", *overrides, f"sweep.trials={TRIALS}", "out=out"))
    metrics = [json.loads(path.read_bytes()) for path in own.folder.glob("out/**/metrics.json")]
    cells = own.cells(fmean(each["accuracy"] for each in metrics))
    for solver, (count, target) in peers.items():
        replay, expected = [], None
        if len(metrics) == 1:
            trials = pd.read_csv(own.folder / "out" / "trials.csv")
            trials = trials.iloc[np.linspace(0, TRIALS - 1, count).round().astype(int)]
            replay, expected = trials.filter(like=".").to_dict("records"), trials["value"]
        flags = ["--model", model, "--trials", count, *["--intel"] * (solver == "intelex")]
        other = peer(scratch, "sweep", *peer_files(scratch, overrides, replay), *flags)
        results = other.json("result.json")
        seconds = other.seconds + sum(r["searching"] for r in results) * (TRIALS / count - 1)
        agreement = ""
        if expected is not None:
            gaps = (expected - results[0]["values"]).abs()
            agreement = f"{(gaps < 1e-9).sum()} of {count}; largest gap {100 * gaps.max():.2f}"
        label = solver if count == TRIALS else f"{solver}, scaled from {count} trials"
        scaled = dataclasses.replace(other, seconds=seconds)
        theirs = scaled.cells(fmean(r["accuracy"] for r in results))
        yield race(name, cells, label, theirs, target, agreement)


def on_long(scratch, model, peers):
    corpus = [f"corpus.path={corpora.long(scratch)}"]
    return sweeps(scratch, f"Sweep on Long, {model}", corpus, model, peers)


def rbf(scratch):
    return on_long(scratch, "svm_rbf", {"intelex": (TRIALS, 15), "scikit-learn": (4, 200)})


def poly(scratch):
    return on_long(scratch, "svm_poly", {"intelex": (20, 2)})


def linear(scratch):
    return on_long(scratch, "svm_linear", {"scikit-learn": (TRIALS, 2)})


def sib200(scratch):
    corpus = [f"corpus={TEN}", "corpus.source=sib200"]
    peers = {"intelex": (10, 2), "scikit-learn": (10, 2)}
    return sweeps(scratch, "Sweeps on SIB-200, svm_rbf", corpus, "svm_rbf", peers)


PARTS = [rbf, poly, linear, sib200]
