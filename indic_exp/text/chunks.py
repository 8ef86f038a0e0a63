"""What stands between spaces and line ends, numbered straight from UTF-8.

Arrow's split copies every chunk and its dictionary compares them. Here each is hashed where it
lies, eight bytes at a time. Loading Numba takes a moment, so this pays on megabytes only.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numba import uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from indic_exp.arrays import Array, as_numpy, from_numpy, offsets_of, run_batches
from indic_exp.compiled import compiled

_SPACE, _LINE_END = b" \n"
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ONES = np.uint64(0x0101010101010101)
_SPACES, _LINE_ENDS, _TOP_BITS = (_ONES * np.uint64(byte) for byte in (_SPACE, _LINE_END, 128))
_BATCH = 2**17
_trailing_zeros: Any = trailing_zeros


@dataclass(frozen=True)
class Chunks:
    """Text i is the chunks ids[offsets[i]:offsets[i + 1]]. Chunk j has the key keys[j] and the
    bytes data[spans[j, 0]:spans[j, 1]]. They are numbered as they are first met."""

    ids: Array
    offsets: Array
    keys: Array
    spans: Array
    data: memoryview

    def lines(self, chosen: Array) -> str:
        """These chunks, a line for each."""
        # As strings, the chunks and the gaps between them lie end to end.
        buffers = map(pa.py_buffer, (np.append(np.uint64(0), self.spans), self.data))
        pieces = pa.LargeStringArray.from_buffers(self.spans.size, *buffers)
        texts = pieces.take(from_numpy(2 * chosen + 1))
        ends = as_numpy(pc.binary_length(texts), np.int64).cumsum()
        joined = np.frombuffer(texts.buffers()[2], np.uint8)[: ends.max(initial=0)]
        return str(np.insert(joined, ends, _LINE_END).data, "utf-8")


def split_chunks(texts: pa.LargeStringArray) -> Chunks:
    _, bounds, data = texts.buffers()
    bounds = np.frombuffer(bounds, np.int64)[texts.offset : texts.offset + len(texts) + 1]
    return _split(data, bounds)


def split_lines(lines: str) -> Chunks:
    """Each line is a text."""
    data = lines.encode()
    return _split(data, np.append(0, (np.frombuffer(data, np.uint8) == _LINE_END).nonzero()[0] + 1))


def _split(buffer: bytes | pa.Buffer, bounds: Array) -> Chunks:
    data = memoryview(buffer if len(buffer) >= 8 else bytes(buffer).ljust(8)).toreadonly()
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    # A chunk and its space take two bytes or more. Room that stays unused is never touched.
    most = offsets_of((bounds[1:] - bounds[:-1]) // 2 + 2)
    batches = run_batches(most, _BATCH)
    met = np.empty((max(most[last] - most[first] for first, last in batches), 3), np.uint64)
    ids, offsets = np.empty(most[-1], np.int32), np.zeros(len(bounds), np.int64)
    found, slots, count = met[:0], np.zeros(0, np.uint32), 0
    for first, last in batches:
        own = offsets[first : last + 1]
        _hash_chunks(eights, bounds[first : last + 1].astype(np.uint64), own, met)
        new = met[: own[-1] - own[0]]
        if 2 * (count + len(new)) > len(slots):
            slots = np.zeros(2 << int(count + len(new)).bit_length(), np.uint32)
            known, found = found[:count], np.empty((len(slots) // 2, 3), np.uint64)
            _number(known, slots, found, 0, np.empty(count, np.int32))
        count = _number(new, slots, found, count, ids[own[0] :])
    return Chunks(ids[: offsets[-1]], offsets, found[:count, 0].copy(), found[:count, 1:], data)


@compiled
def _hash_chunks(eights: Array, bounds: Array, offsets: Array, met: Array) -> None:
    """Fills `met` with each chunk's key, start and end. eights[i] is the bytes from i on."""
    one, eight, last, size = uint64(1), uint64(8), uint64(len(eights) - 1), 0
    for text in range(len(bounds) - 1):
        place, end = bounds[text], bounds[text + 1]
        start, key = place, one
        while place <= end:
            word = eights[min(place, last)] >> eight * min(place - min(place, last), uint64(7))
            spaces, line_ends = word ^ _SPACES, word ^ _LINE_ENDS
            breaks = ((spaces - _ONES) & ~spaces | (line_ends - _ONES) & ~line_ends) & _TOP_BITS
            length = min(_trailing_zeros(breaks) // eight, end - place)
            # In two halves, since a shift by all 64 bits is undefined.
            half = uint64(4) * (eight - length)
            key = (key ^ word << half << half) * _MULTIPLIER
            key = (key ^ key >> uint64(32)) + length
            place += length
            # No branch on the chunk's end, which could not be guessed.
            is_over = length < eight
            met[uint64(size), 0], met[uint64(size), 1], met[uint64(size), 2] = key, start, place
            size += is_over & (place > start)
            place += uint64(is_over)
            start, key = place if is_over else start, one if is_over else key
        offsets[text + 1] = offsets[0] + size


@compiled
def _number(met: Array, slots: Array, found: Array, count: int, ids: Array) -> int:
    """Each chunk's row of `found`, where new ones are added. `slots` is a hash table of rows."""
    one, mask = uint64(1), uint64(len(slots) - 1)
    for i in range(len(met)):
        slot = met[i, 0] & mask
        while slots[slot] and found[slots[slot] - one, 0] != met[i, 0]:
            slot = (slot + one) & mask
        if not slots[slot]:
            for part in range(3):
                found[count, part] = met[i, part]
            slots[slot] = count = count + 1
        ids[i] = slots[slot] - one
    return count
