import numpy as np
import pytest
import scipy.sparse as sp

from indic_exp.features import loops

pytestmark = pytest.mark.parametrize("seed", range(5))


def drawn(seed):
    """A matrix, and for each of its rows a run of row numbers; some rows and runs are empty."""
    random = np.random.default_rng(seed)
    matrix = sp.random_array((12, 30), density=0.08, format="csr", dtype=np.float32, rng=random)
    offsets = np.append(0, random.integers(6, size=12).cumsum())
    return random, matrix, random.integers(12, size=offsets[-1], dtype=np.int32), offsets


def test_sums_of_rows_equal_numpys_and_hold_each_column_once(seed):
    _, matrix, ids, offsets = drawn(seed)
    expected = [matrix.toarray()[run].sum(axis=0) for run in np.split(ids, offsets[1:-1])]
    total = loops.sum_rows(matrix, ids, offsets[3:])
    np.testing.assert_allclose(total.toarray(), expected[3:], rtol=1e-6)
    assert total.nnz == np.count_nonzero(expected[3:])


def test_products_of_rows_equal_numpys(seed):
    _, matrix, ids, offsets = drawn(seed)
    expected = (matrix @ matrix.T).toarray()[np.arange(12).repeat(np.diff(offsets)), ids]
    found = loops.row_products(matrix, matrix, ids, offsets)
    np.testing.assert_allclose(found, expected, rtol=1e-6)


def test_moved_columns_equal_indexing(seed):
    random, matrix, _, _ = drawn(seed)
    rows, columns = random.permutation(12)[:7], random.permutation(30)[:20]
    targets = np.full(30, -1, np.int32)
    targets[columns] = np.arange(20)
    assert (loops.move_columns(matrix, targets, 20, rows) != matrix[rows][:, columns]).nnz == 0


@pytest.mark.parametrize("presence", [False, True])
def test_totals_equal_a_product_with_the_groups(seed, presence):
    random, matrix, _, _ = drawn(seed)
    rows, groups = random.permutation(12)[:9], random.permutation(9) % 3
    values = matrix.toarray()[rows]
    expected = (values > 0 if presence else values).T @ np.eye(3)[groups]
    found = loops.column_totals(matrix, groups, presence, rows)
    np.testing.assert_allclose(found, expected, rtol=1e-6)
