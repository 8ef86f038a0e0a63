import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize

from indic_exp import make_pipeline, tokenize
from indic_exp.errors import DataError
from indic_exp.features.terms import CHARS, PHRASES, WORDS
from tests.support import documents

TEXTS, LABELS = documents()


def vectors_and_counts(*overrides):
    pipeline = make_pipeline("features=tfidf", *overrides)[:-1]
    vectors = pipeline.fit_transform(TEXTS, LABELS).toarray()
    counter = CountVectorizer(analyzer=tokenize, vocabulary=pipeline["weights"].terms_.names())
    return vectors, counter.fit_transform(TEXTS).toarray()


def by_category(table):
    return np.array([table[np.array(LABELS) == label].sum(axis=0) for label in set(LABELS)])


@pytest.mark.parametrize("tf", ["binary", "raw", "log", "max"])
@pytest.mark.parametrize("weight", ["none", "idf", "icf", "idf_icf"])
def test_weights_follow_their_formulas(tf, weight):
    vectors, counts = vectors_and_counts(
        f"features.tf={tf}", f"features.weight={weight}", "features.norm=none"
    )
    local = {
        "binary": counts > 0,
        "raw": counts,
        "log": (counts > 0) + np.log(counts.clip(min=1)),
        "max": counts / counts.max(axis=1, keepdims=True),
    }
    overall = {
        "none": 1,
        "idf": np.log(len(counts) / (counts > 0).sum(axis=0)),
        "icf": np.log(1 + 4 / (by_category(counts) > 0).sum(axis=0)),
    }
    overall["idf_icf"] = TfidfTransformer().fit(counts).idf_ * overall["icf"] ** 0.75
    np.testing.assert_allclose(vectors, local[tf] * overall[weight], rtol=1e-5)


def test_category_weights_equal_the_papers_formula_with_its_idf():
    vectors, counts = vectors_and_counts("features=category_tfidf")
    tf = counts / counts.max(axis=1, keepdims=True)
    tfidf = by_category(tf) * np.log(len(counts) / (counts > 0).sum(axis=0))
    weights = (tfidf / np.linalg.norm(tfidf, axis=0)).max(axis=0)
    np.testing.assert_allclose(vectors, normalize(tf * weights), rtol=1e-4)


def test_each_block_gets_its_share_of_a_unit_vector():
    pipeline = make_pipeline(
        "features.word_ngrams=2", "features.word_weight=0.5", "features.phrase_weight=2"
    )[:-1]
    squares = pipeline.fit_transform(TEXTS, LABELS).toarray() ** 2
    blocks = pipeline["weights"].terms_.blocks()
    for block, share in ((CHARS, 1), (WORDS, 0.25), (PHRASES, 4)):
        np.testing.assert_allclose(squares[:, blocks == block].sum(axis=1), share / 5.25, rtol=1e-4)


def test_a_documents_vector_does_not_depend_on_its_company():
    pipeline = make_pipeline()[:-1].fit(TEXTS[:100], LABELS[:100])
    together = pipeline.transform(["", "unknown", *TEXTS[100:]]).toarray()
    assert not together[:2].any()
    assert np.array_equal(pipeline.transform([TEXTS[120]]).toarray()[0], together[22])


def test_max_terms_drops_the_rarest_and_splits_no_tie():
    _, every = vectors_and_counts()
    _, kept = vectors_and_counts("features.max_terms=100")
    frequency, least = (every > 0).sum(axis=0), (kept > 0).sum(axis=0).min()
    assert kept.shape[1] == (frequency >= least).sum() <= 100 < (frequency >= least - 1).sum()


def test_a_vocabulary_with_no_term_is_an_error():
    with pytest.raises(DataError, match="No term occurs in 500"):
        make_pipeline("features.min_df=500").fit(TEXTS, LABELS)


def test_lsi_at_full_rank_keeps_the_cosines():
    plain, _ = vectors_and_counts()
    latent, _ = vectors_and_counts("features.dimensions=1000")
    assert latent.shape[1] == len(TEXTS)
    np.testing.assert_allclose(latent @ latent.T, plain @ plain.T, atol=1e-3)
