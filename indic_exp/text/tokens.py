"""The tokens of many texts at once: each distinct word is normalized only once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from indic_exp.arrays import Array, as_numpy, offsets_of, take_runs
from indic_exp.text.keys import FlatText, distinct
from indic_exp.text.tokenize import tokenize_each

# Below this many texts, calling Arrow costs more than it saves.
_FEW_TEXTS = 8


@dataclass(frozen=True)
class Tokens:
    """Document i is the words `words[j] for j in ids[offsets[i]:offsets[i + 1]]`.

    `words` is sorted by `keys`, so two corpora put the words they share in the same order.
    After `take` it may hold words that no document uses.
    """

    words: list[str]
    keys: Array
    ids: Array
    offsets: Array

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def take(self, rows: Array) -> "Tokens":
        return Tokens(self.words, self.keys, *take_runs(self.ids, self.offsets, rows))

    def without(self, dropped: Array) -> "Tokens":
        """The same documents less the words that a mask over `words` marks."""
        kept = ~dropped[self.ids]
        return Tokens(self.words, self.keys, self.ids[kept], offsets_of(kept)[self.offsets])

    def rewritten(self, words: list[str]) -> "Tokens":
        """The same documents with each word replaced by its entry in `words`, such as its stem."""
        return _numbered(words, self.ids, self.offsets)

    def frequencies(self) -> Array:
        """How often each word occurs in all the documents."""
        return np.bincount(self.ids, minlength=len(self.words))


def tokenize_all(texts: Sequence[str] | pa.Array, whitespace_only: bool = False) -> Tokens:
    """What `tokenize` gives for each text."""
    if len(texts) <= _FEW_TEXTS:
        pieces = texts.to_pylist() if isinstance(texts, pa.Array) else list(texts)
        return _tokenize_directly(pieces, whitespace_only)
    if not isinstance(texts, pa.Array):
        try:
            # Encoded here, since Arrow would leave a copy in UTF-8 inside each of the strings.
            encoded = pa.array((text.encode() for text in texts), pa.large_binary())
        except UnicodeEncodeError:
            return _tokenize_directly(list(texts), whitespace_only)
        texts = encoded.view(pa.large_string())
    split = pc.ascii_split_whitespace(texts)
    chunks = split.flatten().dictionary_encode()
    by_chunk = _tokenize_directly(chunks.dictionary.to_pylist(), whitespace_only)
    in_order = by_chunk.take(as_numpy(chunks.indices, np.int32))
    offsets = in_order.offsets[as_numpy(split.offsets, np.int32)]
    return Tokens(in_order.words, in_order.keys, in_order.ids, offsets)


def _tokenize_directly(texts: list[str], whitespace_only: bool) -> Tokens:
    words, lengths = tokenize_each(texts, whitespace_only)
    return _numbered(words, np.arange(len(words)), offsets_of(np.array(lengths, dtype=int)))


def _numbered(words: list[str], ids: Array, offsets: Array) -> Tokens:
    """Tokens from a list of words that is unsorted and may repeat itself."""
    keys, position, rank = distinct(FlatText(words).word_keys())
    return Tokens([words[i] for i in position.tolist()], keys, rank.astype(np.int32)[ids], offsets)
