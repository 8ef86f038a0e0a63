"""What stands between spaces and line ends, numbered straight from UTF-8.

Arrow's split copies every chunk and its dictionary compares them. Here each is hashed where it
lies, eight bytes at a time. Loading Numba takes a moment, so this pays on megabytes only.
"""

from typing import Any

import numpy as np
import pyarrow as pa
from numba import uint64
from numba.cpython.unsafe.numbers import trailing_zeros

from indic_exp.arrays import Array, from_numpy, offsets_of, run_batches
from indic_exp.compiled import compiled

_SPACE, _LINE_END = b" \n"
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_ONES = np.uint64(0x0101010101010101)
_SPACES, _LINE_ENDS, _TOP_BITS = (_ONES * np.uint64(byte) for byte in (_SPACE, _LINE_END, 128))
_BATCH = 2**17
_trailing_zeros: Any = trailing_zeros


class ChunkTable:
    """Numbers the chunks of all the texts that it is given, in the order first met."""

    def __init__(self) -> None:
        self.size = 0
        self._keys, self._slots = np.empty(1, np.uint64), np.zeros(2, np.uint32)

    def add(self, texts: pa.LargeStringArray) -> tuple[Array, Array, str]:
        """Text i is the chunks ids[offsets[i]:offsets[i + 1]]. Returns these two, and a line for
        each chunk that is new."""
        data, bounds = _bytes_of(texts)
        ids, offsets, spans = self._number(data, bounds, grows=True)
        # As strings, the new chunks and the gaps between them lie end to end.
        pieces = _strings(data, np.concatenate([np.zeros(1, np.uint64), *spans], axis=None))
        new = pieces.take(from_numpy(np.arange(1, len(pieces), 2)))
        data, bounds = _bytes_of(new)
        lines = np.insert(np.frombuffer(data, np.uint8)[: bounds[-1]], bounds[1:], _LINE_END)
        return ids, offsets, str(lines.data, "utf-8")

    def find(self, texts: pa.LargeStringArray) -> tuple[Array, Array]:
        """The ids and offsets, with -1 for a chunk that was never added."""
        return self._number(*_bytes_of(texts), grows=False)[:2]

    def _number(self, data: memoryview, bounds: Array, grows: bool) -> tuple[Array, Array, list]:
        eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
        # A chunk and its space take two bytes or more. Room that stays unused is never touched.
        most = offsets_of((bounds[1:] - bounds[:-1]) // 2 + 2)
        batches = run_batches(most, _BATCH)
        met = np.empty((max(most[last] - most[first] for first, last in batches), 3), np.uint64)
        ids, offsets, spans = np.empty(most[-1], np.int32), np.zeros(len(bounds), np.int64), []
        for first, last in batches:
            own = offsets[first : last + 1]
            _hash_chunks(eights, bounds[first : last + 1].astype(np.uint64), own, met)
            if grows:
                self._make_room(self.size + own[-1] - own[0])
            new = _look_up(met, ids[own[0] : own[-1]], self._keys, self._slots, self.size, grows)
            if new:
                spans.append(met[:new, 1:].copy())
                self.size += new
        return ids[: offsets[-1]], offsets, spans

    def _make_room(self, size: int) -> None:
        if size > len(self._keys):
            met = np.zeros((self.size, 3), np.uint64)
            met[:, 0] = self._keys[: self.size]
            self._keys = np.empty(1 << int(size).bit_length(), np.uint64)
            self._slots = np.zeros(2 * len(self._keys), np.uint32)
            _look_up(met, np.empty(self.size, np.int32), self._keys, self._slots, 0, True)


def from_lines(lines: str) -> pa.LargeStringArray:
    """Each line is a text."""
    data = lines.encode()
    line_ends = (np.frombuffer(data, np.uint8) == _LINE_END).nonzero()[0]
    return _strings(data, np.append(0, line_ends + 1))


def _strings(data: bytes | memoryview, bounds: Array) -> pa.LargeStringArray:
    return pa.LargeStringArray.from_buffers(len(bounds) - 1, *map(pa.py_buffer, (bounds, data)))


def _bytes_of(texts: pa.LargeStringArray) -> tuple[memoryview, Array]:
    """At least eight bytes, and where each text starts and the last one ends."""
    _, bounds, data = texts.buffers()
    bounds = np.frombuffer(bounds, np.int64)[texts.offset : texts.offset + len(texts) + 1]
    return memoryview(data if len(data) >= 8 else bytes(data).ljust(8)).toreadonly(), bounds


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
def _look_up(met: Array, ids: Array, keys: Array, slots: Array, size: int, grows: bool) -> int:
    """Fills `ids` from the hash table `slots`, which holds positions in `keys` plus one.

    Returns the number of chunks that were added, whose rows move to the front of `met`.
    """
    one, mask, new = uint64(1), uint64(len(slots) - 1), 0
    for i in range(len(ids)):
        slot = met[i, 0] & mask
        while slots[slot] and keys[slots[slot] - one] != met[i, 0]:
            slot = (slot + one) & mask
        if grows and not slots[slot]:
            keys[size + new], met[new, 1], met[new, 2] = met[i, 0], met[i, 1], met[i, 2]
            new += 1
            slots[slot] = size + new
        ids[i] = np.int64(slots[slot]) - 1
    return new
