"""Layouts and escapes that other programs export."""

import json

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from indic_exp.corpus.readers import decoding
from indic_exp.corpus.readers.options import ReadOptions
from indic_exp.corpus.readers.unlabelled import open_documents
from indic_exp.errors import DataError


def texts(path, **options):
    stream = open_documents(path, ReadOptions(**options))
    return [text for batch in stream.batches() for text in stream.texts(batch).to_pylist()]


@pytest.fixture
def grouped(rows):
    names = {"క్రీడలు": "క్రీడలు", "NA": "law", "1": "world news"}
    return {name: [text for text, label in rows if label == key] for key, name in names.items()}


def flat(grouped):
    return sorted((text, label) for label in grouped for text in grouped[label])


@pytest.mark.parametrize("header", [[["text"]], []])
@pytest.mark.parametrize("layout", ["{}.csv", "{}_train.csv", "{}/a.csv", "2020/{}/part-1.csv"])
def test_a_table_for_each_category(grouped, write, as_csv, pairs, layout, header):
    for label, own in grouped.items():
        write("news/" + layout.format(label), as_csv(header + [[text] for text in own]))
    assert sorted(pairs("news")) == flat(grouped)


def test_a_sheet_for_each_category(grouped, pairs):
    book = openpyxl.Workbook()
    for label, own in grouped.items():
        sheet = book.create_sheet(label)
        for number, text in enumerate(["text", *own]):
            sheet.append([text, number or "id"] if label == "law" else [text])
    book.save("a.xlsx")
    assert sorted(pairs("a.xlsx")) == flat(grouped)


def test_partitioned_parquet(grouped, pairs):
    records = [{"text": text, "label": label, "site": "s"} for text, label in flat(grouped)]
    pq.write_to_dataset(pa.Table.from_pylist(records), "news", partition_cols=["label"])
    assert sorted(pairs("news")) == sorted(pairs("news", label_column="label")) == flat(grouped)


@pytest.mark.parametrize("column", ["site", "domain"])
def test_names_or_a_repeating_column_is_ambiguous(grouped, write, as_csv, pairs, column):
    for label, own in grouped.items():
        write(f"news/{label}.csv", as_csv([("text", column), *((text, "s") for text in own)]))
    with pytest.raises(DataError, match=f"label_column=table_name.*label_column={column}"):
        pairs("news")
    assert sorted(pairs("news", label_column="table_name")) == flat(grouped)
    assert {label for _, label in pairs("news", label_column=column)} == {"s"}


@pytest.mark.parametrize("names", [("train", "test"), ("may", "june"), ("news_1", "news_2")])
def test_portions_are_not_categories(rows, write, as_csv, pairs, names):
    for name in names:
        write(f"with/{name}.csv", as_csv([("text", "kind"), *rows]))
        write(f"without/{name}.csv", as_csv([["text"], *([text] for text, _ in rows)]))
    assert pairs("with") == rows * 2
    with pytest.raises(DataError, match="label_column=table_name"):
        pairs("without")
    assert {label for _, label in pairs("without", label_column="table_name")} == {*names}


@pytest.mark.parametrize(
    "record",
    [
        lambda x, y: {"data": {"text": x}, "label": y},
        lambda x, y: {"article": {"author": "A B", "title": x}, "meta": {"topic": y}},
        lambda x, y: {"title": "a b", "content": {"rendered": x}, "label": {"name": y}},
    ],
)
def test_nested_records(rows, write, pairs, record):
    records = [record(*row) for row in rows]
    write("a.json", json.dumps({"response": {"docs": records}}))
    write("a.jsonl", "\n".join(map(json.dumps, records)))
    pq.write_table(pa.Table.from_pylist(records), "a.parquet")
    for path in ("a.json", "a.jsonl", "a.parquet"):
        assert pairs(path) == rows
        assert texts(path) == [text for text, _ in rows]


def test_a_list_of_objects_is_no_text(write):
    with pytest.raises(DataError, match=r"lists or objects.*--text-column"):
        texts(write("a.json", '[{"body": [{"p": "one"}], "n": 1}]'))


@pytest.mark.parametrize("chunk", [16, 2**20])
@pytest.mark.parametrize("first", ['he said "no", twice', '"Yes" he said', 'a 5"', '5", or so'])
def test_backslash_escapes(rows, write, pairs, monkeypatch, first, chunk):
    monkeypatch.setattr(decoding, "CHUNK_BYTES", chunk)
    rows = [(first, "1"), *rows, ('two\n"lines" in C:\\', "NA")]
    escaped = [(text.replace("\\", "\\\\").replace('"', '\\"'), label) for text, label in rows]
    content = "text,label\n" + "".join(f'"{text}",{label}\n' for text, label in escaped)
    assert pairs(write("a.csv", content + '"no label",\\N\n')) == rows


def test_backslashes_in_standard_csv_stay(write, as_csv, pairs):
    rows = [("in, C:\\", "a"), ('a \\"b\\", c', "b"), ("\\\\host\\N", "a"), ('x \\"', "b")]
    assert pairs(write("a.csv", as_csv([("text", "label"), *rows]))) == rows


def test_labels_saved_as_lists(write, as_csv, pairs):
    cells = {"['a']": "a", "['a', \"b's\"]": "a|b's", "['a' 'b']": "a|b", '["\\u0c15"]': "క"}
    cells["[a]"] = "[a]"
    path = write("a.csv", as_csv([("text", "label"), *(("x", cell) for cell in cells)]))
    assert [label for _, label in pairs(path)] == list(cells.values())


def test_html_and_tsv_saved_as_xls(write, pairs):
    page = "<html>\n<table><tr><th>text<th>label\n<tr><td>a &amp;\n <b>b</b><br>c</td><td>x</table>"
    assert pairs(write("a.xls", page)) == [("a & b\nc", "x")]
    assert texts("a.xls") == ["a & b\nc"]
    assert texts(write("b.xls", "n\tmatter\n1\tone two three\n")) == ["one two three"]
    for other in (page * 2, page.replace("<td>a", "<td rowspan=2>a"), "<?xml?><Table><Row>"):
        with pytest.raises(DataError, match=r"save it as \.xlsx"):
            texts(write("c.xls", other))


def test_one_column_with_an_unusual_header(rows, write, as_csv):
    indian = [text for text, _ in rows if not text[0].isascii()]
    assert texts(write("a.csv", as_csv([text] for text in ["raw input", *indian]))) == indian
    mixed = [text for text, _ in rows]
    path = write("b.csv", as_csv([text] for text in ["matter", *mixed]))
    with pytest.raises(DataError, match=r"header or a document.*--text-column 'matter'.*column 1"):
        texts(path)
    assert texts(path, text_column="matter") == texts(path, trained_column="matter") == mixed
    assert texts(path, text_column="1") == ["matter", *mixed]
