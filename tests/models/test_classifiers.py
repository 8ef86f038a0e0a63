import numpy as np
import pytest
import scipy.sparse as sp
from sklearn import naive_bayes
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.utils.class_weight import compute_sample_weight
from sklearn.utils.estimator_checks import check_estimator

from indic_exp import make_pipeline
from indic_exp.errors import ConfigError
from indic_exp.models import gram, smo
from indic_exp.models.decisions import REJECTED, decide
from indic_exp.models.kernel_svm import PolySVM, RbfSVM
from indic_exp.models.knn import KNearest
from indic_exp.models.linear_svm import LinearSVM
from indic_exp.models.logistic import Logistic
from indic_exp.models.naive_bayes import BernoulliNB, MultinomialNB
from tests.support import documents


def vectors(categories=4):
    texts, labels = documents(240, categories)
    features = make_pipeline("features=tfidf")[:-1]
    train = features.fit_transform(texts[:180], labels[:180])
    return train.sorted_indices(), labels[:180], features.transform(texts[180:]).sorted_indices()


def assert_same_scores(ours, reference, categories=4, method="decision_function", atol=2e-3):
    train, labels, test = vectors(categories)
    balanced = getattr(ours, "class_weight", None) == "balanced"
    weights = {"sample_weight": compute_sample_weight("balanced", labels)} if balanced else {}
    reference.fit(train.astype(float), labels, **weights)
    expected = getattr(reference, method)(test.astype(float))
    np.testing.assert_allclose(ours.fit(train, labels).decision_function(test), expected, atol=atol)


@pytest.mark.parametrize("categories", [2, 4, 20])
@pytest.mark.parametrize("loss", ["hinge", "squared_hinge"])
@pytest.mark.parametrize("class_weight", ["none", "balanced"])
def test_linear_margins_equal_liblinears(categories, loss, class_weight):
    assert_same_scores(
        LinearSVM(C=0.7, loss=loss, class_weight=class_weight, tol=1e-4),
        LinearSVC(C=0.7, loss=loss, tol=1e-6, max_iter=10**5, dual=True),
        categories,
    )


@pytest.mark.parametrize("categories", [2, 4])
@pytest.mark.parametrize(
    ("ours", "reference"),
    [
        (RbfSVM(C=3, gamma=0.8), SVC(C=3, gamma=0.8)),
        (PolySVM(C=0.1, degree=3), SVC(C=0.1, kernel="poly", degree=3, gamma=1, coef0=1)),
    ],
)
def test_gram_margins_equal_one_against_rest_svc(ours, reference, categories, monkeypatch):
    monkeypatch.setattr(gram, "_MOST_PANELS", 1)
    assert_same_scores(ours, OneVsRestClassifier(reference), categories)


def test_balanced_kernel_svm_equals_svcs():
    reference = SVC(C=1, gamma=0.5)
    assert_same_scores(RbfSVM(C=1, gamma=0.5, class_weight="balanced"), reference, 2)


@pytest.mark.parametrize(
    ("ours", "reference", "atol"),
    [
        (MultinomialNB(0.1), naive_bayes.MultinomialNB(alpha=0.1), 1e-4),
        (BernoulliNB(0.1), naive_bayes.BernoulliNB(alpha=0.1), 1e-4),
    ],
)
def test_log_probabilities_equal_scikit_learns(ours, reference, atol):
    assert_same_scores(ours, reference, method="predict_log_proba", atol=atol)


@pytest.mark.parametrize("categories", [2, 4, 20])
@pytest.mark.parametrize(("C", "class_weight"), [(0.01, "none"), (5, "balanced"), (300, "none")])
def test_logistic_regression_finds_scikit_learns_optimum(categories, C, class_weight):
    train, labels, test = vectors(categories)
    ours = Logistic(C, class_weight, tol=1e-3).fit(train, labels)
    weights = compute_sample_weight(None if class_weight == "none" else class_weight, labels)
    # A column of ones is a regularized intercept. For two categories scikit-learn keeps only the
    # difference of their weights, whose penalty is twice ours.
    wide = [np.column_stack([X.toarray(), np.ones(X.shape[0])]) for X in (train, test)]
    reference = LogisticRegression(
        C=2 * C if categories == 2 else C, fit_intercept=False, solver="newton-cg", tol=1e-10
    ).fit(wide[0], labels, weights)
    np.testing.assert_allclose(ours.scores(test), reference.predict_log_proba(wide[1]), atol=0.01)


@pytest.mark.parametrize(("votes", "weights"), [("majority", None), ("weighted", lambda d: 1 - d)])
def test_knn_votes_equal_scikit_learns(votes, weights):
    reference = KNeighborsClassifier(7, weights=weights, metric="cosine")
    assert_same_scores(KNearest(7, votes), reference, method="predict_proba", atol=1e-4)


def test_knn_gives_no_vote_to_a_document_that_shares_no_term():
    knn = KNearest(3, "majority").fit(np.eye(3), ["near", "far", "far"])
    assert knn.predict([[1, 0, 0], [0, 0, 0]]).tolist() == ["near", "far"]


@pytest.mark.parametrize("columns", [0, 1, 64, 65, 180])
def test_dot_products_equal_the_plain_product(columns):
    train, _, test = vectors()
    expected = (test @ train[:columns].T).toarray()
    np.testing.assert_allclose(gram.dot_products(test, train[:columns], 7), expected[7:], atol=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_smo_finds_libsvms_solution_also_with_repeated_documents(seed):
    random = np.random.default_rng(seed)
    points = random.normal(size=(60, 8))[random.integers(60, size=90)]
    inside, weights = points[:, 0] + random.normal(size=90) > 0.5, random.uniform(0.2, 3, 90)
    C, gamma = 10 ** random.uniform(-2, 2), 10 ** random.uniform(-2, 0)
    kernel = rbf_kernel(points, gamma=gamma).astype(np.float32)
    coefficients, intercept = smo.solve(kernel, inside, C * weights)
    reference = SVC(C=C, kernel="precomputed").fit(kernel, inside, weights)
    expected = reference.decision_function(kernel)
    np.testing.assert_allclose(kernel @ coefficients + intercept, expected, atol=5e-3)


def test_decision_rules():
    scores = np.array([[0.9, -1, -1], [0.5, 0.45, -1], [-0.9, -0.2, -1]])
    assert decide(scores, "argmax", 0.1).tolist() == [0, 0, 1]
    assert decide(scores, "exactly_one", 0.1).tolist() == [0, REJECTED, REJECTED]
    assert decide(scores, "margin", 0.1).tolist() == [0, REJECTED, 1]


def test_a_rejected_document_gets_the_empty_label():
    train, labels, test = vectors()
    predicted = LinearSVM(decision="exactly_one").fit(train, labels).predict(test)
    assert set(predicted) == {"", *labels}


def test_a_kernel_past_the_memory_budget_names_what_works():
    with pytest.raises(ConfigError, match=r"room for 40,\d+\. Use model=svm_linear"):
        RbfSVM().fit(sp.eye_array(50_000, format="csr"), np.arange(50_000) % 2)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model",
    [LinearSVM(), RbfSVM(), PolySVM(), MultinomialNB(), BernoulliNB(), KNearest(), Logistic()],
    ids=repr,
)
def test_scikit_learns_checks_pass(model):
    not_applying = {"check_class_weight_classifiers": "class_weight takes no dictionary"}
    if isinstance(model, RbfSVM | PolySVM):
        not_applying["check_methods_subset_invariance"] = "it asks 1e-7 of float32 products"
    results = check_estimator(model, expected_failed_checks=not_applying, on_fail=None)
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}
