"""Stratified splits that keep each group of documents on one side."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from indic_exp.arrays import Array
from indic_exp.errors import DataError


@dataclass(frozen=True, eq=False)
class Split:
    """Rows of a corpus to train on, and rows to score."""

    train: Array
    test: Array
    fold: int = 0
    repeat: int = 0


def cross_validation(
    rows: Array, codes: Array, groups: Array, folds: int, seed: int, repeats: int = 1
) -> list[Split]:
    """Folds of `rows`; `codes` and `groups` have an entry for each row of the corpus."""
    distinct = len(np.unique(groups[rows]))
    if distinct < folds:
        raise DataError(
            f"{folds} folds need {folds} documents that are neither copies of one another nor in "
            f"one group, and there are {distinct}. Add documents or lower evaluation.folds."
        )
    splits = []
    for repeat in range(repeats):
        dealt = _deal(codes[rows], groups[rows], folds, np.random.default_rng([seed, repeat]))
        splits += [Split(rows[dealt != f], rows[dealt == f], f, repeat) for f in range(folds)]
    return splits


def stratified_quarter(rows: Array, codes: Array, groups: Array, seed: int) -> Split:
    """A quarter to test on. A category too small for both sides stays in training."""
    dealt = _deal(codes[rows], groups[rows], 4, np.random.default_rng(seed))
    held = dealt == dealt.max()
    untrained = held & ~np.isin(codes[rows], codes[rows[~held]])
    held &= ~np.isin(groups[rows], groups[rows[untrained]])
    if not held.any():
        raise DataError("There are too few distinct documents to set a quarter of them aside.")
    return Split(rows[~held], rows[held])


def _deal(codes: Array, groups: Array, folds: int, random: np.random.Generator) -> Array:
    """Each document's fold. Groups go, largest first, to the fold with least of their categories.

    scikit-learn's StratifiedGroupKFold does the like, a hundred times more slowly.
    """
    _, first, group_of, sizes = np.unique(
        groups, return_index=True, return_inverse=True, return_counts=True
    )
    shared = sizes[group_of] > 1
    members: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for group, code in zip(group_of[shared].tolist(), codes[shared].tolist(), strict=True):
        members[group][code] += 1
    counts = np.zeros((codes.max() + 1, folds))
    shares = 1 / np.bincount(codes).clip(min=1)
    fold_of = np.empty(len(sizes), dtype=np.int64)
    order = random.permutation(len(sizes))
    order = order[np.argsort(-sizes[order], kind="stable")]
    for group in order[: len(members)].tolist():
        held, number = list(members[group]), np.array(list(members[group].values()))
        crowding = (number * shares[held]) @ counts[held]
        fold_of[group] = np.lexsort((counts.sum(axis=0), crowding))[0]
        counts[held, fold_of[group]] += number
    singles = order[len(members) :]
    for code, row in enumerate(counts):
        own = singles[codes[first[singles]] == code]
        # Each fold's next free places in this category; the lowest are filled.
        emptiest = counts.sum(axis=0).argsort(kind="stable")
        depth = min(len(own), int(len(own) // folds + np.ptp(row) + 1))
        places = row[emptiest] + np.arange(depth)[:, None]
        fold_of[own] = emptiest[places.ravel().argsort(kind="stable")[: len(own)] % folds]
        row += np.bincount(fold_of[own], minlength=folds)
    return fold_of[group_of]
