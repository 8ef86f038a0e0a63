"""Short cuts for models whose terms are whole words: from text straight to the model's columns.

The general steps spend most of their time on each batch's vocabulary, which is much the same in
every batch. Here what stands between two spaces is tokenized once, and then looked up.
"""

from functools import cached_property

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from sklearn.pipeline import Pipeline

from indic_exp.features.loops import sum_rows
from indic_exp.features.terms import TermMatrix, csr_of
from indic_exp.text.chunks import split_chunks
from indic_exp.text.tokenize import tokenize
from indic_exp.text.tokens import encoded_if_many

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
        self._tokenizer, self._counter = pipeline["tokens"], pipeline["counts"]
        self._weighting = pipeline["weights"]
        #: The steps that follow this one.
        self.rest = pipeline.steps[list(pipeline.named_steps).index("weights") + 1 :]
        # The sorted keys of the chunks seen so far, each one's row, and the rows of their terms.
        # Threads replace the three together.
        none = np.zeros(1, np.int32)
        self._seen = np.zeros(1, np.uint64), none, self._count([""])

    def transform(self, X: list[str] | pa.Array) -> TermMatrix:
        if isinstance(X, list) and len(X) == 1:
            counts = self._count_one(X[0])
        elif (encoded := encoded_if_many(X)) is None:
            counts = self._count(X)
        else:
            counts = self._count_many(encoded)
        return TermMatrix(self._weighting.weighted(counts), self._weighting.terms_)

    def _count(self, texts: list[str] | pa.Array) -> sp.csr_array:
        counted = self._counter.transform(self._tokenizer.transform(texts))
        return self._weighting.known_counts(counted)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(self._weighting.terms_.names())}

    def _count_one(self, text: str) -> sp.csr_array:
        found = map(self._columns.get, tokenize(text, self._tokenizer.tokens == "whitespace"))
        known = np.array([column for column in found if column is not None], np.int32)
        columns, times = np.unique(known, return_counts=True)
        ends = np.array([0, len(columns)], np.int32)
        return csr_of(times.astype(np.float32), columns, ends, len(self._columns))

    def _count_many(self, texts: pa.Array) -> sp.csr_array:
        chunks, (keys, rows, terms) = split_chunks(texts), self._seen
        order = chunks.keys.argsort()
        wanted = chunks.keys[order]
        places = keys.searchsorted(wanted)
        chunk_rows = np.empty(len(order), np.int32)
        chunk_rows[order] = rows.take(places, mode="clip")
        if len(new := np.flatnonzero(keys.take(places, mode="clip") != wanted)):
            chunk_rows[order[new]] = added = np.arange(len(keys), len(keys) + len(new))
            terms = sp.vstack([terms, self._count(chunks.spelled(order[new]))], format="csr")
            if len(keys) < _MOST_CHUNKS:
                keys = np.insert(keys, places[new], wanted[new])
                self._seen = keys, np.insert(rows, places[new], added), terms
        return sum_rows(terms[chunk_rows], chunks.ids, chunks.offsets)
