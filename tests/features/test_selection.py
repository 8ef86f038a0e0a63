import numpy as np
import pytest
import scipy.sparse as sp
from scipy.stats import chi2_contingency
from sklearn.metrics import mutual_info_score

from indic_exp import make_pipeline
from indic_exp.errors import DataError
from indic_exp.features.selection import ChiSquare, MutualInformation
from indic_exp.features.statistics import TermStatistics
from tests.support import documents

RANDOM = np.random.default_rng(0)
COUNTS = RANDOM.poisson(RANDOM.random(15), (60, 15)) + np.eye(60, 15, dtype=int)
Y = RANDOM.integers(3, size=60)
STATISTICS = TermStatistics(sp.csr_array(COUNTS.astype(np.float32)), Y)
TEXTS, LABELS = documents()


def for_each_pair(score):
    return [[score(term, category) for category in range(3)] for term in range(15)]


def test_mi_equals_mutual_info_score():
    expected = for_each_pair(lambda t, c: mutual_info_score(COUNTS[:, t] > 0, c == Y))
    np.testing.assert_allclose(MutualInformation().scores(STATISTICS), expected, atol=1e-12)


def test_mi_by_tokens_equals_mutual_info_score_of_the_token_stream():
    rows, terms = np.indices(COUNTS.shape).reshape(2, -1).repeat(COUNTS.ravel(), axis=1)
    expected = for_each_pair(lambda t, c: mutual_info_score(terms == t, Y[rows] == c))
    scores = MutualInformation(count="tokens").scores(STATISTICS)
    np.testing.assert_allclose(scores, expected, atol=1e-12)


def test_chi_square_equals_scipys():
    def expected(term, category):
        table = np.bincount(2 * (COUNTS[:, term] > 0) + (category == Y), minlength=4).reshape(2, 2)
        return chi2_contingency(table, correction=False).statistic

    np.testing.assert_allclose(ChiSquare().scores(STATISTICS), for_each_pair(expected), atol=1e-9)


def fitted(cut_off):
    return make_pipeline("features=tfidf", "selector=mi", cut_off).fit(TEXTS, LABELS)


@pytest.mark.parametrize("keep", [0.01, 0.2, 1.0])
def test_a_share_comes_to_a_threshold_that_keeps_the_same_terms(keep):
    by_share = fitted(f"selector.keep={keep}")
    kept = by_share["selector"].terms_.names()
    assert keep <= len(kept) / len(by_share["weights"].terms_) < keep + 0.05
    by_threshold = fitted(f"selector.threshold={by_share['selector'].threshold_!r}")
    assert by_threshold["selector"].terms_.names() == kept


def test_top_k_keeps_the_best_of_each_category():
    selector = MutualInformation(top_k=2)
    kept = selector.ranking(STATISTICS).columns[: selector.choose(STATISTICS)]
    assert set(kept) == set(np.argsort(-selector.scores(STATISTICS), axis=0)[:2].ravel())


def test_a_threshold_that_keeps_nothing_says_what_the_best_term_scores():
    with pytest.raises(DataError, match=r"keeps no term: the best scores 0\.\d"):
        fitted("selector.threshold=5")
