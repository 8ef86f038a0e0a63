import gzip
import io
import json
import tracemalloc
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from indic_exp.corpus.readers import decoding, parquet
from indic_exp.corpus.readers.unlabelled import open_documents


def records(path):
    return [row for batch in open_documents(path).batches() for row in batch.to_pylist()]


def test_cells_and_rows_are_unchanged(write):
    path = write("a.csv", "code,Text,note\n007, one ,NA\n1.50,,=1+1\n,,\n")
    stream = open_documents(path)
    assert (stream.columns, stream.text_column) == (["code", "Text", "note"], "Text")
    assert stream.files == [path]
    cells = [list(row.values()) for row in records(path)]
    assert cells == [["007", " one ", "NA"], ["1.50", "", "=1+1"], ["", "", ""]]


def test_json_keeps_types_and_keys_that_come_late(write, monkeypatch):
    monkeypatch.setattr(decoding, "CHUNK_BYTES", 16)
    first = {"n": 7, "text": "2024-01-01", "big": 2**70}
    second = {"n": 8, "text": None, "ok": True, "tags": ["క"], "p": 0.1}
    assert records(write("a.jsonl", f"{json.dumps(first)}\n{json.dumps(second)}\n")) == [
        first | {"big": str(2**70), "ok": None, "tags": None, "p": None},
        second | {"big": None, "tags": '["క"]'},
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["rain, then sun", "", '"a win, at last', "text,label"],
        ["News, in brief", "rain, then sun"],
        ['["Breaking"] rain today', "sun tomorrow"],
        ["news", "rain today"],
    ],
)
def test_a_text_file_has_a_document_a_line(write, lines):
    assert records(write("a.txt", "\r\n".join(lines))) == [{"text": line} for line in lines]


@pytest.mark.parametrize(
    ("piped", "expected"),
    [
        ("one, two\nthree, four\n", [{"text": "one, two"}, {"text": "three, four"}]),
        ("id,text\n01,one\n", [{"id": "01", "text": "one"}]),
        ("text\none\n", [{"text": "one"}]),
        ("news\none\n", [{"text": "news"}, {"text": "one"}]),
        ('{"text": "one"}\n', [{"text": "one"}]),
    ],
)
def test_standard_input(monkeypatch, piped, expected):
    for data in (piped.encode(), gzip.compress(piped.encode())):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert records("-") == expected


def test_a_folder_has_a_document_a_file(write):
    paths = [write("new/a.txt", "one\nmore"), write("new/b/c.txt", ""), write("new/d.png", "x")]
    assert records("new") == [
        {"path": "a.txt", "text": "one\nmore"},
        {"path": "b/c.txt", "text": ""},
    ]
    stream = open_documents("new")
    assert stream.files == paths
    assert [skipped.where for skipped in stream.skipped] == ["d.png"]


def test_several_tables_keep_all_their_columns(write):
    write("a.csv", "id,text\n01,one\n")
    write("b.json", '[{"body": "two", "id": 2, "site": "s"}]')
    assert records("?.*") == [
        {"id": "01", "text": "one", "site": None},
        {"id": "2", "text": "two", "site": "s"},
    ]


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.jsonl", "a.txt", "a.parquet"])
def test_memory_does_not_grow_with_the_file(write, monkeypatch, name):
    for module in (decoding, parquet):
        monkeypatch.setattr(module, "CHUNK_BYTES", 2**16)
    texts = [f"{number} " + "word " * 400 for number in range(8000)]
    if name == "a.parquet":
        pq.write_table(pa.table({"text": texts}), name, use_dictionary=False)
    else:
        lines = [json.dumps({"text": text}) for text in texts] if name == "a.jsonl" else texts
        data = "\n".join(["text", *lines] if ".csv" in name else lines).encode()
        write(name, gzip.compress(data, 1) if name.endswith(".gz") else data)
    done = 0
    tracemalloc.start()
    for batch in open_documents(Path(name), batch_bytes=2**18).batches():
        assert batch.nbytes < 2**19
        assert batch["text"].to_pylist() == texts[done : done + len(batch)]
        done += len(batch)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert done == len(texts)
    assert peak < sum(map(len, texts)) / 3
