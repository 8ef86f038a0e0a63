import subprocess
import sys
from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from indic_exp import limits
from indic_exp.corpus import download, load
from indic_exp.corpus.catalog import find_source
from indic_exp.corpus.load import load_corpus
from indic_exp.corpus.spec import CorpusSpec
from indic_exp.errors import ConfigError, DataError
from indic_exp.text.tokenize import tokenize
from indic_exp.text.tokens import tokenize_all

GROUPED = ("label", "text", "event")


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setattr(download, "_download", lambda url, *_: pytest.fail(f"needs {url}"))


def loaded(held_out=(), **keys):
    corpus = load_corpus(CorpusSpec(**keys), held_out)
    fresh = tokenize_all(corpus.texts)
    assert corpus.tokens.words == fresh.words
    assert np.array_equal(corpus.tokens.ids, fresh.ids)
    assert np.array_equal(corpus.tokens.offsets, fresh.offsets)
    assert len(set(corpus.ids)) == len(corpus) == len(corpus.groups) == len(corpus.units)
    return corpus


def kinds(corpus):
    return Counter(row["kind"] for row in corpus.audit.rows() if row["kind"] != "note")


@pytest.mark.parametrize("language", find_source("sample").languages)
def test_a_sample_is_clean_and_says_what_it_is(language):
    corpus = loaded(("test",), language=language)
    assert "model-written" in corpus.notice and "corpus.source=sib200" in corpus.notice
    assert len(corpus.rows("train")) == len(corpus) >= 60
    assert corpus.audit.summary() == []


def test_a_file_claims_no_language(write_csv, filler):
    corpus = loaded(path=write_csv("news.csv", filler))
    assert (corpus.name, corpus.language, corpus.source) == ("news", None, "file")
    assert corpus.notice is None
    assert corpus.texts.to_pylist() == [text for _, text in filler]


def test_loading_imports_nothing_heavy():
    code = (
        "import sys; from indic_exp.corpus.load import CorpusSpec, load_corpus;"
        "load_corpus(CorpusSpec('hindi', join=2)).fingerprint;"
        "print({'pandas', 'sklearn', 'scipy', 'pooch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_fingerprint_follows_the_data_and_not_the_path(write_csv, filler):
    def fingerprint(name, rows, **keys):
        return loaded(path=write_csv(name, rows, GROUPED), **keys).fingerprint

    rows = [(*row, f"s{i // 2}") for i, row in enumerate(filler)]
    label, text, event = rows[0]
    original = fingerprint("a.csv", rows, text_column="text")
    assert fingerprint("elsewhere/b.csv", rows, text_column="text") == original
    changed = {
        fingerprint("a.csv", [("b", text, event), *rows[1:]]),
        fingerprint("a.csv", [(label, text + "क", event), *rows[1:]]),
        fingerprint("a.csv", rows, group_column="event"),
    }
    assert len(changed | {original}) == 4


def test_labels_merge_into_their_commonest_spelling(write_csv, words):
    labels = ["sci  tech", "Sci Tech", "Sci Tech", "SCITECH", "ख़ेल", "\u0959ेल", "ख़ेल", "खेल"]
    corpus = loaded(path=write_csv("a.csv", [(label, words()) for label in labels]))
    assert Counter(corpus.labels) == {"Sci Tech": 4, "ख़ेल": 3, "खेल": 1}
    assert kinds(corpus)["merged_label"] == 3


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a", "A", "a"], "two or more categories"),
        ([f"id{i}" for i in range(8)], "look like ids.*corpus.label_column"),
        ([f"id{i % 40}" for i in range(50)], "look like ids"),
        ([f"id{i}" for i in range(3000)], "look like ids"),
        ([f"c{i}" for i in range(limits.CATEGORIES + 1)] * 3, "limit is 1,000"),
    ],
)
def test_useless_labels_are_refused_before_tokenizing(write_csv, monkeypatch, labels, message):
    monkeypatch.delattr(load, "tokenize_all")
    path = write_csv("a.csv", [(label, "कुछ खबर") for label in labels])
    with pytest.raises(DataError, match=message):
        load_corpus(CorpusSpec(path=path, label_column="label"))


def test_the_audit_accounts_for_every_oddity(write_csv, filler, words):
    rows = [
        *filler,
        ("a", ""),
        ("a", "?!"),
        ("a", filler[0][1] + "।"),
        ("a", filler[1][1]),
        ("a", filler[2][1] + " और"),
        ("a", "this is in English"),
        ("a", "IPL Final Live Score: खेल जारी"),
        ("a, b", words()),
        ("science/technology", words()),
    ]
    corpus = loaded(path=write_csv("a.csv", rows))
    assert kinds(corpus) == {
        "skipped": 2,
        "duplicate": 2,
        "conflict": 1,
        "near_copy": 1,
        "other_script": 1,
        "several_labels": 1,
        "tiny_category": 2,
    }
    assert len(corpus) == len(rows) - 2
    assert corpus.groups[12:15].tolist() == corpus.groups[:3].tolist()
    assert len(set(corpus.groups)) == len(set(corpus.units)) == len(corpus) - 3
    assert any(line.startswith("Rows skipped: 2 (") for line in corpus.audit.summary())


def test_a_stated_language_sets_the_script_to_expect(write_csv, filler):
    path = write_csv("a.csv", filler)
    assert kinds(loaded(path=path, language="tamil")) == {"other_script": len(filler)}
    with pytest.raises(ConfigError, match="Did you mean Tamil"):
        loaded(path=path, script="tamil")


def test_groups_chain_through_the_column_and_through_copies(write_csv, filler):
    rows = [(*row, event) for row, event in zip(filler, ["x", "x"] + [""] * 10, strict=True)]
    rows += [("b", filler[1][1], "y"), ("a", filler[2][1] + " और", "y")]
    keys = {"path": write_csv("a.csv", rows, GROUPED), "group_column": "event"}
    assert np.flatnonzero(loaded(**keys).groups == 0).tolist() == [0, 1, 2, 12, 13]
    assert np.flatnonzero(loaded(**keys, near_copies=False).groups == 0).tolist() == [0, 1, 12, 13]


def test_nothing_held_out_stays_in_training(write_csv, filler, words):
    train = [(*row, f"s{i}") for i, row in enumerate(filler)]
    test = [
        ("a", f"“{filler[0][1]}”", "t0"),
        ("B", words(), "s1"),
        ("a", filler[2][1] + " और", "t2"),
        ("c", words(), ""),
    ]
    keys = {
        "path": write_csv("train.csv", train, GROUPED),
        "test_path": write_csv("test.csv", test, GROUPED),
        "group_column": "event",
    }
    corpus = loaded(("test",), **keys)
    assert corpus.texts.to_pylist() == [row[1] for row in train[2:] + test]
    assert corpus.labels[corpus.rows("test")].tolist() == ["a", "b", "a", "c"]
    found = ("held_out_copy", "held_out_group", "held_out_near_copy", "unseen_category")
    assert kinds(corpus) == dict.fromkeys((*found, "merged_label"), 1)
    assert len(set(corpus.groups)) == len(corpus)

    unused = loaded(**keys)
    assert len(unused) == len(train)
    assert any("evaluation=holdout" in line for line in unused.audit.summary())


def test_the_training_file_given_as_the_test_file_is_refused(write_csv, filler):
    path = write_csv("a.csv", filler)
    with pytest.raises(DataError, match="equal to a held-out one: 12"):
        loaded(("test",), path=path, test_path=path)


def test_a_test_file_without_words_is_refused(write_csv, filler):
    test_path = write_csv("b.csv", [("a", "?!"), ("b", "...")])
    with pytest.raises(DataError, match="No test document"):
        loaded(("test",), path=write_csv("a.csv", filler), test_path=test_path)


def test_a_file_has_no_dev_split(write_csv, filler):
    with pytest.raises(ConfigError, match="no dev split"):
        loaded(path=write_csv("a.csv", filler), splits="dev")


def test_join_keeps_to_a_category_and_drops_a_short_rest(write_csv, words):
    rows = [(label, words(3)) for label in "ab" * 9 + "a"]
    a, b = ([text for label, text in rows if label == wanted] for wanted in "ab")
    corpus = loaded(path=write_csv("a.csv", rows), join=4)
    expected = [a[:4], b[:4], a[4:8], b[4:8], a[8:]]
    assert corpus.texts.to_pylist() == ["\n".join(pieces) for pieces in expected]
    assert corpus.labels.tolist() == list("ababa")
    assert kinds(corpus)["not_joined"] == 1


def test_join_hides_no_copy(write_csv, filler, words):
    repeated, held_out = filler[0], filler[1]
    corpus = loaded(
        ("test",),
        path=write_csv("train.csv", [*filler, repeated, ("a", words())]),
        test_path=write_csv("test.csv", [held_out, ("b", words())]),
        join=2,
    )
    lines = Counter("\n".join(corpus.texts.to_pylist()).split("\n"))
    assert lines[repeated[1]] == lines[held_out[1]] == 1


def test_the_cap_leaves_the_test_documents_alone(write_csv, filler, words):
    test_path = write_csv("test.csv", [(label, words()) for label in "aaab"])
    corpus = loaded(("test",), path=write_csv("a.csv", filler), test_path=test_path, per_category=2)
    assert "".join(corpus.labels) == "abab" + "aaab"
    assert kinds(corpus)["over_cap"] == 8


@pytest.mark.parametrize(
    ("held_out", "splits", "sizes"),
    [
        ((), None, {"train": 800}),
        (("dev",), None, {"train": 701, "dev": 99}),
        (("dev", "test"), None, {"train": 701, "dev": 99, "test": 204}),
        (("test",), ("train", "dev"), {"train": 800, "test": 204}),
        (("dev",), "test", {"train": 204, "dev": 99}),
        (("test",), "all", {"train": 1004}),
    ],
)
def test_splits_get_their_roles(real_data, held_out, splits, sizes):
    corpus = loaded(held_out, language="telugu", source="sib200", splits=splits)
    assert Counter(corpus.roles) == sizes


def test_sib200_units_pair_across_languages(real_data):
    hindi, urdu = (loaded(("test",), language=name, source="sib200") for name in ("hindi", "urdu"))
    assert hindi.units[hindi.rows("test")].tolist() == urdu.units[urdu.rows("test")].tolist()
    assert hindi.labels[hindi.rows("test")].tolist() == urdu.labels[urdu.rows("test")].tolist()


@pytest.mark.parametrize(("join", "each"), [(1, 1004), (10, 100)])
def test_translations_share_a_group(real_data, join, each):
    languages = ("hindi", "marathi", "tamil")
    corpus = loaded(languages=languages, source="sib200", splits="all", join=join)
    assert Counter(corpus.labels) == dict.fromkeys(languages, each)
    assert corpus.language is None
    for column in (corpus.groups, corpus.units):
        hindi, marathi, tamil = (column[corpus.labels == name].tolist() for name in languages)
        assert hindi == marathi == tamil
        assert len(set(hindi)) >= 0.99 * each


def test_l3cube_needs_only_the_splits_that_are_used(real_data):
    corpus = loaded(("test",), language="kannada", source="l3cube_headlines", splits=("dev",))
    texts = np.array(corpus.texts.to_pylist(), dtype=object)
    assert kinds(corpus)["held_out_copy"] > 100
    assert set(texts[corpus.rows("train")]).isdisjoint(texts[corpus.rows("test")])


ROWS = st.lists(
    st.tuples(
        st.sampled_from("ab"), st.text("कखग !", max_size=6), st.sampled_from(["", "", "x", "y"])
    ),
    min_size=3,
    max_size=30,
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(train=ROWS, test=ROWS, join=st.integers(1, 3))
def test_no_row_vanishes_and_no_text_crosses_a_split(write_csv, train, test, join):
    train += [("a", "घ च", ""), ("b", "छ ज", ""), ("a", "झ", ""), ("b", "ट", "")] * 2
    test += [("a", "ठ", ""), ("a", "ड", "")]
    paths = {
        "path": write_csv("a.csv", train, GROUPED),
        "test_path": write_csv("b.csv", test, GROUPED),
    }
    corpus = loaded(("test",), **paths, group_column="event", join=join)
    groups_of = defaultdict(set)
    for text, group in zip(corpus.texts.to_pylist(), corpus.groups, strict=True):
        for piece in text.split("\n"):
            groups_of[tuple(tokenize(piece))].add(group)
    assert {len(groups) for groups in groups_of.values()} == {1}
    assert set(corpus.groups[corpus.rows("train")]).isdisjoint(corpus.groups[corpus.rows("test")])
    pieces = sum(text.count("\n") + 1 for text in corpus.texts.to_pylist())
    gone = ("skipped", "held_out_copy", "held_out_group", "not_joined")
    assert pieces + sum(map(corpus.audit.count, gone)) == len(train) + len(test)
