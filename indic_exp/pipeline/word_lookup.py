"""Short cuts for models whose terms are whole words: from text straight to the model's columns.

The general steps spend most of their time on each batch's vocabulary, which is much the same in
every batch. Here what stands between two spaces is tokenized once, and then looked up.
"""

from itertools import repeat

import numpy as np
import pyarrow as pa
import scipy.sparse as sp
from sklearn.pipeline import Pipeline

from indic_exp.arrays import offsets_of
from indic_exp.features.loops import sum_rows
from indic_exp.features.terms import TermMatrix, ones_at
from indic_exp.text.chunks import split_chunks
from indic_exp.text.tokenize import tokenize_each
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
        self._columns = {word: i for i, word in enumerate(self._weighting.terms_.names())}
        #: The steps that follow this one.
        self.rest = pipeline.steps[list(pipeline.named_steps).index("weights") + 1 :]
        # The sorted keys of the chunks seen so far, each one's row, and the rows of their terms.
        # Threads replace the three together.
        self._seen = np.zeros(1, np.uint64), np.zeros(1, np.int32), self._count([""])

    def transform(self, X: Texts) -> TermMatrix:
        encoded = encoded_if_many(X)
        counts = self._count(X) if encoded is None else self._count_many(encoded)
        return TermMatrix(self._weighting.weighted(counts), self._weighting.terms_)

    def _count(self, texts: Texts) -> sp.csr_array:
        words, lengths = tokenize_each(as_list(texts), self._whitespace_only)
        columns = np.fromiter(map(self._columns.get, words, repeat(-1)), np.int32, len(words))
        known = (columns >= 0).nonzero()[0]
        bounds = known.searchsorted(offsets_of(np.array(lengths, dtype=int)))
        counts = ones_at(columns[known], bounds, len(self._weighting.terms_))
        counts.sum_duplicates()
        return counts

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
