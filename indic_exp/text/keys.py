"""64-bit keys for pieces of text, so that millions of them are compared as numbers.

A key depends on the piece's characters alone, never on the corpus. Stored models hold these
keys: changing the constants changes the model format. Among ten million distinct pieces, the
chance that any two share a key is about one in a hundred thousand.
"""

import numpy as np

from indic_exp.arrays import Array, as_numpy, from_numpy

_BASE = 0x9E3779B97F4A7C15
_BASE_INVERSE = pow(_BASE, -1, 2**64)


class FlatText:
    """Words laid end to end, each between two spaces, with the key of any span in O(1)."""

    def __init__(self, words: list[str]) -> None:
        self.text = f" {'  '.join(words)} " if words else ""
        self.points = np.frombuffer(self.text.encode("utf-32-le"), dtype=np.uint32)
        lengths = np.fromiter(map(len, words), dtype=np.int64, count=len(words))
        #: Word i and its two spaces are text[bounds[i]:bounds[i + 1]].
        self.bounds = np.concatenate([[0], (lengths + 2).cumsum()])
        powers = np.full(len(self.points) + 1, _BASE, dtype=np.uint64).cumprod()
        powers[0] = 0
        powers[1:] *= self.points + 1
        self._sums = powers.cumsum()
        self._unshift = np.full(len(powers), _BASE_INVERSE, dtype=np.uint64).cumprod()

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def keys(self, starts: Array, ends: Array) -> Array:
        """The polynomial hash of each text[start:end]."""
        return (self._sums[ends] - self._sums[starts]) * self._unshift[starts]

    def word_keys(self) -> Array:
        return self.keys(self.bounds[:-1] + 1, self.bounds[1:] - 1)


def distinct(keys: Array) -> tuple[Array, Array, Array]:
    """The sorted distinct keys, a position in `keys` of each, and each key's rank among them."""
    if len(keys) < 2000:
        return np.unique(keys, return_index=True, return_inverse=True)
    # Hashing first leaves far fewer to sort.
    encoded = from_numpy(keys).dictionary_encode()
    values = as_numpy(encoded.dictionary, np.uint64)
    order = values.argsort()
    rank = np.empty(len(order), dtype=np.int32)
    rank[order] = np.arange(len(order), dtype=np.int32)
    inverse = rank[as_numpy(encoded.indices, np.int32)]
    position = np.empty(len(order), dtype=np.int64)
    position[inverse] = np.arange(len(keys))
    return values[order], position, inverse
