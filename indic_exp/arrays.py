"""Ragged arrays, and passing between Arrow and NumPy."""

from itertools import pairwise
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


def from_numpy(values: Array) -> pa.Array:
    """Arrow's own `array` imports pandas too, which takes longer than reading most files."""
    kind, buffer = pa.from_numpy_dtype(values.dtype), pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(kind, len(values), [None, buffer])


def offsets_of(lengths: Array) -> Array:
    """Where each run starts when runs of these lengths lie end to end, and where the last ends."""
    offsets = np.zeros(len(lengths) + 1, dtype=np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def take_spans(values: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Each values[start:end], end to end, and their offsets."""
    lengths = ends - starts
    offsets = offsets_of(lengths)
    positions = (starts - offsets[:-1]).repeat(lengths)
    positions += np.arange(offsets[-1])
    return values[positions], offsets


def take_runs(values: Array, offsets: Array, runs: Array) -> tuple[Array, Array]:
    """The runs values[offsets[i]:offsets[i + 1]] for i in `runs`, end to end, and their offsets."""
    return take_spans(values, offsets[runs], offsets[runs + 1])


def run_batches(offsets: Array, size: int) -> list[tuple[int, int]]:
    """The first and the after-last run of consecutive batches of about `size` values each."""
    runs = len(offsets) - 1
    if offsets[-1] <= size:
        return [(0, runs)]
    cuts = np.unique(offsets.searchsorted(np.arange(size, offsets[-1], size)))
    return list(pairwise([0, *cuts[cuts < runs].tolist(), runs]))
