"""A linear model's score, shared out exactly among the words of a text."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp
from sklearn.pipeline import Pipeline

from indic_exp.arrays import Array
from indic_exp.features.counts import TermCounter, count_phrases
from indic_exp.features.loops import move_columns, row_products
from indic_exp.features.terms import TermMatrix, csr_of, with_data
from indic_exp.features.vectors import Normalizer
from indic_exp.models.base import LinearClassifier
from indic_exp.models.naive_bayes import BernoulliNB
from indic_exp.text.keys import FlatText
from indic_exp.text.tokens import Tokens


def is_linear_in_terms(pipeline: Pipeline) -> bool:
    return isinstance(pipeline[-1], LinearClassifier) and isinstance(pipeline[-2], Normalizer)


def word_shares(pipeline: Pipeline, tokens: Tokens, codes: Array) -> sp.csr_array:
    """Shape (documents, words): a row sums to its category's score less the mean score, the
    intercepts aside. A term's part goes equally to its occurrences, a phrase's to its words."""
    steps, model = pipeline.named_steps, pipeline[-1]
    if "stop_words" in steps:
        tokens = steps["stop_words"].transform(tokens)
    weighted = counted = steps["counts"].transform(tokens)
    for step in (steps[name] for name in ("weights", "selector") if name in steps):
        weighted = step.transform(weighted)
    vectors = steps["vectors"].transform(weighted)

    def in_model_columns(counts: TermMatrix) -> sp.csr_array:
        targets = steps["weights"].columns_of(counts.terms.keys)
        if "selector" in steps:
            targets = np.where(targets >= 0, steps["selector"].targets_[targets], -1)
        return move_columns(counts.matrix, targets, vectors.shape[1])

    values = vectors.data > 0 if isinstance(model, BernoulliNB) else vectors.data
    used = np.flatnonzero(np.bincount(vectors.indices))
    means = np.zeros(vectors.shape[1], np.float32)
    means[used] = model.weights_[used].mean(axis=1)
    own = model.weights_[vectors.indices, codes.repeat(np.diff(vectors.indptr))]
    parts = values * (own - means[vectors.indices])
    # The steps keep a row's entries in order, so the counts stand in the same places.
    per_occurrence = with_data(vectors, parts / in_model_columns(counted).data)

    shares = np.zeros(len(tokens.ids))
    for length, starts, held, rows in _runs(steps["counts"], tokens):
        bounds = starts.searchsorted(tokens.offsets)
        totals = row_products(per_occurrence, in_model_columns(held), rows, bounds) / length
        for place in range(length):
            shares[starts + place] += totals
    by_word = csr_of(shares, tokens.ids.copy(), tokens.offsets.astype(np.int32), len(tokens.words))
    by_word.sum_duplicates()
    return by_word


def _runs(counter: TermCounter, tokens: Tokens) -> Iterator[tuple[int, Array, TermMatrix, Array]]:
    """For each length: where the runs of so many words start, the terms that span such runs, and
    each run's row there."""
    ids = np.arange(len(tokens.words) + 1)
    single = counter.transform(Tokens(tokens.words, tokens.keys, ids[:-1].astype(np.int32), ids))
    yield 1, np.arange(len(tokens.ids)), single, tokens.ids
    room = tokens.offsets[1:].repeat(np.diff(tokens.offsets)) - np.arange(len(tokens.ids))
    tokens = counter.stemmed(tokens)
    flat = FlatText(tokens.words)
    for length in range(2, counter.word_ngrams + 1):
        starts = np.flatnonzero(room >= length)
        words = tokens.ids[starts[:, None] + np.arange(length)].ravel()
        runs = Tokens(tokens.words, tokens.keys, words, np.arange(len(starts) + 1) * length)
        held = count_phrases(runs, flat, length)
        yield length, starts, held, np.arange(len(starts), dtype=np.int32)
