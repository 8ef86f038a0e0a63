"""Labelled documents as columns, on their way from files to a corpus."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from indic_exp.arrays import Array, from_numpy
from indic_exp.text.tokens import Tokens


@dataclass(frozen=True)
class Documents:
    ids: Array
    labels: Array
    roles: Array
    #: The value of the group column, or "" for a document without one.
    ties: Array
    texts: pa.LargeStringArray
    tokens: Tokens

    def __len__(self) -> int:
        return len(self.ids)

    def take(self, rows: Array) -> "Documents":
        return Documents(
            self.ids[rows],
            self.labels[rows],
            self.roles[rows],
            self.ties[rows],
            self.texts.take(from_numpy(rows)),
            _only_used(self.tokens.take(rows)),
        )

    def without(self, dropped: Array) -> "Documents":
        return self.take(np.flatnonzero(~dropped)) if dropped.any() else self


def first_with_same(values: Array) -> Array:
    """For each value, the first row that holds it."""
    first: dict[object, int] = {}
    rows = map(first.setdefault, values.tolist(), range(len(values)))
    return np.fromiter(rows, np.int64, len(values))


def _only_used(tokens: Tokens) -> Tokens:
    used = np.zeros(len(tokens.words), dtype=bool)
    used[tokens.ids] = True
    words = [tokens.words[i] for i in np.flatnonzero(used).tolist()]
    renumbered = used.cumsum(dtype=np.int32) - 1
    return Tokens(words, tokens.keys[used], renumbered[tokens.ids], tokens.offsets)
