"""What stands between spaces and line ends, numbered straight from UTF-8.

Arrow's split copies every chunk and its dictionary compares them. Here each is hashed where it
lies, eight bytes at a time. Loading Numba takes a moment, so this pays on megabytes only.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numba import uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from indic_exp.arrays import Array, take_spans
from indic_exp.compiled import compiled

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ONES = np.uint64(0x0101010101010101)
_SPACES, _LINE_ENDS, _TOP_BITS = (_ONES * np.uint64(byte) for byte in (32, 10, 128))
_FIRST_SLOTS = 2**18
_trailing_zeros: Any = trailing_zeros


@dataclass(frozen=True)
class Chunks:
    """Text i is the chunks ids[offsets[i]:offsets[i + 1]]. Chunk j has the key keys[j] and the
    bytes data[starts[j]:ends[j]]."""

    ids: Array
    offsets: Array
    data: Array
    keys: Array
    starts: Array
    ends: Array

    def spelled(self, chosen: Array | slice = slice(None)) -> pa.Array:
        data, offsets = take_spans(self.data, self.starts[chosen], self.ends[chosen])
        buffers = map(pa.py_buffer, (offsets, data))
        return pa.LargeStringArray.from_buffers(len(offsets) - 1, *buffers)


def split_chunks(texts: pa.LargeStringArray) -> Chunks:
    _, bounds, buffer = texts.buffers()
    bounds = np.frombuffer(bounds, np.int64)[texts.offset : texts.offset + len(texts) + 1].copy()
    data = memoryview(buffer if buffer.size >= 8 else bytes(buffer).ljust(8)).toreadonly()
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    # Room that stays unused is never touched.
    room = (bounds[-1] - bounds[0]) // 2 + len(texts)
    ids, found = np.empty(room, np.int32), np.empty((room, 3), np.uint64)
    offsets = np.zeros(len(bounds), np.int64)
    size, done, count = _FIRST_SLOTS, 0, 0
    while done < len(texts):
        slots = np.zeros(size, np.uint32)
        done, count = _number_chunks(eights, bounds, ids, offsets, found, slots, done, count)
        size *= 4
    keys, starts, ends = found[:count].T
    spans = starts.astype(np.int64), ends.astype(np.int64)
    return Chunks(ids[: offsets[-1]], offsets, np.frombuffer(data, np.uint8), keys.copy(), *spans)


@compiled
def _mixed(key: np.uint64, word: np.uint64) -> np.uint64:
    key = (key ^ word) * _MULTIPLIER
    return key ^ key >> uint64(32)


@compiled
def _number_chunks(
    eights: Array,
    bounds: Array,
    ids: Array,
    offsets: Array,
    found: Array,
    slots: Array,
    first: int,
    count: int,
) -> tuple[int, int]:
    """Goes on from text `first`, with `count` chunks known: the key, start and end in `found`.

    Returns both anew, early if the hash table `slots` fills. eights[i] is the bytes from i on.
    """
    one, eight, last = uint64(1), uint64(8), uint64(len(eights) - 1)
    mask, size = uint64(len(slots) - 1), offsets[first]
    for known in range(count):
        slot = found[known, 0] & mask
        while slots[slot]:
            slot = (slot + one) & mask
        slots[slot] = known + 1
    for text in range(first, len(bounds) - 1):
        place, end = uint64(bounds[text]), uint64(bounds[text + 1])
        while place < end:
            start, key = place, one
            while place < end:
                word = eights[min(place, last)] >> eight * (place - min(place, last))
                spaces, line_ends = word ^ _SPACES, word ^ _LINE_ENDS
                breaks = ((spaces - _ONES) & ~spaces | (line_ends - _ONES) & ~line_ends) & _TOP_BITS
                if breaks or end - place < eight:
                    length = min(_trailing_zeros(breaks) // eight, end - place)
                    if length > 0:
                        key = _mixed(key, word << eight * (eight - length)) + length
                    place += length
                    break
                key, place = _mixed(key, word), place + eight
            if place > start:
                slot = key & mask
                while slots[slot] and found[slots[slot] - one, 0] != key:
                    slot = (slot + one) & mask
                if not slots[slot]:
                    if 2 * count > len(slots):
                        return text, count
                    found[count, 0], found[count, 1], found[count, 2] = key, start, place
                    slots[slot] = count = count + 1
                ids[size] = slots[slot] - one
                size += 1
            place += one
        offsets[text + 1] = size
    return len(bounds) - 1, count
