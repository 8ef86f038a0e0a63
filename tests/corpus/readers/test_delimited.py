import csv
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indic_exp.corpus.readers import decoding, delimited
from indic_exp.corpus.readers.labelled import read_labelled
from indic_exp.corpus.readers.options import Skipped
from indic_exp.corpus.readers.unlabelled import open_documents
from indic_exp.errors import DataError

HEADER = ("text", "label")


def cells(path):
    return [tuple(row.values()) for b in open_documents(path).batches() for row in b.to_pylist()]


@pytest.mark.parametrize("header", [[HEADER], [], [("khabar", "vibhag")], [("0", "1")]])
@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_separators_line_ends_and_headers(rows, write, as_csv, pairs, header, separator, end):
    content = as_csv([*header, *rows], delimiter=separator, lineterminator=end)
    assert pairs(write("a.csv", content)) == rows
    assert pairs(write("a.txt", content.rstrip())) == rows


@pytest.mark.parametrize(
    "above",
    [
        "News, 2024\n\n",
        "Title,My export\nDate,today\nRows,6\n",
        "sep=,\n",
        ",\n\n",
        "Story,Coding\n",
    ],
)
def test_rows_above_the_header(rows, write, as_csv, pairs, above):
    assert pairs(write("a.csv", above + as_csv([HEADER, *rows]))) == rows


def test_space_after_the_separator(write, pairs):
    path = write("a.csv", 'label, text\nx, "one, two"\ny, three\n')
    assert pairs(path) == [("one, two", "x"), ("three", "y")]


def test_a_label_named_like_a_column_is_no_header(write, pairs):
    path = write("a.csv", "news,rain today\nsport,a fine win\nnews,the vote is on\nsport,a draw\n")
    assert len(pairs(path)) == 4


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("text_first", [True, False])
@pytest.mark.parametrize(
    "strays",
    [
        {2: '"opens only'},
        {2: '"opens here', 3: 'closes here"'},
        {1: '"opens here', 6: 'closes much later"'},
        {2: '"Quoted" at the start', 4: 'a 5" screen'},
        {0: '"one', 1: '"two', 7: '"last'},
    ],
)
def test_stray_quotes_merge_no_rows(write, pairs, separator, text_first, strays):
    rows = [(strays.get(n, f"the story number {n}"), "ab"[n % 2]) for n in range(8)]
    lines = [separator.join(row if text_first else row[::-1]) for row in [HEADER, *rows]]
    assert pairs(write("a.csv", "\n".join(lines) + "\n")) == rows


def test_quotes_that_were_not_doubled(write, pairs):
    path = write("a.csv", 'text,label\n"He said "no" and, then, left",a\nplain,b\n')
    assert pairs(path) == [('He said "no" and, then, left', "a"), ("plain", "b")]


def test_ragged_rows_are_mended_or_reported(write):
    path = write(
        "a.csv",
        "text,label\nfirst one,a\nsecond,b\n\nthird,a,,\nwith, two, commas,b\n"
        "shifted,a,my remark\nno label\n,a\n,\ntext,label\nlast,b\nend,a\n",
    )
    read = read_labelled(path)
    texts = ["first one", "second", "third", "with, two, commas", "last", "end"]
    assert read.texts.to_pylist() == texts
    assert read.ids == ["2", "3", "5", "6", "12", "13"]
    assert read.skipped == [
        Skipped("row 7", "3 cells in a table of 2 columns"),
        Skipped("row 8", "no label"),
        Skipped("row 9", "no text"),
        Skipped("row 10", "empty"),
        Skipped("row 11", "the header again"),
    ]
    assert len(cells(path)) == 11


def test_a_very_long_field(write, as_csv, pairs):
    rows = [("పదం, మాట\n" * 300_000, "a"), ("short", "b")]
    assert pairs(write("a.csv", as_csv([HEADER, *rows]))) == rows


def test_one_column_keeps_its_commas_and_empty_rows(write):
    assert cells(write("a.csv", "text\none, two\n\nthree\n")) == [("one, two",), ("",), ("three",)]
    lines = ["rain, and more rain", "a fine win today", "the vote is on"]
    assert cells(write("b.csv", "\n".join(lines))) == [(line,) for line in lines]


def test_a_tidy_file_never_takes_the_slow_parser(rows, write, as_csv, pairs):
    rows = [*rows, ("two\nlines", "1")] * 50
    with (
        patch.object(delimited, "_parse_untidy", side_effect=AssertionError),
        patch.object(decoding, "CHUNK_BYTES", 1000),
    ):
        assert pairs(write("a.csv", as_csv([HEADER, *rows]))) == rows


@settings(max_examples=120)
@given(
    st.lists(st.text('aక ,;"\n\r\u2028', max_size=12), min_size=1, max_size=12),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(3, 200),
)
def test_what_a_csv_writer_wrote_is_read_back(write, as_csv, texts, separator, quoting, chunk):
    rows = [(f"00{n}", text, "xy"[n % 2]) for n, text in enumerate(texts)]
    content = as_csv([("id", *HEADER), *rows], delimiter=separator, quoting=quoting)
    with patch.object(decoding, "CHUNK_BYTES", chunk):
        assert cells(write("a.csv", content)) == rows


@settings(max_examples=120)
@given(st.lists(st.text('aక ,"', max_size=6), min_size=1, max_size=12), st.integers(3, 200))
def test_an_unquoted_tsv_keeps_a_row_for_each_line(write, texts, chunk):
    lines = [f"{n}\t{text or 'a'}\t{'xy'[n % 2]}\n" for n, text in enumerate(texts)]
    with patch.object(decoding, "CHUNK_BYTES", chunk):
        found = cells(write("a.tsv", "id\ttext\tlabel\n" + "".join(lines)))
    assert [(row[0], row[2]) for row in found] == [(str(n), "xy"[n % 2]) for n in range(len(texts))]


@settings(max_examples=150)
@given(
    st.lists(
        st.sampled_from([*'\n\r\t,;"[]{}: 1a\0', "text", "label", "__label__", "క"]), max_size=25
    ),
    st.sampled_from(["a.csv", "a.txt", "a.json", "a"]),
)
def test_any_content_is_read_or_refused(write, pieces, name):
    path = write(name, "".join(pieces))
    for read in (lambda: read_labelled(path).labels, lambda: cells(path)):
        try:
            assert all(read())
        except DataError as error:
            assert name in str(error)


@pytest.mark.parametrize("header", [[HEADER], [], [("khabar", "vibhag")]])
@pytest.mark.parametrize("order", [1, -1])
def test_commas_in_texts_that_have_no_quotes(write, pairs, header, order):
    rows = [(f"the story {n}" + f", and part {n}" * (n % 5), "abc"[n % 3]) for n in range(1, 30)]
    content = "".join(",".join(row[::order]) + "\n" for row in [*header, *rows])
    assert pairs(write("a.csv", content)) == rows


def test_one_long_text_is_not_a_wide_table(write):
    text = "rain today, " * 20_000 + "sun tomorrow"
    assert cells(write("a.csv", text)) == [(text,)]


@pytest.mark.parametrize("separator", ",\t")
def test_row_numbers_that_the_header_leaves_out(rows, write, as_csv, pairs, separator):
    numbered = [(str(number), *row) for number, row in enumerate(rows, 1)]
    path = write("a.csv", as_csv([HEADER, *numbered], delimiter=separator))
    assert pairs(path) == rows
    assert cells(path) == numbered


def test_an_unquoted_comma_in_every_text(write, pairs):
    rows = [(f"AP, story {number}", label) for number, label in enumerate(["cinema", "sport"] * 5)]
    lines = "".join(f"{number},{text},{label}\n" for number, (text, label) in enumerate(rows))
    assert pairs(write("a.csv", "id,text,label\n" + lines)) == rows
