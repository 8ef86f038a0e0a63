import json
import random
import re
import sys
import unicodedata
from pathlib import Path
from unittest.mock import patch

import pyarrow as pa
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from indic_exp.text.do_not_emit import PREFERRED
from indic_exp.text.normalize import normalize
from indic_exp.text.tokenize import tokenize, tokenize_each
from indic_exp.text.tokens import tokenize_all

LINES = Path(__file__).with_name("text_cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]

# Characters that act on their neighbours, in families so that they often meet.
FAMILIES = [
    "अआखनरइ\u0929\u0959ाेॅ\u093c\u094d\u0951\u0953१।",
    "অতযড\u09dfাে\u09d7\u09bc\u09cd৷২",
    "എഒനൊൗ\u0d4d",
    "ಒಕೋೌ್",
    "ஸரீ்ஔ",
    "અાૅે",
    "اىٔٓ\u064e\u0651ـﻻ۴",
    "aAJßİǰΣα\u0301\u030c\u0323\u0345\u0307=\u0338",
    "\u1100\u1161\u11a8가\u0f71\u0f72\u0f73\u0f77\U00011005\U00011038ᱚꯀ😀",
]
ANYWHERE = "\u200c\u200d\u200d\u200b\xad\ufe0f \n\t\r\xa0\x1f\x00,"
texts = st.sampled_from(FAMILIES).flatmap(lambda f: st.text(f + ANYWHERE, max_size=20)) | st.text()


def awkward_words(count):
    rng = random.Random(0)
    return [
        "".join(rng.choices(rng.choice(FAMILIES) * 3 + ANYWHERE, k=rng.randint(1, 7)))
        for _ in range(count)
    ]


@pytest.mark.parametrize("case", CASES, ids=[f"{case['kind']}-{case['lang']}" for case in CASES])
def test_case(case):
    if "text" in case:
        assert tokenize(case["text"]) == case["tokens"]
    else:
        same = tokenize(case["a"]) == tokenize(case["b"])
        assert same == (case["relation"] == "same_tokens")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("IPL-2024లో Kohli's STRAßE ﬁnal", ["ipl", "2024లో", "kohli", "s", "strasse", "final"]),
        ("स\xadम\u2060ा\u200bचा\ufeffर \u200fخبر\u202c", ["समाचार", "خبر"]),
        ("❤\ufe0fजीत👨\u200d👩\u200d👧 1\ufe0f\u20e3", ["जीत", "1"]),
        ("جیت۔ ہار، کیوں؟ ۱۲٣", ["جیت", "ہار", "کیوں", "123"]),
        ("ﭘﺎﻛ پاـــک ا\u0653ج", ["پاك", "پاک", "آج"]),
        ("ᱥᱟᱱᱛᱟᱲᱤ᱾ᱯᱟᱹᱨᱥᱤ ᱑᱒", ["ᱥᱟᱱᱛᱟᱲᱤ", "ᱯᱟᱹᱨᱥᱤ", "12"]),
        ("ꯃꯤꯇꯩ꯫ꯂꯣꯟ ꯱꯲", ["ꯃꯤꯇꯩ", "ꯂꯣꯟ", "12"]),
        ("ল\u09c7\u200c\u09beক", ["ল\u09cbক"]),
        ("अ\u200d\u093e\u0947र", ["ओर"]),
        ("ख\u094d\u093eग\u094d\u200d\u093e \u095b\u094d\u093e", ["खग", "ज\u093c"]),
        ("क\u094dष\u094d\u093e क\u094d\u093e", ["क्ष", "क\u094d\u093e"]),
        ("a\ud800b", ["a", "b"]),
        ("", []),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tokens


def test_whitespace_tokens_keep_punctuation_and_are_normalized():
    tokens = tokenize("আহিল৷ U.S.,\xa0১২% a\ud800", whitespace_only=True)
    assert tokens == ["আহিল।", "u.s.,", "12%", "a\ufffd"]


def test_every_discouraged_sequence_becomes_the_preferred_one():
    for typed, preferred in PREFERRED.items():
        expected = unicodedata.normalize("NFC", preferred)
        assert normalize(typed) == expected
        assert normalize(f"{typed} " * 1000) == f"{expected} " * 1000


def test_every_decimal_digit_becomes_ascii():
    digits = [char for char in map(chr, range(sys.maxunicode + 1)) if char.isdecimal()]
    assert normalize("".join(digits)) == "".join(str(unicodedata.digit(char)) for char in digits)


def test_canonically_equivalent_characters_are_normalized_alike():
    composed = [char for char in map(chr, range(0x20000)) if unicodedata.decomposition(char)]
    text = " ".join(composed)
    assert normalize(unicodedata.normalize("NFD", text)) == normalize(text)


def test_normalized_text_is_in_nfc_and_stays_as_it_is():
    for word in awkward_words(10_000):
        plain = normalize(word)
        assert unicodedata.is_normalized("NFC", plain)
        assert normalize(plain) == plain


def test_a_long_text_is_normalized_like_its_words():
    words = awkward_words(20_000)
    assert normalize(" ".join(words)) == " ".join(map(normalize, words))


def test_long_runs_are_handled():
    run = 100_000
    assert normalize("क" + "\u094d\u093c" * run) == "क" + "\u093c" * run + "\u094d" * run
    assert normalize("\u0f73" * run) == "\u0f71" * run + "\u0f72" * run
    assert normalize("ख" + "\u094d\u200c\u093e" * run) == "ख"
    assert tokenize("కా" * run) == ["కా" * run]


@given(texts)
def test_tokens_are_the_runs_of_the_normalized_text(text):
    assert tokenize(text) == regex.findall(r"[\p{L}\p{M}\p{Nd}]+", normalize(text))
    assert tokenize(text, whitespace_only=True) == normalize(text).split()


@given(texts, st.booleans())
def test_a_text_is_tokenized_like_its_chunks(text, whitespace_only):
    chunks = re.split(r"[ \t-\r]", text)
    assert tokenize_each(chunks, whitespace_only)[0] == tokenize(text, whitespace_only)


@pytest.mark.parametrize("whitespace_only", [False, True])
@pytest.mark.parametrize("count", [0, 1, 2, 9000])
def test_tokenize_each_equals_tokenize(count, whitespace_only):
    words = awkward_words(count)
    each = [tokenize(word, whitespace_only) for word in words]
    flat = [token for tokens in each for token in tokens]
    assert tokenize_each(words, whitespace_only) == (flat, list(map(len, each)))


def documents_of(tokens):
    bounds = zip(tokens.offsets[:-1], tokens.offsets[1:], strict=True)
    return [[tokens.words[i] for i in tokens.ids[start:end]] for start, end in bounds]


@pytest.mark.parametrize("many_bytes", [2**20, 0], ids=["directly", "by chunks"])
@given(st.lists(texts, max_size=9), st.booleans(), st.booleans())
def test_tokenize_all_equals_tokenize(many_bytes, documents, whitespace_only, as_arrow):
    given_as = pa.array(["cut off", *documents], pa.string())[1:] if as_arrow else documents
    with patch("indic_exp.text.tokens.MANY_BYTES", many_bytes):
        tokens = tokenize_all(given_as, whitespace_only)
    assert documents_of(tokens) == [tokenize(text, whitespace_only) for text in documents]


@pytest.mark.parametrize("language", ["asm_Beng", "mal_Mlym", "kan_Knda", "kas_Arab", "sat_Olck"])
def test_tokenize_all_equals_tokenize_on_real_text(language, sib200_sentences):
    sentences = sib200_sentences(language)
    assert documents_of(tokenize_all(sentences)) == [tokenize(text) for text in sentences]
