"""A short cut for models whose terms are whole words: from text straight to the model's columns.

The general steps spend most of their time on each batch's vocabulary, which is much the same in
every batch. Here what stands between two spaces is tokenized once, and then looked up.
"""

from itertools import islice, repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from sklearn.pipeline import Pipeline

from indic_exp.arrays import as_numpy, offsets_of
from indic_exp.corpus.readers.table import from_cells
from indic_exp.features.terms import TermMatrix, csr_of, ones_at
from indic_exp.text.tokenize import tokenize_each

# These hold what is remembered to about 100 MB.
_MOST_CHUNKS = 500_000
_LONGEST_CHUNK = 40
_COLUMN = np.dtype(np.int32)


def has_word_terms(pipeline: Pipeline) -> bool:
    counter = pipeline.named_steps.get("counts")
    return (
        counter is not None and counter.word_ngrams == 1 and not (counter.char_max or counter.stem)
    )


class WordLookup:
    """Stands in for the steps up to `weights`. Stop words need no step: they are not terms."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._weighting = pipeline["weights"]
        self._whitespace_only = pipeline["tokens"].tokens == "whitespace"
        #: The steps that follow this one.
        self.rest = pipeline.steps[list(pipeline.named_steps).index("weights") + 1 :]
        words = self._weighting.terms_.names()
        columns = np.arange(len(words), dtype=_COLUMN).view(f"V{_COLUMN.itemsize}").tolist()
        #: The columns of each chunk's known words, as bytes because those are quick to join.
        self._columns: dict[str, bytes] = dict(zip(words, columns, strict=True))
        self._room = len(words) + _MOST_CHUNKS

    def transform(self, X: list[str] | pa.Array) -> TermMatrix:
        terms = self._weighting.terms_
        if isinstance(X, list) and len(X) == 1:
            columns = np.frombuffer(b"".join(self._look_up(X[0].split())), _COLUMN)
            columns, times = np.unique(columns, return_counts=True)
            ends = np.array([0, len(columns)], _COLUMN)
            counts = csr_of(times.astype(np.float32), columns, ends, len(terms))
        else:
            split = pc.ascii_split_whitespace(from_cells(X) if isinstance(X, list) else X)
            chunks = split.flatten().dictionary_encode()
            found = self._look_up(chunks.dictionary.to_pylist())
            sizes = np.fromiter(map(len, found), np.int64, len(found)) // _COLUMN.itemsize
            counts = ones_at(
                as_numpy(chunks.indices, np.int32), as_numpy(split.offsets, np.int32), len(found)
            ) @ ones_at(np.frombuffer(b"".join(found), _COLUMN), offsets_of(sizes), len(terms))
        return TermMatrix(self._weighting.weighted(counts), terms)

    def _look_up(self, chunks: list[str]) -> list[bytes]:
        known = self._columns
        found: list = list(map(known.get, chunks))
        if new := [place for place, columns in enumerate(found) if columns is None]:
            words, counts = tokenize_each([chunks[place] for place in new], self._whitespace_only)
            columns = map(known.get, words, repeat(b""))
            for place, count in zip(new, counts, strict=True):
                found[place] = b"".join(islice(columns, count))
                if len(known) < self._room and len(chunks[place]) <= _LONGEST_CHUNK:
                    known[chunks[place]] = found[place]
        return found
