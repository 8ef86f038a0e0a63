"""Light stemming by truncation. These languages inflect at a word's end, so its start is kept."""

import numpy as np

from indic_exp.arrays import offsets_of
from indic_exp.text.points import points_of
from indic_exp.text.syllables import syllable_starts

# Chosen on SIB-200's dev split (docs/text.md). It comes to two or three written syllables.
_STEM_LENGTH = 4


def stem_all(words: list[str]) -> list[str]:
    """Each normalized word's shortest start of whole written syllables and four code points.

    A shorter word is its own stem, and a number is never cut.
    """
    points = points_of("".join(words))
    bounds = offsets_of(np.fromiter(map(len, words), dtype=np.int64, count=len(words)))
    is_digit = (points >= ord("0")) & (points <= ord("9"))
    may_cut = np.append(syllable_starts(points), True)
    may_cut[1:-1] &= ~(is_digit[:-1] & is_digit[1:])
    cuts = may_cut.nonzero()[0]
    # A cut that lies in a later word leaves this one whole.
    ends = cuts[cuts.searchsorted(np.minimum(bounds[:-1] + _STEM_LENGTH, len(points)))]
    lengths = (ends - bounds[:-1]).tolist()
    return [word[:length] for word, length in zip(words, lengths, strict=True)]
