import pytest

from indic_exp.corpus.readers import decoding
from indic_exp.corpus.readers.unlabelled import open_documents
from indic_exp.errors import ConfigError, DataError


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_encodings_need_no_option(rows, write, as_csv, pairs, monkeypatch, encoding):
    monkeypatch.setattr(decoding, "CHUNK_BYTES", 37)
    assert pairs(write("a.csv", as_csv([("text", "label"), *rows]).encode(encoding))) == rows


def test_other_bytes_are_never_guessed(write, pairs):
    path = write("a.csv", "text,label\ncafé noir,x\n".encode("cp1252"))
    with pytest.raises(DataError, match=r"a\.csv.*0xE9 at offset 14.*corpus\.encoding"):
        pairs(path)
    with pytest.raises(DataError, match="--encoding"):
        open_documents(path)
    assert pairs(path, encoding="Windows-1252") == [("café noir", "x")]


def test_unmarked_utf16_that_is_also_valid_utf8_is_refused(write, pairs):
    path = write("a.csv", "కలం మరియు పలక,x\n".encode("utf-16-le"))
    with pytest.raises(DataError, match=r"corpus\.encoding"):
        pairs(path)
    assert pairs(path, encoding="utf-16-le") == [("కలం మరియు పలక", "x")]


@pytest.mark.parametrize("encoding", ["utf-9", "base64"])
def test_an_unknown_encoding(write, pairs, encoding):
    with pytest.raises(ConfigError, match=f"no encoding {encoding}"):
        pairs(write("a.csv", "text,label\na,b\n"), encoding=encoding)


@pytest.mark.parametrize(
    ("encoding", "script", "data", "text"),
    [
        ("iscii", "Telugu", b"\xb3\xcc\xd1", "కమల"),
        ("ISCII", "Devanagari", b"\xb3\xcc\xd1", "कमल"),
        ("pc_iscii", "Kannada", b"\x92\xab\xe1", "ಕಮಲ"),
    ],
)
def test_iscii_in_tables_and_folders(write, pairs, encoding, script, data, text):
    options = {"encoding": encoding, "script": script}
    assert pairs(write("a.csv", b"text,label\n" + data + b",x\n"), **options) == [(text, "x")]
    write("news/x/1.isc", data)
    write("news/y/2.isc", data)
    assert pairs("news", **options) == [(text, "x"), (text, "y")]


@pytest.mark.parametrize("encoding", [None, "iscii"])
def test_a_late_bad_byte_has_its_offset_in_the_file(write, pairs, encoding):
    good = b"some words\n" * 30_000
    write("news/x/1.txt", "fine")
    write("news/y/2.txt", good + b"\xff")
    with pytest.raises(DataError, match=rf"y.2\.txt.*0xFF at offset {len(good)} "):
        pairs("news", encoding=encoding, script="Telugu")
