"""Tests of whether two systems differ."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from indic_exp.arrays import Array
from indic_exp.evaluation.scored import Scored, Terms, terms_by_unit

_RESAMPLES = 5000
_BATCH = 500


@dataclass(frozen=True)
class Difference:
    """A mean difference with its 95% interval and two-sided p-value."""

    mean: float
    low: float
    high: float
    p_value: float


def corrected_t_test(differences: Sequence[float] | Array, test_to_train: float) -> Difference:
    """Nadeau and Bengio's corrected resampled t-test on the folds' paired differences.

    Folds share training documents, so the variance of the mean is (1/n + test/train) * s^2.
    """
    values = np.asarray(differences, dtype=float)
    mean, freedom = float(values.mean()), len(values) - 1
    error = float(np.sqrt((1 / len(values) + test_to_train) * values.var(ddof=1)))
    if error < 1e-12:
        return Difference(mean, mean, mean, float(abs(mean) < 1e-12))
    reach = float(stdtrit(freedom, 0.975)) * error
    p_value = 2 * float(stdtr(freedom, -abs(mean) / error))
    return Difference(mean, mean - reach, mean + reach, p_value)


def paired_test(first: Sequence[Scored], second: Sequence[Scored], metric: str) -> Difference:
    """The first system's lead over the second. Each has a run for each corpus, on the same splits.

    On a fixed test set this is the paired bootstrap, and under cross-validation the t-test.
    """
    if not first[0].is_cross_validated:
        return paired_bootstrap(first, second, metric)
    folds = np.eye(first[0].fits.max() + 1)
    ahead, behind = (
        np.mean([run.terms(metric, run.fits).values(folds) for run in runs], axis=0)
        for runs in (first, second)
    )
    found = corrected_t_test(ahead - behind, fmean(run.test_to_train for run in first))
    by_units = paired_bootstrap(first, second, metric)
    # Folds can agree by chance, and translations may be dealt into folds unlike one another.
    doubtful = found.low == found.high or len(first) > 1 or by_units.p_value > 0.05
    if doubtful and by_units.p_value >= found.p_value:
        return by_units
    # The pooled folds give the scores that users see, and so the difference between them.
    shift = by_units.mean - found.mean
    return replace(found, mean=by_units.mean, low=found.low + shift, high=found.high + shift)


def paired_bootstrap(first: Sequence[Scored], second: Sequence[Scored], metric: str) -> Difference:
    """Resamples whole units, the same ones for both systems and for all corpora.

    Percentiles are too narrow for few units, so they are widened from the normal to Student's t.
    """
    terms = terms_by_unit([*first, *second], metric)
    signs = np.repeat([1, -1], len(first)) / len(first)
    mean = float(signs @ [each.value() for each in terms])
    marks = _marks(terms)
    differing = int((marks[: len(first)] != marks[len(first) :]).any(axis=0).sum())
    units = marks.shape[1]
    if not differing:
        # Units on which they differ could be this common, and still have been missed.
        unseen = 1 - 0.025 ** (1 / units)
        return Difference(0.0, -unseen, unseen, 1.0)
    if units == 1:
        return Difference(mean, -1.0, 1.0, 1.0)
    leads = signs @ _resampled(terms, marks)
    widening = np.sqrt(units / (units - 1))
    tail = ndtr(widening * stdtrit(units - 1, 0.025))
    low, high = np.quantile(leads, [tail, 1 - tail]).tolist()
    crossed = min((leads < 1e-12).mean(), (leads > -1e-12).mean(), 0.5)
    # Beyond the last resample the normal tail serves, or many tests could never pass Holm's bar.
    z = (
        -ndtri(crossed)
        if crossed
        else max(abs(mean) / (leads.std() + 1e-12), -ndtri(1 / len(leads)))
    )
    p_value = 2 * float(stdtr(units - 1, -z / widening))
    # Winning every unit that differs is no rarer than a coin that always lands the same way.
    return Difference(mean, low, high, max(p_value, 0.5 ** (differing - 1)))


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted so that the chance of any false finding among them stays at the level."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    scaled = np.asarray(p_values, dtype=float)[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.maximum.accumulate(scaled).clip(max=1)
    return adjusted.tolist()


def _marks(terms: list[Terms]) -> Array:
    """Shape (runs, units): a number that is equal where the sums are. The arithmetic is exact."""
    width = max(each.above.shape[1] for each in terms)
    above, below = np.random.default_rng(0).integers(2**62, size=(2, width))
    return np.array(
        [
            each.above.astype(np.int64) @ above[: each.above.shape[1]]
            + each.below.astype(np.int64) @ below[: each.below.shape[1]]
            for each in terms
        ]
    )


def _resampled(terms: list[Terms], marks: Array) -> Array:
    """Shape (runs, resamples). Units with equal sums are drawn as one kind, so the cost does not
    grow with the corpus."""
    random = np.random.default_rng(0)
    mixed = np.random.default_rng(1).integers(2**62, size=len(marks)) @ marks
    _, examples, counts = np.unique(mixed, return_index=True, return_counts=True)
    kinds = [each.take(examples) for each in terms]
    batches = []
    for _ in range(_RESAMPLES // _BATCH):
        drawn = random.multinomial(counts.sum(), counts / counts.sum(), _BATCH).astype(float)
        batches.append([kind.values(drawn) for kind in kinds])
    return np.concatenate(batches, axis=1)
