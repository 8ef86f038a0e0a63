"""C4.5 against Weka's J48 on three real corpora: do they agree, and which trains faster?

    INDIC_EXP_DATA=FOLDER python -m experiments.benchmarks.c45_weka

Both get the same features and one thread. J48's time is the one Weka reports for building the
tree, without starting Java or reading files. Ours is the whole of `fit`, with Numba's code loaded.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import train_test_split
from tabulate import tabulate

from experiments.benchmarks import weka
from experiments.benchmarks.corpora import data_folder
from indic_exp.arrays import Array
from indic_exp.models.c45 import C45
from indic_exp.text.tokenize import tokenize

# Each corpus has its own kind of feature, and is cut to what J48 can train on in seconds.
CORPORA = {
    "Malayalam articles": ("binary", 1200),
    "Telugu headlines": ("counts", 2000),
    "Bengali articles": ("tf-idf", 2000),
}
TERMS = 2000


def read_corpus(folder: Path, name: str) -> pd.DataFrame:
    if name == "Malayalam articles":
        files = sorted(folder.glob("indicnlp_news/ml-*.csv"))
        return pd.concat(pd.read_csv(file, names=["label", "text"]) for file in files)
    if name == "Telugu headlines":
        headlines = pd.read_csv(folder / "l3cube/Telugu/SHC/Telugu_SHC_Valid.csv")
        return headlines.rename(columns={"labels": "label"}).dropna()
    return pd.read_parquet(folder / "inqilab/articles.parquet")


def split_features(
    folder: Path, name: str, features: str, documents: int, terms: int
) -> tuple[sparse.csr_array, Array, sparse.csr_array, Array]:
    """Features and category codes of three quarters of a sample, then of the other quarter."""
    corpus = read_corpus(folder, name).sample(documents, random_state=0)
    codes = pd.factorize(corpus["label"], sort=True)[0]
    train, test, y_train, y_test = train_test_split(
        corpus["text"], codes, stratify=codes, random_state=0
    )
    vectorizer = (TfidfVectorizer if features == "tf-idf" else CountVectorizer)(
        analyzer=tokenize, max_features=terms, binary=features == "binary", dtype=np.float32
    )
    X_train = sparse.csr_array(vectorizer.fit_transform(train))
    return X_train, y_train, sparse.csr_array(vectorizer.transform(test)), y_test


def compare(folder: Path, name: str, features: str, documents: int) -> dict[str, object]:
    X, y, X_test, y_test = split_features(folder, name, features, documents, TERMS)
    j48 = weka.run_j48(X, y, X_test)
    C45().fit(X[:50], y[:50])  # loads or compiles Numba's code
    start = time.perf_counter()
    model = C45().fit(X, y)
    seconds = time.perf_counter() - start
    predictions = model.predict(X_test)
    return {
        "corpus": name,
        "features": features,
        "train x terms": f"{X.shape[0]} x {X.shape[1]}",
        "test": len(y_test),
        "agreement": f"{np.mean(predictions == j48.predictions):.1%}",
        "same tree": "yes" if j48.has_same_tree(model) else "no",
        "accuracy": f"{np.mean(predictions == y_test):.1%}",
        "J48 s": f"{j48.build_seconds:.2f}",
        "ours s": f"{seconds:.3f}",
        "ratio": f"{j48.build_seconds / seconds:.0f}",
    }


def main() -> None:
    if not weka.INSTALLED:
        sys.exit(f"Needs Java and {weka.JAR}: install Debian's weka, or set WEKA_JAR.")
    rows = [compare(data_folder(), name, *shape) for name, shape in CORPORA.items()]
    print(tabulate(rows, headers="keys", tablefmt="github", disable_numparse=True))


if __name__ == "__main__":
    main()
