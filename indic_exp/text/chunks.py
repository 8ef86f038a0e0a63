"""What stands between white space, as numbers, read straight from UTF-8.

Arrow's split copies every chunk and its dictionary compares them; hashing them where they lie is
three times as fast. Loading Numba takes a moment, so this pays on megabytes only.
"""

from dataclasses import dataclass

import numba
import numpy as np
import pyarrow as pa

from indic_exp.arrays import Array, take_spans
from indic_exp.text.keys import distinct

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Chunks:
    """Text i is the chunks ids[offsets[i]:offsets[i + 1]]. Chunk j has the key keys[j], in
    ascending order, and the bytes data[starts[j]:ends[j]]."""

    keys: Array
    ids: Array
    offsets: Array
    data: Array
    starts: Array
    ends: Array

    def spelled(self, chosen: Array) -> pa.Array:
        data, offsets = take_spans(self.data, self.starts[chosen], self.ends[chosen])
        return pa.LargeStringArray.from_buffers(len(chosen), *map(pa.py_buffer, (offsets, data)))


def split_chunks(texts: pa.LargeStringArray) -> Chunks:
    _, bounds, data = texts.buffers()
    bounds = np.frombuffer(bounds, np.int64)[texts.offset : texts.offset + len(texts) + 1].copy()
    data = np.frombuffer(memoryview(data).toreadonly(), np.uint8)
    room = (bounds[-1] - bounds[0]) // 2 + len(texts)
    keys, spans = np.empty(room, np.uint64), np.empty((room, 2), np.int64)
    offsets = np.zeros(len(bounds), np.int64)
    _hash_chunks(data, bounds, keys, spans, offsets)
    keys, example, ids = distinct(keys[: offsets[-1]])
    return Chunks(keys, ids, offsets, data, *spans[example].T)


@numba.njit(cache=True, nogil=True)
def _hash_chunks(data: Array, bounds: Array, keys: Array, spans: Array, offsets: Array) -> None:
    count, one = 0, numba.uintp(1)
    for text in range(len(bounds) - 1):
        place, end = numba.uintp(bounds[text]), numba.uintp(bounds[text + 1])
        while place < end:
            start, key = place, numba.uint64(1)
            while place < end and data[place] != 32 and data[place] != 10:
                key = key * _MULTIPLIER + numba.uint64(data[place])
                place += one
            if place > start:
                keys[count], spans[count, 0], spans[count, 1] = key, start, place
                count += 1
            place += one
        offsets[text + 1] = count
