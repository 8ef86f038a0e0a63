import gzip
import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from indic_exp import limits
from indic_exp.corpus.readers import decoding
from indic_exp.corpus.readers.labelled import read_labelled
from indic_exp.corpus.readers.unlabelled import open_documents
from indic_exp.errors import DataError

CAPPED = """
import json, resource, sys
from indic_exp.corpus.readers.labelled import read_labelled
from indic_exp.errors import DataError
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
for path in sys.argv[1:]:
    try:
        read_labelled(path)
    except DataError as error:
        print(json.dumps([path, str(error)]))
"""


def zipped(name, data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(name, data)
    return packed.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's memory cap and sparse files")
def test_input_past_the_real_limits_is_refused_under_a_memory_cap(write):
    header = gzip.compress(b"text,label\n")
    write("rows.csv.gz", header + gzip.compress((b"word " * 200 + b",a\n") * 2**13) * 1200)
    write("line.csv.gz", header + gzip.compress(b"a" * 2**23) * 500)
    write("cell.csv.gz", header + gzip.compress(b'"') + gzip.compress(b"a b c d\n" * 2**20) * 500)
    write("news/a/1.txt", "one")
    with write("news/b/2.txt", "word " * 2000).open("ab") as file:
        file.truncate(2**32)
    with zipfile.ZipFile("large.zip", "w") as archive:
        archive.writestr("a.csv", "text,label\n")
        archive.infolist()[0].file_size = limits.UNPACKED_BYTES + 1
    repeated = pa.DictionaryArray.from_arrays([0] * 100_000, ["word " * 20_000])
    table = pa.table({"text": repeated, "label": ["a"] * 100_000})
    pq.write_table(table, "rows.parquet", store_schema=False)
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = "text"
    book.save("far.xlsx")
    write("deep.json", "[" * 1_000_000)
    expected = {
        **dict.fromkeys(["rows.csv.gz", "large.zip", "rows.parquet", "far.xlsx"], "than 8 GB"),
        **dict.fromkeys(["line.csv.gz", "cell.csv.gz", "news"], "than 50 MB"),
        "deep.json": "than 32 levels",
    }
    done = subprocess.run([sys.executable, "-c", CAPPED, *expected], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    messages = dict(map(json.loads, done.stdout.splitlines()))
    for path, part in expected.items():
        assert part in messages[path]


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.txt"])
def test_the_document_limit_is_exact(write, monkeypatch, name):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 100)
    form = {
        "a.csv": "text,label\n%s,x",
        "a.json": '{"text":"%s","label":1}',
        "a.txt": "__label__x %s",
    }
    assert len(read_labelled(write(name, form[name] % ("a" * 100))).texts) == 1
    write(name, form[name] % ("a" * 101))
    with pytest.raises(DataError, match="limit for one document"):
        read_labelled(name)
    with pytest.raises(DataError, match="limit for one document"):
        list(open_documents(name).batches())


def test_a_stray_quote_in_a_large_file_is_not_a_large_document(write, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 300)
    monkeypatch.setattr(decoding, "CHUNK_BYTES", 100)
    path = write("a.tsv", 'text\tlabel\n"stray\ta\n' + "some words\tb\n" * 200)
    assert len(read_labelled(path).texts) == 201


def test_archives_count_together(write, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1500)
    for name in "ab":
        write(f"{name}.zip", zipped("a.csv", "text,label\n" + "words,x\n" * 100))
    assert len(read_labelled("a.zip").texts) == 100
    with pytest.raises(DataError, match="unpacks to more than"):
        read_labelled("*.zip")


def test_nesting(write):
    write("folders/" + "a/" * 40 + "1.txt", "one")
    write("loop/a/1.txt", "one")
    Path("loop/a/again").symlink_to("..")
    write("a.json", '[{"text": "a", "label": ' + "[" * 40 + "]" * 40 + "}]")
    zips = gzips = b"text,label\na,b\n"
    for _ in range(40):
        zips, gzips = zipped("a.zip", zips), gzip.compress(gzips)
    for path in ("folders", "loop", "a.json", write("a.zip", zips), write("a.gz", gzips)):
        with pytest.raises(DataError, match="nested more than 32"):
            read_labelled(path)
