"""What the report costs on the Large corpus, and how well it finds labels that were made wrong.

python -m experiments.benchmarks.report
"""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

import indic_exp
from experiments.benchmarks.corpora import large
from indic_exp.corpus.load import load_corpus
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.workflows.artifacts import write_report

WRONG_SHARE = 0.05


def cost(folder: Path, corpus: Path) -> None:
    start = time.perf_counter()
    result = indic_exp.run(f"corpus.path={corpus}")
    ran = time.perf_counter()
    write_report(result, folder)
    seconds, size = time.perf_counter() - ran, (folder / "report.html").stat().st_size
    print(f"Run {ran - start:.1f} s, of which the report {seconds:.2f} s; {size / 1000:.0f} kB.")


def wrong_labels(folder: Path, headlines: pd.DataFrame) -> None:
    random = np.random.default_rng(0)
    codes, names = pd.factorize(headlines["label"])
    wrong = random.random(len(codes)) < WRONG_SHARE
    codes = (codes + wrong * random.integers(1, len(names), len(codes))) % len(names)
    table = headlines.assign(id=range(len(codes)), label=names[codes])
    table.to_parquet(folder / "wrong.parquet")
    indic_exp.run(f"corpus.path={folder / 'wrong.parquet'}", f"out={folder / 'out'}")
    listed = wrong[pd.read_csv(folder / "out" / "label_errors.csv")["id"]]
    print(
        f"{wrong.sum():,} of {len(wrong):,} labels made wrong. {len(listed):,} listed, which hold "
        f"{listed.sum() / wrong.sum():.0%} of them; of the first 100, {listed[:100].sum()} are."
    )


def main() -> None:
    articles = large()
    corpus = load_corpus(CorpusSpec("bengali", source="l3cube_headlines", splits=("dev",)))
    headlines = pd.DataFrame({"text": corpus.texts.to_pylist(), "label": corpus.labels})
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MLFLOW_TRACKING_URI"] = f"sqlite:///{scratch}/mlflow.db"
        wrong_labels(Path(scratch), headlines)
        cost(Path(scratch), articles)


if __name__ == "__main__":
    main()
