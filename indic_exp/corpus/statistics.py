"""How a corpus's words are distributed: Zipf's law and the growth of the vocabulary."""

from dataclasses import dataclass

import numpy as np

from indic_exp.arrays import Array
from indic_exp.text.tokens import Tokens

_POINTS = 60
_FEWEST_POINTS = 5
#: Nearly every word of a corpus's opening is new, so the fit starts at this share of its tokens.
_GROWTH_FROM = 0.01


@dataclass(frozen=True)
class PowerLaw:
    """Points of a curve, evenly spaced on a log scale, and the fit y = scale * x ** exponent."""

    x: Array
    y: Array
    #: Marks the points that were fitted.
    fitted: Array
    #: None where there are too few points.
    exponent: float | None
    scale: float


@dataclass(frozen=True)
class Vocabulary:
    """The words that occur, most frequent first."""

    words: list[str]
    counts: Array

    @classmethod
    def of(cls, tokens: Tokens) -> "Vocabulary":
        frequencies = tokens.frequencies()
        used = np.flatnonzero(frequencies)
        order = used[np.argsort(-frequencies[used], kind="stable")]
        return cls([tokens.words[i] for i in order.tolist()], frequencies[order])

    @property
    def tokens(self) -> int:
        return int(self.counts.sum())

    def zipf(self) -> PowerLaw:
        """Frequency against rank. Words seen once form a flat tail, which is not fitted."""
        ranks = _log_spaced(len(self.counts))
        frequencies = self.counts[ranks - 1]
        return _fit(ranks, frequencies, frequencies > 1)

    @property
    def zipf_exponent(self) -> float | None:
        """The s of frequency = c / rank ** s."""
        slope = self.zipf().exponent
        return None if slope is None else abs(slope)


def vocabulary_growth(tokens: Tokens, seed: int) -> PowerLaw:
    """Distinct words against tokens read (Heaps' law).

    The documents are shuffled, since a file sorted by category would give a step at each.
    """
    ids = tokens.take(np.random.default_rng(seed).permutation(len(tokens))).ids
    first_seen = np.full(len(tokens.words), len(ids))
    np.minimum.at(first_seen, ids, np.arange(len(ids)))
    read = _log_spaced(len(ids))
    return _fit(read, np.sort(first_seen).searchsorted(read), read >= _GROWTH_FROM * len(ids))


def _log_spaced(last: int) -> Array:
    """Whole numbers from 1 to `last`. Fitting every one would let the last decade decide alone."""
    return np.unique(np.geomspace(1, max(last, 1), _POINTS).round().astype(int))[:last]


def _fit(x: Array, y: Array, fitted: Array) -> PowerLaw:
    if fitted.sum() < _FEWEST_POINTS:
        return PowerLaw(x, y, fitted, None, 0.0)
    exponent, intercept = np.polyfit(np.log(x[fitted]), np.log(y[fitted]), 1)
    return PowerLaw(x, y, fitted, float(exponent), float(np.exp(intercept)))
