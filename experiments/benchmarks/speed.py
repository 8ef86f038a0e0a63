"""Runs and labelling against their peers."""

import json
import time
from functools import partial
from statistics import median

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import indic_exp
from experiments.benchmarks import corpora
from experiments.benchmarks.measure import in_turn, measure, ours, peer, race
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
    first = partial(ours, scratch, f"corpus.path={path}", "out=out")
    earlier = first()
    own, again = in_turn(first, partial(first, "model.C=1", folder=earlier.folder))
    other = scored(peer(scratch, "run", path, folds_file(own, len(pd.read_parquet(path)))))
    yield race("Default run on Large", scored(own), SKLEARN, other, 4)
    yield race("Again with another C", scored(again), SKLEARN, other, 4)


def small(scratch):
    path = corpora.sentences(scratch)
    run = partial(ours, scratch, f"corpus.path={path}", "out=out")
    own, other, helped, mistyped = in_turn(
        run,
        partial(peer, scratch, "run", path, folds_file(run(), 1004)),
        partial(ours, scratch, "--help"),
        partial(ours, scratch, "model=svm_rfb", status=2),
    )
    yield race("Run on 1,004 sentences", scored(own), SKLEARN, scored(other), 1)
    for job, quick in (("--help", helped), ("A mistyped option", mistyped)):
        yield race(job, quick.cells(), "our run above", own.cells(), 5)


def labelling(scratch):
    train, rest = corpora.thirds(scratch)
    many = corpora.grown(scratch / "many.csv", 100_000)
    fasttext = partial(peer, scratch, "fasttext_cli")
    for features, kind, target in (("tfidf", "words", 2), ("word_char", "subwords", 1)):
        files, name = (f"corpus.path={train}", f"corpus.test_path={rest}"), f"fastText, {kind}"
        own, other = in_turn(
            partial(ours, scratch, *files, f"features={features}", "out=out"),
            partial(fasttext, kind, train, rest),
        )
        yield race(f"Train {features}, label a third", scored(own), name, scored(other), target)
        model = own.folder / "out" / "model"
        labelled, by_command, from_python = in_turn(
            partial(fasttext, "label", other.folder / "model.bin", many),
            partial(ours, scratch, "predict", model, many, "--output", "labelled.csv"),
            partial(measure, scratch, "-c", FROM_PYTHON, model, many),
        )
        theirs = labelled.cells(accuracy(other))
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
