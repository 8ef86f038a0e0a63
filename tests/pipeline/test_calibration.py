import numpy as np
import pytest
from scipy.special import softmax

from indic_exp.errors import ConfigError, ModelError
from indic_exp.models.decisions import decide
from indic_exp.pipeline.calibration import calibrate


def argmax(scores):
    return decide(scores, "argmax", 0)


def simulated(count, seed=0):
    """Log-odds, and categories drawn by them."""
    random = np.random.default_rng(seed)
    logits = 3 * random.normal(size=(count, 5))
    return logits, (logits + random.gumbel(size=logits.shape)).argmax(axis=1)


def all_right(count):
    truth = np.arange(count) % 2
    return np.eye(2)[truth] * np.linspace(1, 2, count)[:, None], truth


@pytest.mark.parametrize("scale", [0.001, 1, 1000])
def test_true_probabilities_are_recovered_at_any_scale(scale):
    logits, truth = simulated(10_000)
    found = calibrate(scale * logits, truth).probabilities(scale * logits)
    assert np.abs(found - softmax(logits, axis=1)).max(axis=1).mean() < 0.02
    np.testing.assert_allclose(found.sum(axis=1), 1)
    assert (found.argmax(axis=1) == logits.argmax(axis=1)).all()


def test_the_cut_off_holds_on_new_documents():
    calibration = calibrate(*simulated(10_000))
    cut = calibration.cut_off(0.9, argmax)
    scores, truth = simulated(10_000, seed=1)
    kept = calibration.probabilities(scores).max(axis=1) >= cut.probability
    assert (argmax(scores) == truth)[kept].mean() == pytest.approx(0.9, abs=0.015)
    assert kept.mean() == pytest.approx(cut.coverage, abs=0.02)


def test_expected_coverage_counts_what_the_decision_rule_rejects():
    scores, truth = simulated(2000)
    cut = calibrate(scores, truth).cut_off(0.5, lambda each: decide(each, "margin", 2))
    assert cut.probability == 0
    assert cut.coverage == (decide(scores, "margin", 2) >= 0).mean() < 0.9


def test_a_few_right_documents_prove_little():
    few, many = calibrate(*all_right(8)), calibrate(*all_right(800))
    usual = np.array([[1.5, 0]])
    assert few.probabilities(usual).max() < 0.95 < 0.99 < many.probabilities(usual).max()
    assert many.cut_off(0.95, argmax).coverage == 1
    with pytest.raises(ModelError, match=r"cannot reach a precision of 0\.95"):
        few.cut_off(0.95, argmax)


def test_repeated_folds_are_no_new_evidence():
    with pytest.raises(ModelError):
        calibrate(*all_right(800), documents=8).cut_off(0.95, argmax)


@pytest.mark.parametrize("spread", [0, 1])
def test_scores_that_say_nothing_give_chance(spread):
    scores, truth = spread * simulated(1000)[0], simulated(1000, seed=1)[1]
    calibration = calibrate(scores, truth)
    assert calibration.probabilities(scores).max(axis=1).mean() < 0.25
    with pytest.raises(ModelError):
        calibration.cut_off(0.9, argmax)


@pytest.mark.parametrize("precision", [0, 1, 95, float("nan")])
def test_a_precision_is_a_share(precision):
    with pytest.raises(ConfigError):
        calibrate(*all_right(8)).cut_off(precision, argmax)
