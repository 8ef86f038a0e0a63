"""How well scores are calibrated, and how near --min-precision comes, on unseen documents.

python -m experiments.benchmarks.calibration [OVERRIDES]
"""

import contextlib
import sys
import tempfile
from pathlib import Path

import numpy as np
from tabulate import tabulate

import indic_exp
from experiments.benchmarks import corpora
from indic_exp.errors import ModelError

BINS = 15
PRECISION = 0.9


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The mean distance of confidence from accuracy, over bins of equal width."""
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    return np.abs(np.bincount(bins, confidence - right)).sum() / len(right)


def measure(*overrides: str) -> dict[str, float]:
    result = indic_exp.run("evaluation=holdout", *overrides)
    model, rows = result.model, result.corpus.rows("test")
    texts, labels = result.corpus.texts.take(rows), result.corpus.labels[rows]
    probabilities = model.predict_proba(texts)
    right = model.classes_[probabilities.argmax(axis=1)] == labels
    figures = {
        "documents": len(rows),
        "accuracy": right.mean(),
        "calibration error": calibration_error(probabilities.max(axis=1), right),
    }
    with contextlib.suppress(ModelError):
        predicted = model.predict(texts, min_precision=PRECISION)
        figures[f"precision at {PRECISION}"] = (predicted == labels).sum() / (predicted != "").sum()
        figures["expected coverage"] = model.cut_off(PRECISION).coverage
        figures["coverage"] = (predicted != "").mean()
    return figures


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        train, rest = corpora.thirds(Path(scratch))
        jobs = {
            "Large, a held-out third": [f"corpus.path={train}", f"corpus.test_path={rest}"],
            "Bengali headlines, test": ["corpus=bengali", "corpus.source=l3cube_headlines"],
        }
        with contextlib.chdir(scratch):
            rows = [{"": name, **measure(*job, *sys.argv[1:])} for name, job in jobs.items()]
    print(tabulate(rows, headers="keys", floatfmt=".3f", tablefmt="github"))


if __name__ == "__main__":
    main()
