"""Short cuts for models whose terms are whole words: from text straight to the model's columns.

The general steps spend most of their time on each batch's vocabulary, which is much the same in
every batch. Here what stands between two spaces is tokenized once, and then looked up.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from sklearn.pipeline import Pipeline

from indic_exp.arrays import Array
from indic_exp.features.loops import sum_rows
from indic_exp.features.terms import TermMatrix, ones_at
from indic_exp.text.chunks import split_chunks, split_lines
from indic_exp.text.keys import look_up
from indic_exp.text.tokenize import as_lines, spaced
from indic_exp.text.tokens import Texts, as_list, encoded_if_many

#: Holds what is remembered to about 50 MB.
_MOST_CHUNKS = 2_000_000


def has_word_terms(pipeline: Pipeline) -> bool:
    counter = pipeline.named_steps.get("counts")
    return (
        counter is not None and counter.word_ngrams == 1 and not (counter.char_max or counter.stem)
    )


class WordLookup:
    """Stands in for the steps up to `weights`. Stop words need no step: they are not terms."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._whitespace_only = pipeline["tokens"].tokens == "whitespace"
        self._weighting = pipeline["weights"]
        #: The steps that follow this one.
        self.rest = pipeline.steps[list(pipeline.named_steps).index("weights") + 1 :]
        names = self._weighting.terms_.names()
        keys = split_lines(as_lines(names)).keys
        if len(keys) != len(names):
            raise ValueError("its terms are not distinct words")
        order, each = keys.argsort().astype(np.int32), np.arange(len(keys) + 1)
        self._words = _Table(keys[order], order, ones_at(each[:-1], each, len(keys)))
        # A word of the vocabulary is its own token. Threads replace the table as a whole.
        self._seen = self._words

    def transform(self, X: Texts) -> TermMatrix:
        encoded = encoded_if_many(X)
        counts = self._count(as_lines(as_list(X))) if encoded is None else self._count_many(encoded)
        return TermMatrix(self._weighting.weighted(counts), self._weighting.terms_)

    def _count(self, lines: str) -> sp.csr_array:
        words = split_lines(spaced(lines, self._whitespace_only))
        columns = self._words.rows_of(words.keys)[words.ids]
        known = (columns >= 0).nonzero()[0]
        counts = ones_at(columns[known], known.searchsorted(words.offsets), len(self._words.keys))
        counts.sum_duplicates()
        return counts

    def _count_many(self, texts: pa.Array) -> sp.csr_array:
        chunks, seen = split_chunks(texts), self._seen
        rows, terms = seen.rows_of(chunks.keys), seen.terms
        if len(new := np.flatnonzero(rows < 0)):
            rows[new] = np.arange(len(seen.keys), len(seen.keys) + len(new))
            terms = sp.vstack([terms, self._count(chunks.lines(new))], format="csr")
            if len(seen.keys) < _MOST_CHUNKS:
                self._seen = seen.extended(chunks.keys[new], rows[new], terms)
        return sum_rows(terms[rows], chunks.ids, chunks.offsets)


@dataclass(frozen=True)
class _Table:
    """The chunk with the key keys[i] holds the terms in row rows[i] of `terms`."""

    #: In ascending order.
    keys: Array
    rows: Array
    terms: sp.csr_array

    def rows_of(self, keys: Array) -> Array:
        return look_up(self.keys, self.rows, keys)

    def extended(self, keys: Array, rows: Array, terms: sp.csr_array) -> "_Table":
        order = keys.argsort()
        places = self.keys.searchsorted(keys[order])
        keys = np.insert(self.keys, places, keys[order])
        return _Table(keys, np.insert(self.rows, places, rows[order]), terms)
