"""Weka's J48 with its default options, run through its command line (Debian: apt install weka)."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from indic_exp.arrays import Array
from indic_exp.models.c45 import C45

JAR = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
INSTALLED = JAR.is_file() and shutil.which("java") is not None


class J48Result(NamedTuple):
    predictions: Array
    tree: str
    build_seconds: float

    def has_same_tree(self, model: C45) -> bool:
        """Whether the model prints the same tests, thresholds and leaf counts."""
        return model.tree_text(_term_names(model.n_features_in_)).split("\n\n")[0] == self.tree


def run_j48(train: sparse.csr_array, y: Array, test: sparse.csr_array, *options: str) -> J48Result:
    """Train on category codes 0..k-1 and predict `test`. The time is Weka's own, for the build."""
    with tempfile.TemporaryDirectory() as folder:
        train_file, test_file, model = (Path(folder, n) for n in ("train.arff", "test.arff", "j48"))
        _write_arff(train_file, train, y, y.max() + 1)
        _write_arff(test_file, test, np.zeros(test.shape[0], dtype=int), y.max() + 1)
        report = _j48("-t", train_file, "-no-cv", "-d", model, *options)
        listing = _j48("-l", model, "-T", test_file, "-p", "0")
    (tree,) = re.findall(r"^-{18}\n+(.*?)\n+Number of Leaves", report, re.DOTALL | re.MULTILINE)
    (seconds,) = re.findall(r"Time taken to build model: ([\d.]+)", report)
    predicted = re.findall(r"^ *\d+ +\d+:\d+ +\d+:(\d+)", listing, re.MULTILINE)
    return J48Result(np.array(predicted, dtype=int), tree, float(seconds))


def _term_names(terms: int) -> list[str]:
    return [f"t{term}" for term in range(terms)]


def _j48(*arguments: str | Path) -> str:
    # J48 recurses, and trees on text are deep.
    command = ["java", "-Xss512m", "-cp", JAR, "weka.classifiers.trees.J48", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def _write_arff(path: Path, X: sparse.csr_array, y: Array, categories: int) -> None:
    """Dense rows: J48 trains faster on them than on Weka's sparse ones."""
    with path.open("w") as arff:
        arff.write("@relation documents\n")
        arff.writelines(f"@attribute {name} numeric\n" for name in _term_names(X.shape[1]))
        arff.write(f"@attribute category {{{','.join(map(str, range(categories)))}}}\n@data\n")
        for row, category in zip(X.toarray(), y, strict=True):
            cells = (repr(value) if value else "0" for value in row.tolist())
            arff.write(f"{','.join(cells)},{category}\n")
