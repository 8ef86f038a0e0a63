import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from indic_exp.errors import DataError
from indic_exp.evaluation.splits import cross_validation, stratified_quarter

DOCUMENTS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 25)), min_size=5, max_size=60)


@given(DOCUMENTS.filter(lambda d: len({group for _, group in d}) >= 5), st.integers(2, 5))
def test_folds_cover_each_document_once_and_split_no_group(documents, folds):
    codes, groups = np.array(documents).T
    splits = cross_validation(np.arange(len(codes)), codes, groups, folds, seed=0)
    assert sorted(np.concatenate([split.test for split in splits])) == list(range(len(codes)))
    for split in splits:
        assert 0 < len(split.test) == len(codes) - len(split.train)
        assert not set(groups[split.train]) & set(groups[split.test])


@given(st.lists(st.integers(0, 5), min_size=7, max_size=80), st.integers(2, 7))
def test_single_documents_are_dealt_evenly(codes, folds):
    codes, rows = np.array(codes), np.arange(len(codes))
    splits = cross_validation(rows, codes, rows, folds, seed=1)
    table = np.array([np.bincount(codes[split.test], minlength=6) for split in splits])
    assert np.ptp(table, axis=0).max() <= 1
    assert np.ptp(table.sum(axis=1)) <= 1


def test_seeds_and_repeats_deal_anew():
    rows = np.arange(60)
    first, again, other = (cross_validation(rows, rows % 3, rows, 3, s, 2) for s in (0, 0, 1))
    assert np.array_equal(first[0].test, again[0].test)
    assert not np.array_equal(first[0].test, other[0].test)
    assert not np.array_equal(first[0].test, first[3].test)


@pytest.mark.parametrize("seed", range(8))
def test_a_quarter_never_takes_a_categorys_only_document(seed):
    codes = np.array([0] * 40 + [1] * 20 + [2, 3, 4, 5])
    split = stratified_quarter(np.arange(64), codes, np.arange(64), seed)
    assert np.bincount(codes[split.test]).tolist() == [10, 5]


def test_too_few_groups_is_an_error():
    with pytest.raises(DataError, match="3 folds need 3 documents"):
        cross_validation(np.arange(4), np.arange(4) % 2, np.arange(4) % 2, 3, seed=0)
