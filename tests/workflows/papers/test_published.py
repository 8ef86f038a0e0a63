"""The published figures agree with one another, but for the papers' known misprints."""

import numpy as np
import pytest

from indic_exp.workflows.papers.published import published


def first(name):
    return published("raghuveer_murthy", name)


def wrong_f(table):
    return {
        language: round(f, 2)
        for language, row in first(table).items()
        if abs((f := 2 * row["P"] * row["R"] / (row["P"] + row["R"])) - row["F"]) > 0.015
    }


def test_f_follows_from_precision_and_recall():
    assert wrong_f("table2") == {}
    misprints = {"assamese": 74.34, "kannada": 78.62, "malayalam": 79.60, "tamil": 76.94}
    assert wrong_f("table3") == misprints


def test_later_tables_repeat_the_earlier_ones():
    for language, row in first("table3").items():
        assert row["F before"] == first("table2")[language]["F"]
        assert row["F"] == first("table5")[language]["SVM"] == first("table6")[language]["SVM"]


def test_the_categories_add_up():
    rows = [*first("table1").items(), *first("table7").items()]
    sums = [(name, row["documents"], sum(row.values()) - row["documents"]) for name, row in rows]
    assert [each for each in sums if each[1] != each[2]] == [("kannada", 483, 481)]


@pytest.mark.parametrize(("system", "accuracy"), [("kNN", 93), ("C4.5", 97.33), ("NB", 97.67)])
def test_the_matrices_give_the_accuracies(system, accuracy):
    rows = published("swamy_hanumanthappa", f"confusion {system}").values()
    matrix = np.array([list(row.values()) for row in rows])
    assert matrix.sum(axis=1).tolist() == [100, 100, 100]
    assert round(matrix.trace() / 3, 2) == accuracy
    printed = published("swamy_hanumanthappa", "accuracy")[system]["accuracy"]
    assert printed == pytest.approx(accuracy, abs=0.011)
