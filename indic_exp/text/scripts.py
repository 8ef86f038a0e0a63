"""Which script a word is written in."""

import numpy as np
import regex

from indic_exp.arrays import Array, offsets_of
from indic_exp.text.points import character_table, points_of

#: Unicode's names. Assamese is written in `Bengali`, Punjabi in `Gurmukhi`, Santali in `Ol_Chiki`.
SCRIPTS = (
    "Devanagari",
    "Bengali",
    "Gurmukhi",
    "Gujarati",
    "Oriya",
    "Tamil",
    "Telugu",
    "Kannada",
    "Malayalam",
    "Sinhala",
    "Arabic",
    "Ol_Chiki",
    "Meetei_Mayek",
    "Tibetan",
    "Latin",
)

_LETTER = regex.compile(
    r"(?=[\p{L}\p{M}])(?:" + "|".join(rf"(\p{{Script={name}}})" for name in SCRIPTS) + ")"
)


def _script_number(character: str) -> int:
    """The letter's place in `SCRIPTS`, counted from 1; 0 for any other character."""
    match = _LETTER.match(character)
    return (match and match.lastindex) or 0


_numbers_of = character_table(_script_number, np.int8)


def script_of_words(words: list[str]) -> Array:
    """Each word's index in `SCRIPTS`, by its first letter in any of them; -1 if it has none."""
    numbers = _numbers_of(points_of("".join(words)))
    bounds = offsets_of(np.fromiter(map(len, words), dtype=np.int64, count=len(words)))
    letters = np.append(numbers.nonzero()[0], len(numbers))
    first = letters[letters.searchsorted(bounds[:-1])]
    return np.where(first < bounds[1:], np.append(numbers, 0)[first] - 1, -1)
