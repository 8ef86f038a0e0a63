"""Near-identical documents, in linear time.

A document's shingles are its pairs of neighbouring words. Two documents are near copies if
they share at least 60% of the shingles that either has (Jaccard similarity). MinHash proposes
the pairs, and each is then measured exactly.
"""

from dataclasses import dataclass

import numpy as np

from indic_exp.arrays import Array, offsets_of, run_batches, take_runs
from indic_exp.corpus.components import components
from indic_exp.text.tokens import Tokens

SIMILARITY = 0.6
# A pair at the threshold agrees on a whole band 98 times in 100; at 0.7, 999 in 1,000.
_BANDS, _BAND_WIDTH = 16, 3
# Pairs whose signatures agree less than this are not worth measuring.
_LEAST_AGREEMENT = 0.35
# So many documents never make a long chain, nor a shingle common.
_FEW = 20
# Shingles worked on at once: few enough to stay in the processor's cache.
_BLOCK = 2**16
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class NearCopies:
    """Documents left[i] and right[i] are near copies, and left[i] comes first."""

    left: Array
    right: Array
    similarity: Array
    #: Documents that resembled others only through text that too many share.
    boilerplate: Array


class ShingleIndex:
    """The shingles and MinHash signatures of documents that each have at least one word."""

    def __init__(self, shingles: Array, offsets: Array) -> None:
        self._shingles, self._offsets = shingles, offsets
        self._signatures = np.empty((_BANDS * _BAND_WIDTH, len(offsets) - 1), dtype=np.uint32)
        odd = _mix(np.arange(1, len(self._signatures) + 1, dtype=np.uint64)) | 1
        for start, end in run_batches(offsets, _BLOCK):
            block = shingles[offsets[start] : offsets[end]]
            starts = offsets[start:end] - offsets[start]
            for signature, multiplier in zip(self._signatures, odd, strict=True):
                signature[start:end] = np.minimum.reduceat(block * multiplier, starts)

    @classmethod
    def of(cls, tokens: Tokens) -> "ShingleIndex":
        shingles = np.empty(len(tokens.ids), dtype=np.uint32)
        offsets = tokens.offsets
        for start, end in run_batches(offsets, _BLOCK):
            span = slice(offsets[start], offsets[end])
            keys = tokens.keys[tokens.ids[span]]
            following = np.roll(keys, -1)
            # A last word is paired with nothing, so that there is a shingle for every word.
            following[offsets[start + 1 : end + 1] - 1 - offsets[start]] = 0
            shingles[span] = _mix(keys * _MIXER + following)
        return cls(shingles, offsets)

    def near_copies(self, rows: Array, labels: Array) -> NearCopies:
        """The near copies among `rows`, of which no two are equal; `labels` numbers their labels.

        A footer or a template can tie a large part of a corpus into one chain, which no folds
        could then divide. So the documents of a long chain are compared again without the
        shingles that many of them share, and a chain that is still too long loses its weak links.
        """

        def in_long_chain(left: Array, right: Array) -> Array:
            chains = components(len(self._offsets) - 1, left, right)
            return np.isin(chains, _long_chains(chains[rows], labels))

        left, right, similarity = self._similar_pairs(rows)
        chained = in_long_chain(left, right)
        if chained.any():
            rest, index = self._without_common(np.flatnonzero(chained))
            first, second, again = index._similar_pairs(np.arange(len(rest)))
            kept = ~chained[left]
            left = np.concatenate([left[kept], rest[first]])
            right = np.concatenate([right[kept], rest[second]])
            similarity = np.concatenate([similarity[kept], again])
            for least in (0.7, 0.8, 0.9, np.inf):
                kept = ~in_long_chain(left, right)[left] | (similarity >= least)
                left, right, similarity = left[kept], right[kept], similarity[kept]
            chained[left] = chained[right] = False
        return NearCopies(left, right, similarity, np.flatnonzero(chained))

    def _similar_pairs(self, rows: Array) -> tuple[Array, Array, Array]:
        left, right = self._candidates(rows)
        agreeing = np.zeros(len(left), dtype=np.uint8)
        for signature in self._signatures:
            agreeing += signature[left] == signature[right]
        likely = agreeing >= _LEAST_AGREEMENT * len(self._signatures)
        left, right = left[likely], right[likely]
        similarity = self._jaccard(left, right)
        near = similarity >= SIMILARITY
        return left[near], right[near], similarity[near]

    def _candidates(self, rows: Array) -> tuple[Array, Array]:
        """Each document with the previous one that agrees with it on a whole band."""
        pairs = []
        bits = np.uint64(len(self._offsets).bit_length())
        numbers = rows.astype(np.uint64)
        for band in self._signatures.reshape(_BANDS, _BAND_WIDTH, -1):
            buckets = np.zeros(len(rows), dtype=np.uint64)
            for signature in band:
                buckets = (buckets + signature[rows]) * _MIXER
            packed = np.sort(buckets >> bits << bits | numbers)
            buckets = packed >> bits
            members = packed - (buckets << bits)
            same = np.flatnonzero(buckets[1:] == buckets[:-1])
            pairs.append(members[same] << 32 | members[same + 1])
        distinct = _distinct(np.concatenate(pairs)).astype(np.int64)
        return distinct >> 32, distinct & 0xFFFFFFFF

    def _jaccard(self, left: Array, right: Array) -> Array:
        similarity = np.empty(len(left))
        lengths = np.diff(self._offsets)
        for start, end in run_batches(offsets_of(lengths[left] + lengths[right]), _BLOCK):
            first, second = self._sets(left[start:end]), self._sets(right[start:end])
            both = np.concatenate([first, second])
            total = np.bincount(both >> 32)
            either = np.bincount(_distinct(both) >> 32)
            similarity[start:end] = (total - either) / either
        return similarity

    def _sets(self, rows: Array) -> Array:
        """Each document's distinct shingles, with its place in `rows` in the upper 32 bits."""
        shingles, offsets = take_runs(self._shingles, self._offsets, rows)
        return _distinct((np.arange(len(rows)) << 32).repeat(np.diff(offsets)) | shingles)

    def _without_common(self, rows: Array) -> tuple[Array, "ShingleIndex"]:
        """The rows that have shingles found in few of them, and an index of those."""
        sets = self._sets(rows)
        shingles = sets.astype(np.uint32)
        _, which, documents = np.unique(shingles, return_inverse=True, return_counts=True)
        rare = documents[which] <= _FEW
        lengths = np.bincount(sets[rare] >> 32, minlength=len(rows))
        return rows[lengths > 0], ShingleIndex(shingles[rare], offsets_of(lengths[lengths > 0]))


def _long_chains(chains: Array, labels: Array) -> Array:
    """The chains that hold a third of a category, or many documents outside their main one."""
    cells, sizes = np.unique(chains << 32 | labels, return_counts=True)
    chain, label = cells >> 32, cells & 0xFFFFFFFF
    main = np.zeros(chain.max() + 1, dtype=np.int64)
    np.maximum.at(main, chain, sizes)
    mixed = np.bincount(chains) - main > max(_FEW, len(chains) / 100)
    return chain[mixed[chain] | (sizes > np.maximum(_FEW, np.bincount(labels)[label] / 3))]


def _mix(keys: Array) -> Array:
    """32 bits that depend on all 64."""
    keys = keys * _MIXER
    return ((keys ^ keys >> 32) * _MIXER >> 32).astype(np.uint32)


def _distinct(values: Array) -> Array:
    """Like `np.unique`, which hashes and is several times slower here."""
    values = np.sort(values)
    return np.concatenate([values[:1], values[1:][values[1:] != values[:-1]]])
