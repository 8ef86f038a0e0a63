"""Runs and labelling against their peers."""

import json
import time
from statistics import median

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import indic_exp
from experiments.benchmarks import corpora
from experiments.benchmarks.measure import measure, middle, ours, peer, race
from experiments.benchmarks.peers.words import spaced

SKLEARN = "scikit-learn"
FROM_PYTHON = """
import sys, pandas, indic_exp
table = pandas.read_csv(sys.argv[2], engine="pyarrow")
table["predicted"] = indic_exp.load_model(sys.argv[1]).predict(table["text"])
"""


def accuracy(run):
    """Ours copies its files to `out`."""
    return run.json(next(run.folder.glob("out/metrics.json"), "metrics.json"))["accuracy"]


def scored(run):
    return run.cells(accuracy(run))


def folds_file(own, documents):
    """Our folds for the peer, by row; -1 for a row that has no text."""
    predictions = pd.read_csv(own.folder / "out" / "predictions.csv")
    folds = np.full(documents, -1)
    first_row = predictions["id"].min()
    folds[predictions["id"] - first_row] = predictions["fold"]
    (own.folder / "folds.json").write_text(json.dumps(folds.tolist()))
    return own.folder / "folds.json"


def large(scratch):
    path = corpora.large()
    own = middle(ours, scratch, f"corpus.path={path}", "out=out")
    other = scored(peer(scratch, "run", path, folds_file(own, len(pd.read_parquet(path)))))
    yield race("Default run on Large", scored(own), SKLEARN, other, 4)
    again = middle(ours, scratch, f"corpus.path={path}", "out=out", "model.C=1", folder=own.folder)
    yield race("Again with another C", scored(again), SKLEARN, other, 4)


def small(scratch):
    path = corpora.sentences(scratch)
    own = middle(ours, scratch, f"corpus.path={path}", "out=out")
    other = middle(peer, scratch, "run", path, folds_file(own, 1004))
    yield race("Run on 1,004 sentences", scored(own), SKLEARN, scored(other), 1)
    for job, typed, status in (("--help", "--help", 0), ("A mistyped option", "model=svm_rfb", 2)):
        quick = middle(ours, scratch, typed, status=status)
        yield race(job, quick.cells(), "our run above", own.cells(), 5)


def labelling(scratch):
    train, rest = corpora.thirds(scratch)
    many = corpora.grown(scratch / "many.csv", 100_000)
    for features, kind, target in (("tfidf", "words", 2), ("word_char", "subwords", 1)):
        files, name = (f"corpus.path={train}", f"corpus.test_path={rest}"), f"fastText, {kind}"
        own = middle(ours, scratch, *files, f"features={features}", "out=out")
        other = middle(peer, scratch, "fasttext_cli", kind, train, rest)
        yield race(f"Train {features}, label a third", scored(own), name, scored(other), target)
        labelled = middle(peer, scratch, "fasttext_cli", "label", other.folder / "model.bin", many)
        model, theirs = own.folder / "out" / "model", labelled.cells(accuracy(other))
        by_command = middle(ours, scratch, "predict", model, many, "--output", "labelled.csv")
        from_python = middle(measure, scratch, "-c", FROM_PYTHON, model, many)
        for job, run in (("predict 100,000", by_command), ("The same from Python", from_python)):
            yield race(f"{job}, {features}", run.cells(accuracy(own)), name, theirs, target)
        # Each of these is 450 MB.
        for output in scratch.glob("*/labelled.csv"):
            output.unlink()


def one_text(scratch):
    articles = scratch / "articles.csv"
    pd.read_parquet(corpora.large()).sample(3000, random_state=0).to_csv(articles, index=False)
    for name, path in (("sentence", corpora.sentences(scratch)), ("article", articles)):
        table = pd.read_csv(path).dropna()
        table[200:].to_csv(scratch / "known.csv", index=False)
        model = indic_exp.load_model(
            ours(scratch, f"corpus.path={scratch}/known.csv", "out=out").folder / "out"
        )
        shared = {"preprocessor": spaced, "sublinear_tf": True}
        blocks = make_union(
            TfidfVectorizer(tokenizer=str.split, token_pattern=None, ngram_range=(1, 2), **shared),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), **shared),
        )
        equal = make_pipeline(blocks, LinearSVC(tol=0.1)).fit(
            table["text"][200:], table["label"][200:]
        )
        sides = []
        for system in (model, equal):
            seconds, right = [], 0
            for text, label in zip(table["text"][:200], table["label"][:200], strict=True):
                start = time.perf_counter()
                right += system.predict([text])[0] == label
                seconds.append(time.perf_counter() - start)
            sides.append([1000 * median(seconds), None, right / 2])
        yield race(f"One {name}, in milliseconds", sides[0], SKLEARN, sides[1], 2)


PARTS = [large, small, labelling, one_text]
