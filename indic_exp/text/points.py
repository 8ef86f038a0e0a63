"""Text as an array of code points, and tables that answer a question for all of them at once."""

import sys
from collections.abc import Callable

import numpy as np

from indic_exp.arrays import Array

_BLOCK = 1 << 16


def points_of(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)


def text_of(points: Array) -> str:
    return str(points.data, "utf-32-le")


class LazyTable:
    """A function from small integers to non-negative ones, called once for each that is met.

    Filling a table for all of Unicode would add a second to every start.
    """

    def __init__(self, function: Callable[[int], int], dtype: type[np.integer], size: int) -> None:
        self._function = function
        # Holds each value plus one, so that untouched memory means "not asked yet".
        self._values = np.zeros(size, dtype=dtype)

    def __call__(self, keys: Array) -> Array:
        if len(keys) > _BLOCK:
            blocks = range(0, len(keys), _BLOCK)
            return np.concatenate([self(keys[start : start + _BLOCK]) for start in blocks])
        values = self._values.take(keys)
        if np.count_nonzero(values) < len(values):
            for key in set(keys[values == 0].tolist()):
                self._values[key] = self._function(key) + 1
            values = self._values.take(keys)
        values -= 1
        return values


def character_table(function: Callable[[str], int], dtype: type[np.integer]) -> LazyTable:
    """`function` of each character, for an array of code points."""
    return LazyTable(lambda point: function(chr(point)), dtype, sys.maxunicode + 1)
