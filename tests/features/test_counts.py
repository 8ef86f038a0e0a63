from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from indic_exp import tokenize
from indic_exp.errors import DataError
from indic_exp.features import counts
from indic_exp.features.counts import TermCounter
from indic_exp.features.terms import CHARS
from indic_exp.features.words import StopWords, Tokenizer
from tests.support import documents


def count(texts, **options):
    """Each document's counts, by whether the term is of characters and by its name."""
    counted = TermCounter(**options).transform(Tokenizer().transform(texts))
    names = list(zip(counted.terms.blocks() == CHARS, counted.terms.names(), strict=True))
    return [{names[j]: row[j] for j in row.nonzero()[0]} for row in counted.matrix.toarray()]


@given(st.lists(st.text("కా్రమ aB1।\n", max_size=25), max_size=12), st.integers(1, 3))
def test_counts_equal_counting_term_by_term(texts, shortest):
    def terms(words):
        for size in (1, 2, 3):
            yield from (
                (False, " ".join(words[i : i + size])) for i in range(len(words) - size + 1)
            )
        for padded in (f" {word} " for word in words):
            for size in range(shortest, 5):
                pieces = (padded[i : i + size] for i in range(len(padded) - size + 1))
                yield from ((True, piece) for piece in pieces if piece != " ")

    expected = [Counter(terms(tokenize(text))) for text in texts]
    assert count(texts, word_ngrams=3, char_min=shortest, char_max=4) == expected


def test_character_ngrams_equal_scikit_learns_also_in_batches(monkeypatch):
    monkeypatch.setattr(counts, "_BATCH_WORDS", 100)
    texts, _ = documents()
    reference = CountVectorizer(analyzer="char_wb", ngram_range=(2, 3))
    expected = reference.fit_transform(texts).toarray()
    counted = TermCounter(0, 2, 3).transform(Tokenizer().transform(texts))
    order = [reference.vocabulary_[name] for name in counted.terms.names()]
    assert len(order) == expected.shape[1]
    assert np.array_equal(counted.matrix.toarray(), expected[:, order])


def test_syllable_ngrams_keep_conjuncts_and_vowel_signs_whole():
    (found,) = count(["క్రీడలు"], word_ngrams=0, char_min=1, char_max=2, char_unit="syllable")
    assert {name for _, name in found} == {"క్రీ", "డ", "లు", " క్రీ", "క్రీడ", "డలు", "లు "}


def test_stemming_joins_inflected_forms():
    assert list(count(["రైతులకు రైతులతో"], char_max=0, stem=True)[0].values()) == [2]


def test_stop_words_are_the_most_frequent_of_the_training_rows_alone():
    tokens = Tokenizer().transform(["a a a b b c", "z z z z z a"])
    stop = StopWords(2).fit(tokens.take(np.array([0])))
    left = stop.transform(tokens)
    assert [left.words[i] for i in left.ids] == ["c", *"zzzzz"]


def test_listed_stop_words_are_normalized_like_the_text():
    left = StopWords(["The", "२"]).fit_transform(Tokenizer().transform(["the 2 cats"]))
    assert [left.words[i] for i in left.ids] == ["cats"]


@pytest.mark.parametrize("texts", ["one text", ["fine", None], np.array([["a"], ["b"]])])
def test_what_is_not_a_list_of_strings_is_refused(texts):
    with pytest.raises(DataError):
        Tokenizer().transform(texts)


def test_arrow_and_pandas_columns_count_as_lists_do():
    expected = count(["a b", "", "b"])
    assert count(pa.chunked_array([["a b", None], ["b"]])) == expected
    assert count(pd.Series(["a b", "", "b"], dtype="str")) == expected
    with pytest.raises(DataError, match="Document 1"):
        count(pd.Series(["a b", None], dtype="str"))


def test_a_lone_surrogate_does_not_break_a_batch(monkeypatch):
    monkeypatch.setattr("indic_exp.text.tokens.MANY_BYTES", 0)
    assert count(["a\ud800 b"] * 20, char_max=0) == count(["a b"] * 20, char_max=0)
