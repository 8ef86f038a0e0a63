"""Growth with size, and every option's time: python -m experiments.benchmarks.scale [PART ...]"""

import tempfile
from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from experiments.benchmarks import corpora
from experiments.benchmarks.measure import ours, report

HEADERS = ["corpus", "job", "seconds", "GB", "accuracy"]
MODELS = ["svm_rbf", "svm_poly", "naive_bayes", "bernoulli_nb", "knn", "c45", "logistic"]
OPTIONS = [
    "model=svm_linear",
    *(f"model={model}" for model in MODELS),
    *(f"features={name}" for name in ("tfidf", "binary", "category_tfidf", "char", "lsi")),
    *("features.stem=true", "features.stop_words=50", "selector=mi", "selector=chi2"),
]


def run(scratch, name, path, option, folder=None):
    done = ours(scratch, f"corpus.path={path}", option, "out=out", folder=folder)
    return [name, option, *done.cells(done.json("out/metrics.json")["accuracy"])]


def growth(scratch):
    """These corpora are made from one another's words, so their accuracy means nothing."""
    for kind, most, words in (("articles", 171_000, None), ("headlines", 500_000, 10)):
        for size in (most // 10, most):
            path = corpora.grown(scratch / "grown.parquet", size, words)
            for model in ("svm_linear", "naive_bayes"):
                yield run(scratch, f"{size:,} {kind}", path, f"model={model}")[:-1]


def options(scratch):
    for name, path in (("1,004 sentences", corpora.sentences(scratch)), ("Large", corpora.large())):
        for option in OPTIONS:
            yield run(scratch, name, path, option)


def encoders(scratch):
    """The second run finds the first one's embeddings in the cache."""
    if not find_spec("torch"):
        return
    articles = scratch / "articles.parquet"
    pd.read_parquet(corpora.large()).sample(200, random_state=0).to_parquet(articles)
    inputs = {"1,004 sentences": corpora.sentences(scratch), "200 articles": articles}
    for name, path in inputs.items():
        folder = Path(tempfile.mkdtemp(dir=scratch))
        for option in ("features=encoder", "features=hybrid"):
            yield run(scratch, name, path, option, folder)


def commands(scratch):
    for name, path in (("1,004 sentences", corpora.sentences(scratch)), ("Large", corpora.large())):
        first = ours(scratch, f"corpus.path={path}", "out=out")
        ours(scratch, f"corpus.path={path}", "features=tfidf", folder=first.folder)
        for command in (
            ["stats", f"corpus.path={path}"],
            ["predict", "out", path, "--output", "labelled.csv"],
            ["predict", "out", path, "--output", "explained.csv", "--explain"],
            ["compare"],
            ["rerun", first.json("out/metrics.json")["run_id"]],
        ):
            done = ours(scratch, *command, folder=first.folder)
            yield [name, command[0] + " --explain" * ("--explain" in command), *done.cells()]


if __name__ == "__main__":
    report(__doc__, [growth, options, encoders, commands], HEADERS)
