"""A careful hand-written sweep: words counted once, MI vectorized once a fold, Optuna, MLflow.

It borrows our tokenizer and reads our folds from a file, so that both score the same thing.
"""

import argparse
import json
import time
from pathlib import Path

import mlflow
import numpy as np
import optuna
from joblib import Parallel, delayed
from scipy.special import xlogy
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.svm import SVC, LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

from indic_exp import tokenize


def best_mi(counts, y):
    present = (counts > 0).astype(np.float64)
    members = np.eye(y.max() + 1)[y]
    both, n = present.T @ members, len(y)
    term, size = both.sum(axis=1, keepdims=True), members.sum(axis=0)
    cells = [
        (both, term, size),
        (term - both, term, n - size),
        (size - both, n - term, size),
        (n - term - size + both, n - term, n - size),
    ]
    mi = sum(xlogy(c, c * n / np.maximum(row * column, 1)) for c, row, column in cells) / n
    return mi.max(axis=1).round(13)


class Fold:
    def __init__(self, counts, y, train, test):
        frequency = np.asarray((counts[train] > 0).sum(axis=0)).ravel()
        known = np.flatnonzero(frequency)
        weighted = counts[:, known].astype(np.float64)
        self.mi = best_mi(weighted[train], y[train])
        self.descending = np.sort(self.mi)[::-1]
        weighted.data = 1 + np.log(weighted.data)
        weighted = weighted.multiply(np.log(len(train) / frequency[known])).tocsr()
        self.train, self.test = weighted[train].tocsc(), weighted[test].tocsc()
        self.y_train, self.y_test = y[train], y[test]
        self.weights = compute_sample_weight("balanced", self.y_train)

    def vectors(self, keep):
        kept = self.mi >= self.descending[int(np.ceil(keep * len(self.mi))) - 1]
        return normalize(self.train[:, kept].tocsr()), normalize(self.test[:, kept].tocsr())


def linear_hits(fold, values):
    train, test = fold.vectors(values["selector.keep"])
    svm = LinearSVC(C=values["model.C"], tol=0.1, dual=True)
    return int((svm.fit(train, fold.y_train, fold.weights).predict(test) == fold.y_test).sum())


def kernel_hits(fold, values, svc, threads):
    train, test = fold.vectors(values["selector.keep"])
    if "model.gamma" in values:
        kernel = {"kernel": "rbf", "gamma": values["model.gamma"]}
    else:
        kernel = {"kernel": "poly", "degree": values["model.degree"], "gamma": 1.0, "coef0": 1.0}

    def margins(category):
        inside = fold.y_train == category
        svm = svc(C=values["model.C"], **kernel).fit(train, inside.astype(int), fold.weights)
        return svm.decision_function(test)

    scores = threads(delayed(margins)(category) for category in np.unique(fold.y_train))
    return int((np.argmax(scores, axis=0) == fold.y_test).sum())


def suggest(trial, ranges):
    return {
        key: trial.suggest_categorical(key, span["choices"])
        if span["choices"]
        else trial.suggest_float(key, span["low"], span["high"], log=span["log"])
        for key, span in ranges.items()
    }


def search(job, options, pool):
    counts = CountVectorizer(analyzer=tokenize).fit_transform(job["texts"])
    y = np.unique(job["labels"], return_inverse=True)[1]
    folds = [Fold(counts, y, train, test) for train, test in job["folds"]]
    svc = SVC
    if options.intel:
        from sklearnex.svm import SVC as svc

    def accuracy(folds, values):
        if options.model == "svm_linear":
            hits = pool(delayed(linear_hits)(fold, values) for fold in folds)
        else:
            hits = [kernel_hits(fold, values, svc, pool) for fold in folds]
        return sum(hits) / sum(len(fold.y_test) for fold in folds)

    def objective(trial):
        values = suggest(trial, job["ranges"])
        with mlflow.start_run(nested=True):
            score = accuracy(folds, values)
            mlflow.log_params(values)
            mlflow.log_metric("value", score)
        return score

    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
    for values in job.get("replay", []):
        study.enqueue_trial(values)
    with mlflow.start_run():
        start = time.perf_counter()
        study.optimize(objective, n_trials=options.trials)
        searching = time.perf_counter() - start
        score = accuracy([Fold(counts, y, *job["holdout"])], study.best_params)
        mlflow.log_metric("accuracy", score)
    return {"accuracy": score, "values": [t.value for t in study.trials], "searching": searching}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("jobs", nargs="+", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--trials", type=int)
    parser.add_argument("--intel", action="store_true")
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    mlflow.set_tracking_uri("sqlite:///mlflow.db")
    # Both solvers release the interpreter's lock; Intel's uses every core by itself.
    with Parallel(n_jobs=1 if options.intel else -1, prefer="threads") as pool:
        results = [search(json.loads(job.read_bytes()), options, pool) for job in options.jobs]
    Path("result.json").write_text(json.dumps(results))


if __name__ == "__main__":
    main()
