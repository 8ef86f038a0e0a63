"""Words: runs of letters, marks and digits in normalized text."""

import numpy as np
import regex

from indic_exp.arrays import Array
from indic_exp.text.normalize import normalize
from indic_exp.text.points import LazyTable, character_table, points_of, text_of

_SPACE, _NEWLINE = ord(" "), ord("\n")
# Texts at a time: the arrays then stay in the processor's cache.
_BATCH = 8192


def _blanking(pattern: str) -> LazyTable:
    """A table that turns what matches into a space, but for the line feed that parts texts."""
    between_tokens = regex.compile(pattern)
    return character_table(
        lambda char: _SPACE if char != "\n" and between_tokens.match(char) else ord(char), np.uint32
    )


_BLANK_NON_WORD = _blanking(r"[^\p{L}\p{M}\p{Nd}]")
_BLANK_WHITESPACE = _blanking(r"[\s\x1c-\x1f]")


def tokenize(text: str, whitespace_only: bool = False) -> list[str]:
    """The words of a text, normalized. With `whitespace_only`, punctuation stays on them."""
    return spaced(text, whitespace_only).split()


def spaced(text: str, whitespace_only: bool) -> str:
    """The same with spaces between them. Line feeds stay."""
    return text_of(_blanked(text, whitespace_only))


def tokenize_each(texts: list[str], whitespace_only: bool = False) -> tuple[list[str], list[int]]:
    """All the texts' tokens in one list, and how many each text has."""
    if len(texts) <= 1:
        tokens = tokenize("".join(texts), whitespace_only)
        return tokens, [len(tokens)] * len(texts)
    tokens, counts = [], []
    for start in range(0, len(texts), _BATCH):
        points = _blanked(as_lines(texts[start : start + _BATCH]), whitespace_only)
        tokens += text_of(points).split()
        counts += _tokens_per_line(points).tolist()
    return tokens, counts


def as_lines(texts: list[str]) -> str:
    """A line for each text."""
    lines = "\n".join(texts)
    if lines.count("\n") >= len(texts):
        lines = "\n".join([text.replace("\n", " ") for text in texts])
    return lines + "\n" * bool(texts)


def _tokens_per_line(points: Array) -> Array:
    ends_line = points == _NEWLINE
    blank = ends_line | (points == _SPACE)
    token_ends = (blank[1:] > blank[:-1]).nonzero()[0]
    counts = token_ends.searchsorted(ends_line.nonzero()[0])
    counts[1:] -= counts[:-1]
    return counts


def _blanked(text: str, whitespace_only: bool) -> Array:
    blank = _BLANK_WHITESPACE if whitespace_only else _BLANK_NON_WORD
    return blank(points_of(normalize(text)))
