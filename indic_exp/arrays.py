"""Ragged arrays, and passing from Arrow to NumPy."""

from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow as pa

Array = npt.NDArray[Any]


def as_numpy(array: pa.Array, dtype: npt.DTypeLike) -> Array:
    """A view of an Arrow array that has no nulls. Arrow's own `to_numpy` imports pandas."""
    if not len(array):
        return np.empty(0, dtype)
    return np.frombuffer(array.buffers()[1], dtype, count=array.offset + len(array))[array.offset :]


def offsets_of(lengths: Array) -> Array:
    """Where each run starts when runs of these lengths lie end to end, and where the last ends."""
    offsets = np.zeros(len(lengths) + 1, dtype=np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def take_runs(values: Array, offsets: Array, runs: Array) -> tuple[Array, Array]:
    """The runs values[offsets[i]:offsets[i + 1]] for i in `runs`, end to end, and their offsets."""
    starts = offsets[runs]
    lengths = offsets[runs + 1] - starts
    taken = offsets_of(lengths)
    positions = (starts - taken[:-1]).repeat(lengths)
    positions += np.arange(taken[-1])
    return values[positions], taken
