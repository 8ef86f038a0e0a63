"""scikit-learn and MLflow by hand: words and character 2-5-grams counted once, three folds and a
final model on both cores. Arguments: the corpus, and a JSON file of each row's fold."""

import json
import sys
from pathlib import Path

import mlflow
import numpy as np
import pandas as pd
import scipy.sparse as sp
from joblib import Parallel, delayed
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.metrics import classification_report
from sklearn.svm import LinearSVC

from experiments.benchmarks.peers.words import spaced


def fit(blocks, labels, train):
    weights = [TfidfTransformer(sublinear_tf=True).fit(block[train]) for block in blocks]

    def vectors(rows):
        parts = [weight.transform(b[rows]) for weight, b in zip(weights, blocks, strict=True)]
        return sp.hstack(parts, format="csr")

    svm = LinearSVC(C=0.5, tol=0.1, dual=True).fit(vectors(train), labels[train])
    return svm, svm.predict(vectors(~train)) if not train.all() else None


def main(path, folds_path):
    table = pd.read_parquet(path) if path.endswith(".parquet") else pd.read_csv(path)
    folds = np.array(json.loads(Path(folds_path).read_bytes()))
    table, folds = table[folds >= 0], folds[folds >= 0]
    texts, labels = [spaced(text) for text in table["text"]], table["label"].to_numpy(object)
    counters = [
        CountVectorizer(analyzer=str.split, dtype=np.float32),
        CountVectorizer(analyzer="char_wb", ngram_range=(2, 5), lowercase=False, dtype=np.float32),
    ]
    blocks = [counter.fit_transform(texts) for counter in counters]
    trainings = [folds >= 0, *(folds != fold for fold in range(3))]
    (svm, _), *scored = Parallel(-1, prefer="threads")(
        delayed(fit)(blocks, labels, train) for train in trainings
    )
    predicted = np.empty(len(labels), dtype=object)
    for fold, (_, part) in enumerate(scored):
        predicted[folds == fold] = part
    report = classification_report(labels, predicted, output_dict=True)
    mlflow.set_tracking_uri("sqlite:///mlflow.db")
    with mlflow.start_run():
        mlflow.log_params(svm.get_params())
        mlflow.log_metric("accuracy", report["accuracy"])
        mlflow.log_dict(report, "report.json")
        mlflow.sklearn.log_model(
            {"counters": counters, "svm": svm},
            name="model",
            serialization_format="pickle",
            pip_requirements=["scikit-learn"],
        )
    Path("metrics.json").write_text(json.dumps({"accuracy": report["accuracy"]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
