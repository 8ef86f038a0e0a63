"""Written syllables (aksharas): the units that a reader sees, and that no cut may divide."""

import numpy as np
import regex

from indic_exp.arrays import Array
from indic_exp.text.points import character_table

_MARK, _CONSONANT, _JOINS_NEXT = 1, 2, 4
_KINDS = {
    _MARK: regex.compile(r"[\p{M}\u200c\u200d]"),
    _CONSONANT: regex.compile(r"\p{InSC=Consonant}"),
    # Tamil's pulli and Sinhala's al-lakuna are drawn on their own consonant and form no cluster.
    _JOINS_NEXT: regex.compile(
        r"(?![\u0bcd\u0dca])"
        r"[\p{InSC=Virama}\p{InSC=Invisible_Stacker}\p{InSC=Consonant_Preceding_Repha}\uabed]"
    ),
}
_kinds_of = character_table(
    lambda char: sum(kind for kind, pattern in _KINDS.items() if pattern.match(char)), np.uint8
)


def syllable_starts(points: Array) -> Array:
    """For the code points of normalized text, true where a written syllable starts.

    A syllable is a cluster of consonants joined by viramas, or any other character (a space
    too), with the marks that follow it.
    """
    kinds = _kinds_of(points)
    continues = kinds & _MARK
    continues[1:] |= kinds[1:] & _CONSONANT & (kinds[:-1] >> 1)  # moves _JOINS_NEXT to _CONSONANT
    continues[:1] = 0
    return continues == 0
