"""Short cuts for models whose terms are whole words: from text straight to the model's columns.

The general steps spend most of their time on each batch's vocabulary, which is much the same in
every batch. Here what stands between two spaces is tokenized once, and then looked up.
"""

import copy

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from sklearn.pipeline import Pipeline

from indic_exp.features.loops import sum_rows
from indic_exp.features.terms import TermMatrix, counts_at, ones_at
from indic_exp.text.chunks import ChunkTable, from_lines
from indic_exp.text.tokenize import as_lines, spaced
from indic_exp.text.tokens import Texts, as_list, encoded_if_many

#: Holds what is remembered to about 50 MB a thread.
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
        self._words = ChunkTable()
        self._words.add(from_lines(as_lines(self._weighting.terms_.names())))
        if self._words.size != len(self._weighting.terms_):
            raise ValueError("its terms are not distinct words")
        #: Tables of the chunks seen so far, each with a row of terms for each chunk. A thread
        #: takes one out while it works.
        self._seen: list[tuple[ChunkTable, sp.csr_array]] = []

    def transform(self, X: Texts) -> TermMatrix:
        encoded = encoded_if_many(X)
        counts = self._count(as_lines(as_list(X))) if encoded is None else self._count_many(encoded)
        return TermMatrix(self._weighting.weighted(counts), self._weighting.terms_)

    def _count(self, lines: str) -> sp.csr_array:
        columns, offsets = self._words.find(from_lines(spaced(lines, self._whitespace_only)))
        known = (columns >= 0).nonzero()[0]
        return counts_at(columns[known], known.searchsorted(offsets), self._words.size)

    def _count_many(self, texts: pa.Array) -> sp.csr_array:
        try:
            table, terms = self._seen.pop()
        except IndexError:
            # A word of the vocabulary is its own token.
            table, each = copy.deepcopy(self._words), np.arange(self._words.size + 1)
            terms = ones_at(each[:-1], each, table.size)
        ids, offsets, new = table.add(texts)
        terms = sp.vstack([terms, self._count(new)], format="csr")
        if table.size < _MOST_CHUNKS:
            self._seen.append((table, terms))
        return sum_rows(terms, ids, offsets)
