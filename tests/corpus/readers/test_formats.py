import csv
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

from indic_exp.corpus.readers.labelled import read_labelled
from indic_exp.corpus.readers.options import Skipped
from indic_exp.corpus.readers.unlabelled import open_documents
from indic_exp.errors import DataError

HEADER = ("text", "label")
SUFFIXES = ["csv", "tsv", "json", "jsonl", "txt", "parquet", "xlsx"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def parquet(table):
    pq.write_table(table, data := io.BytesIO())
    return data.getvalue()


@pytest.fixture
def saved(rows, as_csv):
    records = [{"text": text, "label": label} for text, label in rows]
    return {
        "csv": as_csv([HEADER, *rows]).encode(),
        "tsv": as_csv([HEADER, *rows], delimiter="\t").encode(),
        "json": json.dumps(records, indent=1).encode(),
        "jsonl": "\n".join(map(json.dumps, records)).encode(),
        "txt": "".join(f"__label__{label} {text}\n" for text, label in rows).encode(),
        "parquet": parquet(pa.Table.from_pylist(records)),
        "xlsx": workbook(data=[HEADER, *rows]),
    }


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_format_plain_packed_and_without_a_suffix(rows, write, pairs, saved, suffix):
    data = saved[suffix]
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"data/a.{suffix}", data)
        archive.writestr(f"__MACOSX/data/._a.{suffix}", b"\0\5\x16\7")
        archive.writestr("README.md", "About the data")
    plain = write(f"a.{suffix.upper()}", data)
    for path in (plain, write(f"a.{suffix}.gz", gzip.compress(data)), "a.zip", write("a", data)):
        assert pairs(path) == rows
        stream = open_documents(path)
        assert stream.texts(next(stream.batches())).to_pylist() == [text for text, _ in rows]


@pytest.mark.parametrize("suffix", ["json", "jsonl", "parquet", "xlsx", "csv.gz", "zip"])
def test_a_file_that_is_cut_short(write, pairs, saved, suffix):
    data = (saved | {"csv.gz": gzip.compress(saved["csv"]), "zip": saved["xlsx"]})[suffix]
    with pytest.raises(DataError, match=f"a.{suffix}"):
        pairs(write(f"a.{suffix}", data[:-30]))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        *((f"a.{suffix}", "", "is empty") for suffix in SUFFIXES),
        ("a.csv", "text,label\n", "no rows of data"),
        ("a.json", "[]", "no rows of data"),
        ("a.csv", "text,label\na,\n", r"no label \(1\)"),
        ("a.txt", "one line of prose\nand one more\n", "folder for each category"),
        ("a.pdf", "%PDF", "not a supported format"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": }\n', "not valid JSON at line 3"),
    ],
)
def test_files_without_a_corpus(write, pairs, name, content, message):
    with pytest.raises(DataError, match=message):
        pairs(write(name, content))


@pytest.mark.parametrize(
    "value",
    [
        {"title": "Export", "data": [{"text": "a", "label": 1}, {"label": 2.0, "text": "b"}]},
        {"text": ["a", "b"], "label": [1, 2]},
        {"text": {"0": "a", "1": "b"}, "label": {"0": 1.0, "1": "2"}},
        {"columns": ["text", "label"], "data": [["a", 1], ["b", 2]]},
        [["text", "label"], ["a", 1], ["b", 2]],
        {"d1": {"text": "a", "labels": ["1"]}, "d2": {"text": "b", "labels": [2]}},
        {"1": ["a"], "2": ["b"]},
    ],
)
def test_shapes_of_json(write, pairs, value):
    assert pairs(write("a.json", json.dumps(value))) == [("a", "1"), ("b", "2")]


def test_half_an_emoji_in_json(write, pairs):
    assert pairs(write("a.jsonl", '{"text": "a \\ud83d", "label": "x"}')) == [("a ?", "x")]


def test_fasttext_labels_anywhere_on_the_line(write):
    read = read_labelled(write("a.txt", "__label__a __label__b one\n\ntwo __label__c\nthree\n"))
    assert (read.texts.to_pylist(), read.labels) == (["one", "two"], ["a|b", "c"])
    assert read.skipped == [Skipped("line 4", "no label")]


@pytest.mark.parametrize(
    "labels",
    [
        pa.array([1.0, float("nan"), 2.0]),
        pa.array([1, None, 2]),
        pa.array(["1", None, "2"]).dictionary_encode(),
        pa.array([["1"], [], ["2"]]),
    ],
)
def test_parquet_labels_of_any_type(write, pairs, labels):
    path = write("a.parquet", parquet(pa.table({"text": ["a", "b", "c"], "label": labels})))
    assert pairs(path) == [("a", "1"), ("c", "2")]


def test_a_workbook_with_notes_a_title_and_two_sheets_of_data(write):
    data = workbook(
        notes=[["Collected in May"]] * 9,
        may=[[], [None, "News"], [None, *HEADER], [None, "a", 1], [None, None, 2]],
        june=[HEADER[::-1], [2.0, 2024]],
    )
    read = read_labelled(write("a.xlsx", data))
    assert (read.texts.to_pylist(), read.labels) == (["a", "2024"], ["1", "2"])
    assert read.ids == ["may:4", "june:2"]
    assert read.skipped == [Skipped("may:5", "no text")]
    assert "other columns: notes" in read.notes[0]


def test_reading_imports_no_pandas(write, saved):
    paths = [str(write(f"a.{suffix}", data)) for suffix, data in saved.items()]
    paths.append(str(write("b.csv", 'a b c,x\n"d e f,x\n,y\ng h i,x\n')))
    code = f"""
import sys
from indic_exp.corpus.readers import labelled, unlabelled
for path in {paths}:
    labelled.read_labelled(path), list(unlabelled.open_documents(path).batches())
assert "pandas" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_real_files_equal_the_csv_modules_reading(real_data, pairs):
    paths = sorted(Path(real_data).glob("*/**/*.[ct]sv"))
    assert paths
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            table = list(csv.reader(file, delimiter="\t" if path.suffix == ".tsv" else ","))
        header = ["label", "text"] if "indicnlp_news" in path.parts else table.pop(0)
        text, label = (
            next(index for index, name in enumerate(header) if name in names)
            for names in (("text", "headings"), ("label", "labels", "category"))
        )
        expected = [(row[text], row[label].strip()) for row in table if row and row[text].strip()]
        assert pairs(path) == expected, path


def test_a_label_merged_down_a_column_holds_for_each_row(pairs):
    book = openpyxl.Workbook()
    for row in [(), HEADER, ("a", "x"), ("b",), ("c",), ("d", "y")]:
        book.active.append([None, *row])
    book.active.merge_cells("C3:C4")
    book.save("a.xlsx")
    assert pairs("a.xlsx") == [("a", "x"), ("b", "x"), ("d", "y")]


@pytest.mark.parametrize(("name", "gap"), [("a.csv", " "), ("a.tsv", "\t")])
def test_fasttext_lines_under_a_table_suffix(rows, write, pairs, name, gap):
    assert pairs(write(name, "".join(f"__label__{y}{gap}{x}\n" for x, y in rows))) == rows
