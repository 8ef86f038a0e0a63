"""A linear model's score, shared out exactly among the words of a text."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from indic_exp.arrays import Array
from indic_exp.features.counts import TermCounter
from indic_exp.features.loops import move_columns
from indic_exp.features.terms import TermMatrix, Terms, with_data
from indic_exp.features.vectors import Normalizer
from indic_exp.models.base import LinearClassifier
from indic_exp.models.naive_bayes import BernoulliNB
from indic_exp.text.keys import distinct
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
    used, _, places = distinct(vectors.indices.astype(np.uint64))
    leads = model.weights_[vectors.indices, codes.repeat(np.diff(vectors.indptr))]
    leads = leads - model.weights_[used].mean(axis=1)[places]
    parts = with_data(vectors, values * leads)
    per_occurrence = sp.csr_array(parts.multiply(in_model_columns(counted).power(-1)))
    per_occurrence.sum_duplicates()

    documents = np.arange(len(tokens)).repeat(np.diff(tokens.offsets))
    shares = np.zeros(len(tokens.ids))
    for length, starts, held in _runs(steps["counts"], tokens):
        terms = in_model_columns(held)
        if terms.nnz:
            runs = np.arange(len(starts)).repeat(np.diff(terms.indptr))
            each = per_occurrence[documents[starts[runs]], terms.indices] * terms.data
            totals = np.bincount(runs, each, len(starts)) / length
            for place in range(length):
                shares[starts + place] += totals
    return sp.csr_array((shares, (documents, tokens.ids)), shape=(len(tokens), len(tokens.words)))


def _runs(counter: TermCounter, tokens: Tokens) -> Iterator[tuple[int, Array, TermMatrix]]:
    """For each length: where the runs of so many words start, and the terms that span each."""
    ids = np.arange(len(tokens.words) + 1)
    single = counter.transform(Tokens(tokens.words, tokens.keys, ids[:-1], ids))
    yield 1, np.arange(len(tokens.ids)), single.take(tokens.ids)
    room = tokens.offsets[1:].repeat(np.diff(tokens.offsets)) - np.arange(len(tokens.ids))
    for length in range(2, counter.word_ngrams + 1):
        starts = np.flatnonzero(room >= length)
        words = tokens.ids[starts[:, None] + np.arange(length)].ravel()
        runs = Tokens(tokens.words, tokens.keys, words, np.arange(len(starts) + 1) * length)
        held = clone(counter).set_params(word_ngrams=length, char_max=0).transform(runs)
        whole = np.where(_word_counts(held.terms) == length, np.arange(len(held.terms)), -1)
        yield length, starts, TermMatrix(move_columns(held.matrix, whole, len(whole)), held.terms)


def _word_counts(terms: Terms) -> Array:
    terms = terms.take(np.arange(len(terms)))
    spaces = np.append(0, (terms.points == ord(" ")).cumsum())
    return spaces[terms.ends] - spaces[terms.starts] + 1
