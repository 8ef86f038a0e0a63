import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

from indic_exp.evaluation.metrics import confusion_matrix, overall_scores, yes_counts


@pytest.mark.parametrize(
    ("matrix", "percent"),
    [
        ([[87, 2, 11], [2, 96, 2], [4, 0, 96]], 93.00),
        ([[99, 1, 0], [1, 97, 2], [4, 0, 96]], 97.33),
        ([[100, 0, 0], [2, 98, 0], [5, 0, 95]], 97.67),
    ],
)
def test_the_second_papers_matrices_give_its_accuracies(matrix, percent):
    scores = overall_scores(np.pad(matrix, ((0, 0), (0, 1))))
    for name in ("accuracy", "precision", "recall", "f_measure"):
        assert round(100 * scores[name], 2) == percent


def test_rejection_parts_precision_from_recall():
    truth, predicted = np.array([0, 0, 1, 1, 1]), np.array([0, -1, 1, 1, 0])
    scores = overall_scores(confusion_matrix(truth, predicted, 2))
    found = [scores[name] for name in ("precision", "recall", "coverage", "f_measure")]
    assert found == pytest.approx([3 / 4, 3 / 5, 4 / 5, 2 / 3])


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(-1, 4)), min_size=1, max_size=40))
def test_macro_scores_equal_scikit_learns(pairs):
    truth, predicted = np.array(pairs).T
    scores = overall_scores(confusion_matrix(truth, predicted, 6))
    labels = sorted({*truth, *predicted} - {-1})
    expected = precision_recall_fscore_support(
        truth, predicted, labels=labels, average="macro", zero_division=0
    )
    found = [scores[name] for name in ("macro_precision", "macro_recall", "macro_f1")]
    assert found == pytest.approx(expected[:3])


def test_how_often_two_svms_say_yes():
    scores = np.array([[1, 1, -1], [1, 1, -1], [-1, -1, -1], [1, -1, -1]])
    found = yes_counts(scores, np.array([0, 2, 0, 0]))
    assert found == {"none_say_yes": 0.25, "two_say_yes": 0.5, "right_among_two": 0.5}
