import numpy as np
import pytest

from indic_exp.corpus.statistics import Vocabulary, vocabulary_growth
from indic_exp.text.tokens import tokenize_all


def drawn(exponent):
    chances = np.arange(1, 50_001) ** -exponent
    words = np.random.default_rng(0).choice(50_000, (1000, 100), p=chances / chances.sum())
    return tokenize_all([" ".join(f"w{word}" for word in row) for row in words.tolist()])


@pytest.mark.parametrize("exponent", [0.8, 1.0, 1.4])
def test_the_zipf_exponent_of_words_drawn_by_that_law(exponent):
    assert Vocabulary.of(drawn(exponent)).zipf_exponent == pytest.approx(exponent, abs=0.05)


def test_growth_follows_from_a_steep_zipf_law():
    # Heaps' exponent is the inverse of Zipf's, where that is well above 1.
    assert vocabulary_growth(drawn(1.6), 0).exponent == pytest.approx(1 / 1.6, abs=0.05)


def test_growth_counts_the_distinct_words_read_so_far():
    words = [f"w{n}" for n in np.random.default_rng(1).integers(80, size=300)]
    growth = vocabulary_growth(tokenize_all([" ".join(words)]), 0)
    assert growth.x[-1] == 300
    assert growth.y.tolist() == [len(set(words[:read])) for read in growth.x]


def test_too_few_words_give_no_exponent():
    tokens = tokenize_all(["a b", "a"])
    assert Vocabulary.of(tokens).zipf_exponent is None
    assert vocabulary_growth(tokens, 0).exponent is None
