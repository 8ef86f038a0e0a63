"""Each job against its fastest peer: python -m experiments.benchmarks.speed [PART ...]"""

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
from experiments.benchmarks.measure import measure, ours, peer, report
from experiments.benchmarks.peers.words import spaced

HEADERS = ["job", "seconds", "GB", "accuracy", "peer's s", "GB", "accuracy", "ratio"]
FROM_PYTHON = """
import sys, pandas, indic_exp
table = pandas.read_csv(sys.argv[2], engine="pyarrow")
table["predicted"] = indic_exp.load_model(sys.argv[1]).predict(table["text"])
"""


def row(job, own, other, accuracies=(None, None)):
    own_side = [own.seconds, own.gigabytes, accuracies[0]]
    return [
        job,
        *own_side,
        other.seconds,
        other.gigabytes,
        accuracies[1],
        other.seconds / own.seconds,
    ]


def accuracies(own, other):
    return 100 * own.json("out/metrics.json")["accuracy"], 100 * other.json("metrics.json")[
        "accuracy"
    ]


def middle(run, times=3):
    return sorted((run() for _ in range(times)), key=lambda each: each.seconds)[times // 2]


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
    own = ours(scratch, f"corpus.path={path}", "out=out")
    other = peer(scratch, "run", path, folds_file(own, len(pd.read_parquet(path))))
    yield row("Default run on Large", own, other, accuracies(own, other))
    again = ours(scratch, f"corpus.path={path}", "out=out", "model.C=0.5", folder=own.folder)
    yield row("Again with another C", again, other, accuracies(again, other))


def small(scratch):
    path = corpora.sentences(scratch)
    own = middle(lambda: ours(scratch, f"corpus.path={path}", "out=out"))
    folds = folds_file(own, 1004)
    other = middle(lambda: peer(scratch, "run", path, folds))
    yield row("Run on 1,004 sentences", own, other, accuracies(own, other))
    own_again = middle(lambda: ours(scratch, f"corpus.path={path}", folder=own.folder))
    other_again = middle(lambda: peer(scratch, "run", path, folds, folder=other.folder))
    yield row("The same, in an existing store", own_again, other_again)
    yield row("--help, against our run", middle(lambda: ours(scratch, "--help")), own)
    mistyped = middle(lambda: ours(scratch, "model=svm_rfb", status=2))
    yield row("A mistyped option, against our run", mistyped, own)


def labelling(scratch):
    train, rest = corpora.thirds(scratch)
    many = corpora.grown(scratch / "many.csv", 100_000)
    for features, kind in (("tfidf", "words"), ("word_char", "subwords")):
        files = f"corpus.path={train}", f"corpus.test_path={rest}"
        own = middle(partial(ours, scratch, *files, f"features={features}", "out=out"))
        other = middle(partial(peer, scratch, "fasttext_cli", kind, train, rest))
        scores, model = accuracies(own, other), own.folder / "out" / "model"
        yield row(f"Train {features}, label a third; fastText {kind}", own, other, scores)
        other = peer(scratch, "fasttext_cli", "label", other.folder / "model.bin", many)
        own = ours(scratch, "predict", model, many, "--output", "labelled.csv")
        yield row(f"predict 100,000 with {features}", own, other, scores)
        own = measure(scratch, "-c", FROM_PYTHON, model, many)
        yield row(f"The same from Python with {features}", own, other, scores)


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
            sides += [1000 * median(seconds), None, right / 2]
        yield [f"One {name}, in milliseconds", *sides, sides[3] / sides[0]]


if __name__ == "__main__":
    report(__doc__, [large, small, labelling, one_text], HEADERS)
