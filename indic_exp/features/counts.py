"""Term counts as (documents x words) @ (words x terms), so each distinct word is cut once."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array, offsets_of, run_batches
from indic_exp.errors import ConfigError, DataError
from indic_exp.features.base import Step
from indic_exp.features.loops import entries_in, sum_rows
from indic_exp.features.terms import (
    CHARS,
    PHRASES,
    WORDS,
    TermMatrix,
    Terms,
    counts_at,
    csr_of,
    in_block,
    ones_at,
    side_by_side,
)
from indic_exp.parallel import thread_count, thread_map, thread_stream
from indic_exp.text.keys import FlatText, distinct
from indic_exp.text.stem import stem_all
from indic_exp.text.syllables import syllable_starts
from indic_exp.text.tokens import Tokens

_NEXT_WORD = np.uint64(0xC2B2AE3D27D4EB4F)
_BATCH_WORDS = 2**15


class TermCounter(Step):
    """Counts runs of 1 to `word_ngrams` words, and runs of `char_min` to `char_max` units
    inside each word with a space on either side. Zero turns either kind off."""

    def __init__(
        self,
        word_ngrams: int = 1,
        char_min: int = 2,
        char_max: int = 5,
        char_unit: str = "code_point",
        stem: bool = False,
    ) -> None:
        self.word_ngrams = word_ngrams
        self.char_min = char_min
        self.char_max = char_max
        self.char_unit = char_unit
        self.stem = stem

    def check(self) -> None:
        if not self.word_ngrams and not self.char_max:
            raise ConfigError("features.word_ngrams and features.char_max are both 0: no terms.")
        if 0 < self.char_max < self.char_min:
            raise ConfigError(
                f"features.char_min={self.char_min} is above features.char_max={self.char_max}."
            )

    def transform(self, X: Tokens) -> TermMatrix:
        self.check()
        tokens = self.stemmed(X)
        flat = FlatText(tokens.words)
        lengths = range(2, self.word_ngrams + 1)
        parts: list[Callable[[], Any]] = [
            *(partial(count_phrases, tokens, flat, length) for length in lengths),
            partial(self._spell, tokens, flat),
        ]
        at_most = None if len(tokens.ids) > _BATCH_WORDS else 1
        *phrases, (spelling, inner) = thread_map(operator.call, parts, at_most)
        matrix = _multiply(tokens, spelling, [counted.matrix for counted in phrases])
        return TermMatrix(matrix, _joined([inner, *(counted.terms for counted in phrases)]))

    def stemmed(self, tokens: Tokens) -> Tokens:
        return tokens.rewritten(stem_all(tokens.words)) if self.stem else tokens

    def _spell(self, tokens: Tokens, flat: FlatText) -> tuple[sp.csr_array, Terms]:
        """The terms inside single words, and how often each word holds each."""
        owners, starts, ends, keys = [], [], [], []
        if self.word_ngrams:
            owners.append(np.arange(len(flat)))
            starts.append(flat.bounds[:-1] + 1)
            ends.append(flat.bounds[1:] - 1)
            keys.append(in_block(tokens.keys, WORDS))
        if self.char_max:
            owner, start, end = self._char_spans(flat)
            owners.append(owner)
            starts.append(start)
            ends.append(end)
            keys.append(in_block(flat.keys(start, end), CHARS))
        owner = np.concatenate(owners)
        term_keys, example, columns = distinct(np.concatenate(keys))
        by_word = owner.argsort(kind="stable")
        indptr = offsets_of(np.bincount(owner, minlength=len(flat)))
        start, end = np.concatenate(starts)[example], np.concatenate(ends)[example]
        return (
            ones_at(columns[by_word], indptr, len(term_keys)),
            Terms(term_keys, flat.points, start, end),
        )

    def _char_spans(self, flat: FlatText) -> tuple[Array, Array, Array]:
        """The word, start and end of every character n-gram, in the order of the text."""
        if self.char_unit == "syllable":
            is_edge = np.append(syllable_starts(flat.points), True)
            is_edge[flat.bounds] = is_edge[flat.bounds[:-1] + 1] = True
            edges = is_edge.nonzero()[0]
        else:
            edges = np.arange(len(flat.points) + 1)
        first_units = edges.searchsorted(flat.bounds)
        owner = np.arange(len(flat)).repeat(first_units[1:] - first_units[:-1])
        room = first_units[owner + 1] - np.arange(len(owner))
        unit, size = (room[:, None] >= np.arange(self.char_min, self.char_max + 1)).nonzero()
        start, end = edges[unit], edges[unit + size + self.char_min]
        if self.char_min == 1:
            has_letters = (end - start > 1) | (flat.points[start] != ord(" "))
            unit, start, end = unit[has_letters], start[has_letters], end[has_letters]
        return owner[unit], start, end


def _multiply(tokens: Tokens, spelling: sp.csr_array, beside: list[sp.csr_array]) -> sp.csr_array:
    """The product, with the other matrices to its right."""
    batches = run_batches(tokens.offsets, _BATCH_WORDS)

    def rows_of(batch: tuple[int, int]) -> sp.csr_array:
        first, last = batch
        product = sum_rows(spelling, tokens.ids, tokens.offsets[first : last + 1])
        return side_by_side([product, *(m[first:last] if len(batches) > 1 else m for m in beside)])

    if len(batches) == 1:
        return rows_of(batches[0])
    # Filled as the batches come, so that they are never all held. Unused room is never touched.
    room = entries_in(spelling.indptr, tokens.ids) + sum(m.nnz for m in beside)
    data, indices = np.empty(room, np.float32), np.empty(room, np.int32)
    indptr = np.zeros(len(tokens.offsets), np.int64)
    parts = thread_stream(rows_of, batches, thread_count())
    for (first, last), part in zip(batches, parts, strict=True):
        indptr[first : last + 1] = indptr[first] + part.indptr
        entries = slice(indptr[first], indptr[last])
        data[entries], indices[entries] = part.data, part.indices
    if (size := indptr[-1]) >= 2**31:
        raise DataError("The corpus has over two billion term counts. Use features=tfidf.")
    return csr_of(data[:size], indices[:size], indptr.astype(np.int32), part.shape[1])


def count_phrases(tokens: Tokens, flat: FlatText, length: int) -> TermMatrix:
    """Counts of the runs of `length` words; none crosses from one document to the next."""
    offsets = tokens.offsets
    fits = np.ones(len(tokens.ids), dtype=bool)
    for back in range(1, length):
        fits[offsets[offsets >= back] - back] = False
    places = fits.nonzero()[0]
    keys = np.zeros(len(places), dtype=np.uint64)
    for step in range(length):
        keys += tokens.keys.take(tokens.ids[step:].take(places))
        keys *= _NEXT_WORD
    term_keys, example, columns = distinct(in_block(keys, PHRASES))
    words = tokens.ids.take(places[example, None] + np.arange(length))
    # Every word but the first keeps the space before it.
    bounds = flat.bounds.astype(np.int32)
    starts, ends = bounds.take(words), bounds.take(words + 1) - 1
    starts[:, 0] += 1
    counts = counts_at(columns, places.searchsorted(offsets), len(term_keys))
    return TermMatrix(counts, Terms(term_keys, flat.points, starts, ends))


def _joined(parts: list[Terms]) -> Terms:
    """Terms that are spelled from the same text; the last part's have the most pieces."""
    if len(parts) == 1:
        return parts[0]
    firsts = offsets_of(np.array([len(part) for part in parts]))
    starts, ends = np.zeros((2, firsts[-1], parts[-1].starts.shape[1]), dtype=np.int32)
    for pieces, (part, first) in enumerate(zip(parts, firsts, strict=False), start=1):
        place = slice(first, first + len(part)), slice(pieces)
        starts[place], ends[place] = part.starts.reshape(-1, pieces), part.ends.reshape(-1, pieces)
    return Terms(np.concatenate([part.keys for part in parts]), parts[0].points, starts, ends)
