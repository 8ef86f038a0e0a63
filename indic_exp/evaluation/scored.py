"""A run's predictions with all that an interval or a paired test needs of them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from pyarrow import feather

from indic_exp.arrays import Array, as_numpy
from indic_exp.models.decisions import REJECTED

if TYPE_CHECKING:
    from indic_exp.corpus.corpus import Corpus
    from indic_exp.evaluation.outcome import Outcome

METRICS = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro F1",
    "precision": "Precision",
    "recall": "Recall",
    "f_measure": "F-measure",
    "coverage": "Coverage",
}
#: The name under which a run keeps its `Scored`.
PAIRING_FILE = "pairing.arrow"
_NUMBERS = ("truth", "predicted", "fits")


@dataclass(frozen=True)
class Scored:
    """Each array has an entry per prediction."""

    truth: Array
    predicted: Array
    #: Predictions that are not independent share a unit: copies, repeats and translations.
    units: pa.StringArray
    #: Which model made the prediction; under cross-validation there are several.
    fits: Array
    test_to_train: float

    @classmethod
    def of(cls, outcome: "Outcome", corpus: "Corpus") -> "Scored":
        trained = sum(len(fit.split.train) for fit in outcome.fits)
        units = pa.array(corpus.units[outcome.rows], pa.string())
        ratio = len(outcome.rows) / trained
        return cls(outcome.truth, outcome.predicted, units, outcome.fit_numbers, ratio)

    @property
    def is_cross_validated(self) -> bool:
        return bool(self.fits.any())

    def terms(self, metric: str, bins: Array) -> "Terms":
        """The metric's sums within each bin; `bins` has a number for each prediction."""
        right, classified = self.truth == self.predicted, self.predicted != REJECTED
        ones, by_category = np.ones(len(bins)), metric == "macro_f1"
        width = max(self.truth.max(), self.predicted.max()) + 1 if by_category else 1

        def summed(values: Array, categories: Array = self.truth) -> sp.csr_array:
            places = bins, categories.clip(0, width - 1)
            return sp.csr_array((values.astype(float), places), shape=(bins.max() + 1, width))

        if metric in ("macro_f1", "f_measure"):
            return Terms(summed(2 * right), summed(ones) + summed(classified, self.predicted))
        above = classified if metric == "coverage" else right
        return Terms(summed(above), summed(classified if metric == "precision" else ones))

    def save(self, path: Path) -> None:
        columns = {name: getattr(self, name).astype(np.int32) for name in _NUMBERS}
        about = {"test_to_train": repr(self.test_to_train)}
        feather.write_feather(pa.table({**columns, "units": self.units}, metadata=about), path)

    @classmethod
    def load(cls, path: Path) -> "Scored":
        table = feather.read_table(path)
        truth, predicted, fits = (as_numpy(table[n].combine_chunks(), np.int32) for n in _NUMBERS)
        ratio = float(table.schema.metadata[b"test_to_train"])
        return cls(truth, predicted, table["units"].combine_chunks(), fits, ratio)


@dataclass(frozen=True)
class Terms:
    """Every metric is a mean of ratios of sums: one ratio, or for macro F1 one a category.

    Both matrices have shape (bins, ratios).
    """

    above: sp.csr_array
    below: sp.csr_array

    def take(self, bins: Array) -> "Terms":
        return Terms(self.above[bins], self.below[bins])

    def values(self, weights: Array) -> Array:
        """The metric for each row of `weights`, which says how often each bin counts."""
        above, below = weights @ self.above, weights @ self.below
        return (above / below.clip(min=1)).sum(axis=1) / (below > 0).sum(axis=1).clip(min=1)

    def value(self) -> float:
        return float(self.values(np.ones((1, self.above.shape[0])))[0])

    def influence(self) -> Array:
        """How far each bin moves the metric, to first order."""
        above, below = self.above.sum(axis=0), self.below.sum(axis=0)
        ratios, below = max((below > 0).sum(), 1), below.clip(min=1)
        return (self.above @ (1 / below) - self.below @ (above / below**2)) / ratios


def terms_by_unit(runs: Sequence[Scored], metric: str) -> list[Terms]:
    """Each run's sums, with the same row for the same unit in all of them."""
    encoded = pa.concat_arrays([run.units for run in runs]).dictionary_encode()
    ends = np.cumsum([len(run.units) for run in runs])[:-1]
    numbers = np.split(as_numpy(encoded.indices, np.int32), ends)
    found = [run.terms(metric, bins) for run, bins in zip(runs, numbers, strict=True)]
    for matrix in (matrix for terms in found for matrix in (terms.above, terms.below)):
        matrix.resize(len(encoded.dictionary), matrix.shape[1])
    return found


def majority_baseline(outcome: "Outcome", scored: Scored) -> Scored:
    """Always answering with the largest category of the fit's training documents."""
    largest = [np.bincount(outcome.codes[fit.split.train]).argmax() for fit in outcome.fits]
    return replace(scored, predicted=np.array(largest)[scored.fits])


def splits_digest(outcome: "Outcome", corpus: "Corpus") -> str:
    """Equal for two runs only if they trained on, and scored, the very same documents."""
    digest = hashlib.sha256(corpus.fingerprint.encode())
    for rows in (rows for fit in outcome.fits for rows in (fit.split.train, fit.split.test)):
        digest.update(np.append(rows, -1).astype("<i8").tobytes())
    return digest.hexdigest()[:16]
