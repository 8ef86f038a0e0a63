"""The tokens of many texts at once: each distinct word is normalized only once."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from indic_exp.arrays import Array, offsets_of, take_runs
from indic_exp.text.keys import FlatText, distinct
from indic_exp.text.tokenize import tokenize_each

Texts: TypeAlias = list[str] | pa.Array | pa.ChunkedArray

#: On less text than this, finding the distinct words first costs more than it saves.
MANY_BYTES = 2**20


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


def tokenize_all(texts: Texts, whitespace_only: bool = False) -> Tokens:
    """What `tokenize` gives for each text."""
    if (encoded := encoded_if_many(texts)) is None:
        return _tokenize_directly(as_list(texts), whitespace_only)
    from indic_exp.text.chunks import ChunkTable

    ids, offsets, chunks = ChunkTable().add(encoded)
    in_order = _tokenize_directly(chunks.split("\n")[:-1], whitespace_only).take(ids)
    return Tokens(in_order.words, in_order.keys, in_order.ids, in_order.offsets[offsets])


def as_list(texts: Texts) -> list[str]:
    return texts if isinstance(texts, list) else texts.to_pylist()


def encoded_if_many(texts: Texts) -> pa.LargeStringArray | None:
    """The texts as a `ChunkTable` takes them, or None if they are too few for that."""
    if not isinstance(texts, list):
        if texts.nbytes < MANY_BYTES:
            return None
        texts = texts.cast(pa.large_string())
        return texts if isinstance(texts, pa.Array) else texts.combine_chunks()
    # An Indic letter takes three bytes.
    if 3 * sum(map(len, texts)) < MANY_BYTES:
        return None
    try:
        # Encoded here, since Arrow would leave a copy in UTF-8 inside each of the strings.
        encoded = pa.array((text.encode() for text in texts), pa.large_binary())
    except UnicodeEncodeError:
        return None
    return encoded.view(pa.large_string())


def _tokenize_directly(texts: list[str], whitespace_only: bool) -> Tokens:
    words, lengths = tokenize_each(texts, whitespace_only)
    return _numbered(words, np.arange(len(words)), offsets_of(np.array(lengths, dtype=int)))


def _numbered(words: list[str], ids: Array, offsets: Array) -> Tokens:
    """Tokens from a list of words that is unsorted and may repeat itself."""
    keys, position, rank = distinct(FlatText(words).word_keys())
    return Tokens([words[i] for i in position.tolist()], keys, rank.astype(np.int32)[ids], offsets)
