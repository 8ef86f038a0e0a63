import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from indic_exp.evaluation import significance
from indic_exp.evaluation.comparison import hold_contest
from indic_exp.evaluation.intervals import estimate
from indic_exp.evaluation.metrics import confusion_matrix, overall_scores
from indic_exp.evaluation.scored import METRICS, Scored
from indic_exp.evaluation.significance import corrected_t_test, holm, paired_bootstrap, paired_test


def scored(truth, predicted, units=None, fits=None):
    truth, size = np.asarray(truth), len(truth)
    units = pa.array([str(unit) for unit in (range(size) if units is None else units)])
    return Scored(
        truth,
        np.asarray(predicted),
        units,
        np.zeros(size, int) + (fits if fits is not None else 0),
        0.5,
    )


def marked(right, **more):
    """A system that is right where `right` says."""
    return scored(np.zeros(len(right), int), 1 - np.asarray(right, dtype=int), **more)


def guesses(random, truth, accuracy, categories=4):
    wrong = (truth + random.integers(1, categories, len(truth))) % categories
    return np.where(random.random(len(truth)) < accuracy, truth, wrong)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(significance, "_RESAMPLES", 500)


@pytest.mark.parametrize("metric", METRICS)
def test_a_score_is_the_one_that_runs_report(metric):
    random = np.random.default_rng(0)
    truth, predicted = random.integers(0, 5, 200), random.integers(-1, 6, 200)
    found = estimate([scored(truth, predicted, units=random.integers(0, 60, 200))], metric)
    assert found.value == pytest.approx(
        overall_scores(confusion_matrix(truth, predicted, 6))[metric]
    )
    assert found.low < found.value < found.high


@pytest.mark.parametrize(("right", "size"), [(0, 10), (16, 16), (47, 64), (150, 204)])
def test_independent_documents_get_scipys_wilson_interval(right, size):
    found = estimate([marked(np.arange(size) < right)], "accuracy")
    expected = stats.binomtest(right, size).proportion_ci(method="wilson")
    assert (found.low, found.high) == pytest.approx(expected)


def test_copies_repeats_and_translations_add_no_certainty():
    right = np.arange(50) < 35
    once = estimate([marked(right)], "accuracy")
    copied = estimate([marked(np.tile(right, 5), units=np.tile(np.arange(50), 5))], "accuracy")
    translated = estimate([marked(right), marked(right[::-1], units=range(49, -1, -1))], "accuracy")
    assert vars(copied) == pytest.approx(vars(once))
    assert vars(translated) == pytest.approx(vars(once))


def test_a_run_that_rejects_everything_knows_nothing_of_its_precision():
    assert vars(estimate([scored([0, 1], [-1, -1])], "precision")) == {
        "value": 0,
        "low": 0,
        "high": 1,
    }


def test_macro_f1_interval_holds_the_truth():
    random = np.random.default_rng(1)
    truth = random.choice(4, 200_000, p=[0.5, 0.25, 0.15, 0.1])
    predicted = guesses(random, truth, 0.75)
    true = f1_score(truth, predicted, average="macro")
    draws = random.integers(len(truth), size=(300, 200))
    found = [estimate([scored(truth[rows], predicted[rows])], "macro_f1") for rows in draws]
    assert 0.92 <= np.mean([each.low <= true <= each.high for each in found]) <= 0.985


@pytest.mark.parametrize("metric", ["accuracy", "macro_f1"])
def test_bootstrap_agrees_with_scipys(metric):
    random = np.random.default_rng(2)
    truth = random.integers(0, 4, 400)
    first, second = guesses(random, truth, 0.8), guesses(random, truth, 0.74)

    def lead(truth, first, second):
        scores = [overall_scores(confusion_matrix(truth, p, 4))[metric] for p in (first, second)]
        return scores[0] - scores[1]

    expected = stats.bootstrap(
        (truth, first, second), lead, paired=True, method="percentile", n_resamples=3000, rng=0
    )
    found = paired_bootstrap([scored(truth, first)], [scored(truth, second)], metric)
    assert found.mean == pytest.approx(lead(truth, first, second))
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval, abs=0.006)


def test_bootstrap_agrees_with_mcnemars_exact_test():
    first = np.repeat([1, 0, 1, 0], [60, 40, 300, 100])
    second = np.repeat([0, 1, 1, 0], [60, 40, 300, 100])
    found = paired_bootstrap([marked(first)], [marked(second)], "accuracy")
    assert found.p_value == pytest.approx(stats.binomtest(60, 100).pvalue, abs=0.015)


@pytest.mark.parametrize(("groups", "size"), [(6, 30), (40, 5), (200, 1)])
def test_equal_systems_are_called_different_one_time_in_twenty(quick, groups, size):
    """Each system has good and bad groups, which a test on documents would take for a lead."""
    random, units = np.random.default_rng(3), np.arange(groups).repeat(size)

    def system():
        return [marked(random.random(len(units)) < random.beta(2, 1, groups)[units], units=units)]

    found = [paired_test(system(), system(), "accuracy").p_value < 0.05 for _ in range(300)]
    assert 0.01 <= np.mean(found) <= 0.075


def test_cross_validated_learners_that_are_equal_are_seldom_called_different(quick):
    """Two nearest-mean classifiers, on different but equally telling features."""
    random, size = np.random.default_rng(4), 120
    truth, folds = np.arange(size) % 2, np.arange(size) % 3

    def learner():
        points, predicted = random.normal(0.4 * truth[:, None], size=(size, 10)), truth.copy()
        for fold in range(3):
            means = [points[(folds != fold) & (truth == code)].mean(axis=0) for code in (0, 1)]
            distances = [((points[folds == fold] - mean) ** 2).sum(axis=1) for mean in means]
            predicted[folds == fold] = np.argmin(distances, axis=0)
        return [scored(truth, predicted, fits=folds)]

    found = [paired_test(learner(), learner(), "accuracy").p_value < 0.05 for _ in range(300)]
    assert np.mean(found) <= 0.05


def test_a_real_lead_is_found_on_a_test_set_and_across_folds():
    random = np.random.default_rng(5)
    first, second = random.random(1000) < 0.8, random.random(1000) < 0.68
    folds = np.arange(1000) % 10
    assert paired_test([marked(first)], [marked(second)], "accuracy").p_value < 0.001
    found = paired_test([marked(first, fits=folds)], [marked(second, fits=folds)], "accuracy")
    by_fold = [first[folds == f].mean() - second[folds == f].mean() for f in range(10)]
    assert vars(found) == pytest.approx(vars(corrected_t_test(by_fold, 0.5)))


def test_without_its_correction_the_t_test_is_scipys():
    differences = np.random.default_rng(6).normal(0.02, 0.03, 10)
    plain, expected = corrected_t_test(differences, 0), stats.ttest_1samp(differences, 0)
    assert plain.p_value == pytest.approx(expected.pvalue)
    assert (plain.low, plain.high) == pytest.approx(expected.confidence_interval())
    corrected = 2 * stats.t.sf(abs(expected.statistic) / np.sqrt(1 + 10 / 9), 9)
    assert corrected_t_test(differences, 1 / 9).p_value == pytest.approx(corrected)


@pytest.mark.parametrize("fits", [None, np.arange(60) % 3])
def test_three_documents_prove_nothing_even_if_every_fold_has_one(fits):
    first, second = marked(np.ones(60), fits=fits), marked(np.arange(60) >= 3, fits=fits)
    assert paired_test([first], [second], "accuracy").p_value >= 0.25


def test_systems_that_agree_on_few_documents_may_still_differ():
    found = paired_test([marked(np.ones(16))], [marked(np.ones(16))], "accuracy")
    assert found.p_value == 1
    assert found.high == pytest.approx(stats.binomtest(0, 16).proportion_ci().high)


def test_the_same_lead_in_ten_translations_is_no_surer_than_in_one():
    random = np.random.default_rng(7)
    first, second = marked(random.random(204) < 0.75), marked(random.random(204) < 0.7)
    one = paired_test([first], [second], "accuracy")
    ten = paired_test([first] * 10, [second] * 10, "accuracy")
    assert vars(ten) == pytest.approx(vars(one), rel=0.15, abs=0.006)


def test_holm_matches_rs_p_adjust():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.5]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.5])
    assert holm([]) == []


def test_a_contest_of_equals_seldom_has_any_real_difference(quick):
    random = np.random.default_rng(8)
    contests = [
        hold_contest({n: [marked(random.random(200) < 0.7)] for n in "abcd"}, "accuracy")
        for _ in range(80)
    ]
    assert np.mean([any(pair.is_real for pair in each.pairs) for each in contests]) <= 0.09
