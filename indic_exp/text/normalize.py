"""One spelling for text that looks the same. docs/text.md lists the steps."""

import unicodedata
from itertools import groupby, pairwise

import numpy as np
import regex

from indic_exp.arrays import Array
from indic_exp.text.do_not_emit import SEQUENCE_ENDS, with_preferred_spellings
from indic_exp.text.points import LazyTable, points_of

# From this length on it pays to find the few words that can change, and respell only those.
_LONG_TEXT = 1000
# Pairs are tabled up to here, past the curly quotes. A later character is always doubted.
_TABLED = 0x2040

# Joiners, the BOM, soft hyphens, direction marks, variation selectors; tatweel; an emoji's keycap.
# The zero-width space goes too: Indian news has it inside words, typed in place of a joiner.
_DROPPED = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u0640\u20e3]")
_ARABIC_GLYPH = regex.compile(r"(?=\p{L})[\ufb50-\ufdef\ufe80-\ufefc]")
_FALSE_DANDA, _DANDA = "\u09f7", "\u0964"
_MANY_MARKS = regex.compile(r"\p{M}{32,}")


def normalize(text: str) -> str:
    """NFC with Unicode's preferred spellings, ASCII digits, folded case and nothing invisible.

    Normalizing twice changes nothing more, and no step looks across white space.
    """
    if len(text) < _LONG_TEXT:
        return _respelled(text)
    cuts = [0, *_doubtful_words(text).ravel().tolist(), len(text)]
    pieces = [text[start:end] for start, end in pairwise(cuts)]
    if len(pieces) > 1:
        pieces[1::2] = _respelled("\n".join(pieces[1::2])).split("\n")
    return "".join(pieces)


def _respelled(text: str) -> str:
    composed = _nfc(text)
    plain = with_preferred_spellings(composed).translate(_PLAIN)
    # Dropping a joiner or replacing a sequence can bring the parts of another one together.
    return composed if plain == composed else normalize(plain)


class _PlainCharacters(dict[int, str]):
    """The table for `str.translate`, filled as characters are met."""

    def __missing__(self, point: int) -> str:
        self[point] = plain = _plain(chr(point))
        return plain


_PLAIN = _PlainCharacters()


def _plain(character: str) -> str:
    if character == _FALSE_DANDA:
        return _DANDA
    if _DROPPED.match(character):
        return ""
    if character.isdecimal():
        return str(int(character))
    if _ARABIC_GLYPH.match(character):
        return unicodedata.normalize("NFKC", character).lstrip()
    if unicodedata.category(character) == "Cs":
        return "\ufffd"
    return unicodedata.normalize("NFC", character.casefold())


def _nfc(text: str) -> str:
    # Python orders marks by insertion, which is quadratic on a long run unless it is sorted.
    if len(text) >= _LONG_TEXT:
        text = _MANY_MARKS.sub(_in_canonical_order, text)
    return unicodedata.normalize("NFC", text)


def _in_canonical_order(marks: regex.Match[str]) -> str:
    parts = "".join(unicodedata.normalize("NFD", mark) for mark in marks[0])
    runs = groupby(parts, key=lambda mark: unicodedata.combining(mark) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def _doubtful_words(text: str) -> Array:
    """The start and end of every word that may change, judged by its pairs of neighbours."""
    points = np.minimum(points_of(text), _TABLED - 1)
    doubts = _may_change_each(points[:-1] * _TABLED + points[1:]).view(bool).nonzero()[0]
    breaks = np.flatnonzero((points == ord(" ")) | (points == ord("\n")))
    words = np.bincount(breaks.searchsorted(doubts + 1)).nonzero()[0]
    edges = np.concatenate([[-1], breaks, [len(points)]])
    return np.column_stack([edges[words] + 1, edges[words + 1]])


def _may_change(key: int) -> bool:
    points = divmod(key, _TABLED)
    pair = "".join(map(chr, points))
    return (
        _TABLED - 1 in points
        or pair in SEQUENCE_ENDS
        # The second of two marks may combine with a letter that lies before the pair.
        or all(map(unicodedata.combining, pair))
        or _respelled(pair) != pair
    )


_may_change_each = LazyTable(_may_change, np.uint8, _TABLED**2)
