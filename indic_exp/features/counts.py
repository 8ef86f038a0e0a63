"""Term counts as (documents x words) @ (words x terms), so each distinct word is cut once."""

import numpy as np
import scipy.sparse as sp

from indic_exp.arrays import Array, offsets_of, run_batches, take_runs
from indic_exp.errors import ConfigError
from indic_exp.features.base import Step
from indic_exp.features.terms import CHARS, PHRASES, WORDS, TermMatrix, Terms, in_block, ones_at
from indic_exp.parallel import thread_map
from indic_exp.text.keys import FlatText, distinct
from indic_exp.text.stem import stem_all
from indic_exp.text.syllables import syllable_starts
from indic_exp.text.tokens import Tokens

_NEXT_WORD = np.uint64(0xC2B2AE3D27D4EB4F)
_BATCH_WORDS = 2**17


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
        tokens = X.rewritten(stem_all(X.words)) if self.stem else X
        flat = FlatText(tokens.words)
        spelling, terms = self._spell(tokens, flat)
        counted = TermMatrix(
            _multiply(_count(tokens.ids, tokens.offsets, len(flat)), spelling), terms
        )
        for length in range(2, self.word_ngrams + 1):
            counted = _side_by_side(counted, _phrases(tokens, flat, length))
        return counted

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


def _count(ids: Array, offsets: Array, width: int) -> sp.csr_array:
    counts = ones_at(ids, offsets, width)
    counts.sum_duplicates()
    return counts


def _multiply(words: sp.csr_array, spelling: sp.csr_array) -> sp.csr_array:
    batches = run_batches(words.indptr, _BATCH_WORDS)
    if len(batches) == 1:
        return words @ spelling
    parts = thread_map(lambda rows: words[rows[0] : rows[1]] @ spelling, batches)
    return sp.vstack(parts, format="csr")


def _phrases(tokens: Tokens, flat: FlatText, length: int) -> TermMatrix:
    """Counts of the runs of `length` words; none crosses from one document to the next."""
    sizes = np.diff(tokens.offsets)
    room = tokens.offsets[1:].repeat(sizes) - np.arange(len(tokens.ids))
    words = tokens.ids[np.flatnonzero(room >= length)[:, None] + np.arange(length)]
    keys = np.zeros(len(words), dtype=np.uint64)
    for position in range(length):
        keys = (keys + tokens.keys[words[:, position]]) * _NEXT_WORD
    term_keys, example, columns = distinct(in_block(keys, PHRASES))
    # Each word with its leading space alone, so that one space parts two words.
    spaced = np.delete(flat.points, flat.bounds[1:] - 1)
    bounds = flat.bounds - np.arange(len(flat.bounds))
    points, offsets = take_runs(spaced, bounds, words[example].ravel())
    return TermMatrix(
        _count(columns, offsets_of((sizes - length + 1).clip(min=0)), len(term_keys)),
        Terms(term_keys, points, offsets[:-1:length] + 1, offsets[length::length]),
    )


def _side_by_side(left: TermMatrix, right: TermMatrix) -> TermMatrix:
    shift = len(left.terms.points)
    terms = Terms(
        np.concatenate([left.terms.keys, right.terms.keys]),
        np.concatenate([left.terms.points, right.terms.points]),
        np.concatenate([left.terms.starts, right.terms.starts + shift]),
        np.concatenate([left.terms.ends, right.terms.ends + shift]),
    )
    return TermMatrix(sp.hstack([left.matrix, right.matrix], format="csr"), terms)
