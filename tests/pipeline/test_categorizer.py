from unittest.mock import patch

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import settings as budget
from hypothesis import strategies as st

from indic_exp.errors import ConfigError, DataError
from indic_exp.pipeline import categorizer, word_lookup
from indic_exp.pipeline.word_lookup import WordLookup
from indic_exp.text import tokens as tokenizing
from tests.trained import LABELS, NEW_LABELS, NEW_TEXTS, TEXTS, trained

WORDS = "features=tfidf"


@pytest.mark.parametrize(
    "overrides",
    [
        (),
        (WORDS,),
        (WORDS, "features.stop_words=10", "features.tf=max", "selector=mi"),
        (WORDS, "model.decision=exactly_one"),
        ("features=lsi",),
    ],
)
def test_one_text_and_batches_give_the_pipelines_labels(overrides, monkeypatch):
    monkeypatch.setattr(categorizer, "BATCH_BYTES", 10_000)
    model = trained(*overrides)
    expected = model.pipeline.predict(NEW_TEXTS).tolist()
    assert model.predict(NEW_TEXTS).tolist() == expected
    assert model.label(NEW_TEXTS)["predicted"].to_pylist() == expected
    alone = [model.predict_proba([text])[0] for text in NEW_TEXTS[:30]]
    np.testing.assert_allclose(alone, model.predict_proba(NEW_TEXTS)[:30], atol=1e-5)


PIECES = [*TEXTS[0].split(), *" \n\t\xa0\x1c\u2003,।\u200c\u200b\ufeffా్"]


@budget(max_examples=60)
@given(
    st.lists(st.lists(st.sampled_from(PIECES)).map("".join), min_size=1, max_size=3),
    st.sampled_from(["words", "whitespace"]),
)
def test_looking_words_up_equals_counting_them(texts, tokens):
    pipeline = trained(WORDS, f"features.tokens={tokens}").pipeline
    lookup, expected = WordLookup(pipeline), pipeline[:3].transform(texts).matrix
    for fewest_bytes in (2**22, 0, 0):
        with patch.object(tokenizing, "MANY_BYTES", fewest_bytes):
            assert (lookup.transform(texts).matrix != expected).nnz == 0


def test_the_lookup_remembers_only_so_much(monkeypatch):
    monkeypatch.setattr(tokenizing, "MANY_BYTES", 0)
    pipeline = trained(WORDS).pipeline
    lookup, sizes = WordLookup(pipeline), []
    known = len(pipeline["weights"].terms_)
    monkeypatch.setattr(word_lookup, "_MOST_CHUNKS", known + 60)
    for texts in ([text.replace(" ", ", ") for text in part] for part in (TEXTS[:2], TEXTS[1:19])):
        assert (lookup.transform(texts).matrix != pipeline[:3].transform(texts).matrix).nnz == 0
        sizes.append(len(lookup._seen))
    assert sizes == [1, 0]


@pytest.mark.parametrize("overrides", [(), (WORDS,), ("features=lsi",), ("model=knn",)])
def test_no_known_term_gives_no_label(overrides):
    model, texts = trained(*overrides), ["", "unknown words", " ?! ", NEW_TEXTS[0]]
    assert [bool(label) for label in model.predict(texts)] == [False, False, False, True]
    assert model.label(texts)["score"].null_count == 3
    shares = [LABELS[200:].count(name) / 200 for name in model.classes_]
    np.testing.assert_allclose(model.predict_proba([""])[0], shares)


@pytest.mark.parametrize("container", [tuple, iter, np.array, pd.Series, pa.array])
def test_any_sequence_of_strings_will_do(container):
    model = trained(WORDS)
    assert list(model.predict(container(NEW_TEXTS))) == list(model.predict(NEW_TEXTS))


def test_no_texts_and_what_is_no_text():
    model = trained()
    assert model.predict([]).shape == (0,)
    assert model.predict_proba([]).shape == (0, 4)
    assert model.predict(pa.array([None, ""])).tolist() == ["", ""]
    for wrong in ("one string", ["text", None]):
        with pytest.raises(DataError):
            model.predict(wrong)


def test_min_precision_withholds_the_unsure_labels():
    model = trained(WORDS)
    plain, strict = model.predict(NEW_TEXTS), model.predict(NEW_TEXTS, min_precision=0.95)
    kept, confidence = strict != "", model.predict_proba(NEW_TEXTS).max(axis=1)
    # Some 125 labels measure a precision to about two points.
    assert (strict == NEW_LABELS)[kept].mean() == pytest.approx(0.95, abs=0.04)
    assert (plain == NEW_LABELS).mean() < 0.9
    assert confidence[kept].min() > confidence[~kept].max()


def test_the_tree_is_printed_with_its_terms():
    model = trained(WORDS, "selector=mi", "model=c45")
    root = model.pipeline["selector"].terms_.names()[model.pipeline[-1].terms_[0]]
    assert model.tree_text().startswith(f'"{root}" <= ')
    with pytest.raises(ConfigError, match="c45"):
        trained().tree_text()
