import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from experiments.benchmarks import weka
from experiments.benchmarks.c45_weka import CORPORA, split_features
from indic_exp.errors import ConfigError
from indic_exp.models.c45 import C45
from indic_exp.models.c45_tree import LEAF, Tree, leaves_of

needs_weka = pytest.mark.skipif(not weka.INSTALLED, reason="needs Java and Weka")

KINDS = {
    "binary": lambda values, present: present * (values > 0),
    "counts": lambda values, present: present * np.abs(values * 2).round(),
    "signed": lambda values, present: present * values,
    "dense": lambda values, present: values,
}


def noisy_problem(kind, documents=800, terms=30, categories=4, seed=0):
    rng = np.random.default_rng(seed)
    present = rng.random((documents, terms)) < rng.random(terms)
    X = KINDS[kind](rng.normal(size=(documents, terms)), present).astype(np.float32)
    scores = (X - X.mean(axis=0)) @ rng.normal(size=(terms, categories))
    y = (scores + rng.normal(size=scores.shape)).argmax(axis=1)
    return sparse.csr_array(X), y


def fitted_tree(model):
    return Tree(model.terms_, model.thresholds_, model.children_, model.counts_)


def assert_same_trees(first, second):
    for ours, theirs in zip(fitted_tree(first), fitted_tree(second), strict=True):
        np.testing.assert_array_equal(ours, theirs)


@needs_weka
@pytest.mark.parametrize(
    ("kind", "confidence", "min_leaf"),
    [("binary", 0.25, 2), ("counts", 0.05, 1), ("signed", 0.25, 2), ("dense", 0.5, 5)],
)
def test_builds_the_tree_that_j48_builds(kind, confidence, min_leaf):
    X, y = noisy_problem(kind)
    j48 = weka.run_j48(X[:600], y[:600], X[600:], "-C", str(confidence), "-M", str(min_leaf))
    model = C45(confidence, min_leaf).fit(X[:600], y[:600])
    assert len(model.terms_) > 50
    assert j48.has_same_tree(model)
    np.testing.assert_array_equal(model.predict(X[600:]), j48.predictions)


@needs_weka
@pytest.mark.parametrize("corpus", CORPORA)
def test_agrees_with_j48_on_real_text(real_data, corpus):
    features, _ = CORPORA[corpus]
    X, y, X_test, _ = split_features(real_data, corpus, features, documents=800, terms=300)
    j48 = weka.run_j48(X, y, X_test)
    assert len(set(j48.predictions)) > 3
    assert np.mean(C45().fit(X, y).predict(X_test) == j48.predictions) >= 0.97


def test_prints_tests_categories_and_errors():
    X = np.array([[3, 0]] * 6 + [[1, 0.5]] * 5 + [[1, 0]] * 4)
    y = ["క్రీడలు"] * 6 + ["సినిమా"] * 5 + ["వార్తలు"] * 3 + ["సినిమా"]
    assert C45().fit(X, y).tree_text(["బంతి", "పాట"]).splitlines() == [
        "బంతి <= 1",
        "|   పాట <= 0: వార్తలు (4.0/1.0)",
        "|   పాట > 0: సినిమా (5.0)",
        "బంతి > 1: క్రీడలు (6.0)",
        "",
        "Number of leaves: 3",
        "Size of the tree: 5",
    ]


def test_documents_without_terms_get_the_majority():
    model = C45().fit(sparse.csr_array((5, 2)), list("abbcb"))
    assert model.tree_text(["x", "y"]).startswith(": b (5.0/2.0)\n")
    np.testing.assert_allclose(model.decision_function(np.ones((1, 2))), [[0.2, 0.6, 0.2]])


@pytest.mark.parametrize("scale", [1e-4, 1e30, -1e30])
def test_a_value_at_the_threshold_goes_left_at_any_scale(scale):
    X, y = np.array([[1.0], [1.0], [2.0], [2.0]]) * scale, list("aabb")
    assert list(C45().fit(X, y).predict(X)) == y


@settings(max_examples=60)
@given(st.sampled_from(sorted(KINDS)), st.integers(30, 200), st.integers(1, 30), st.integers(0, 99))
def test_each_node_counts_the_documents_that_reach_it(kind, documents, min_leaf, seed):
    X, y = noisy_problem(kind, documents, terms=8, seed=seed)
    model = C45(min_leaf=min_leaf).fit(X, y)
    tree = fitted_tree(model)
    inner = tree.terms != LEAF
    reached = np.zeros_like(tree.counts)
    np.add.at(reached, (leaves_of(tree, X), model.classes_.searchsorted(y)), 1)
    reached[inner] = tree.counts[tree.children[inner]].sum(axis=1)
    np.testing.assert_array_equal(reached, tree.counts)
    assert tree.counts.sum(axis=1).min() >= min_leaf


def test_a_tree_may_be_deeper_than_the_recursion_limit():
    terms = sys.getrecursionlimit() + 200
    marked = sparse.eye_array(terms, format="csr")[np.arange(terms).repeat(2)]
    X = sparse.vstack([marked, sparse.csr_array((terms * 3, terms))], format="csr")
    # Many categories let a branch be as small as two documents.
    y = np.concatenate([1 + np.arange(terms).repeat(2) % 400, np.zeros(terms * 3, dtype=int)])
    model = C45().fit(X, y)
    assert "|   " * sys.getrecursionlimit() in model.tree_text(["term"] * terms)
    assert np.mean(model.predict(X) == y) > 0.95


def test_a_matrix_too_large_to_densify():
    y = np.arange(50_000) % 3
    X = sparse.csr_array((np.ones(len(y)), (np.arange(len(y)), y * 999_999)), (len(y), 2_000_000))
    np.testing.assert_array_equal(C45().fit(X, y).predict(X), y)


def test_unsorted_repeated_and_zero_entries_change_nothing():
    X, y = noisy_problem("signed")
    halves = np.tile(X.toarray()[:, ::-1] / 2, 2)
    indices = np.tile(np.arange(X.shape[1])[::-1], 2 * len(y))
    bounds = np.arange(len(y) + 1) * halves.shape[1]
    untidy = sparse.csr_array((halves.ravel(), indices, bounds), X.shape, copy=True)
    model = C45().fit(untidy, y)
    assert_same_trees(model, C45().fit(X, y))
    np.testing.assert_array_equal(model.predict(untidy), model.predict(X))


def test_threads_sharing_a_matrix_build_the_same_tree():
    X, y = noisy_problem("signed", documents=3000)
    before = X.toarray()
    with ThreadPoolExecutor(4) as pool:
        models = list(pool.map(lambda _: C45().fit(X, y), range(4)))
    alone = C45().fit(X, y)
    for model in models:
        assert_same_trees(model, alone)
    np.testing.assert_array_equal(X.toarray(), before)


@pytest.mark.parametrize(
    ("name", "value"),
    [("confidence", 0.75), ("min_leaf", 0)],
)
def test_refuses_senseless_parameters(name, value):
    with pytest.raises(ConfigError, match=name):
        C45(**{name: value}).fit(*noisy_problem("binary"))
