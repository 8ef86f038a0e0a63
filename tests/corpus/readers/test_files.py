import shutil
from pathlib import Path

import pytest

from indic_exp.corpus.readers.labelled import read_labelled
from indic_exp.corpus.readers.options import Skipped
from indic_exp.errors import DataError


@pytest.mark.parametrize("packing", [None, "zip", "gztar", "glob"])
def test_a_folder_for_each_category(write, packing):
    write("news/క్రీడలు/1.txt", "one\nmore".encode("utf-16"))
    write("news/law/2024/2", "two")
    write("news/law/3.txt", " \n")
    write("news/law/photo.jpg", b"\xff\xd8")
    for hidden in (".DS_Store", "law/._3.txt", "law/Thumbs.db", ".git/config"):
        write(f"news/{hidden}", b"\0\xff")
    path = {None: "news", "glob": "news/*"}.get(packing) or shutil.make_archive(
        "packed", packing, ".", "news"
    )
    read = read_labelled(path)
    assert (read.texts.to_pylist(), read.labels) == (["two", "one\nmore"], ["law", "క్రీడలు"])
    assert read.ids[0].endswith("law/2024/2")
    assert [skipped.reason for skipped in read.skipped] == ["not a text file", "no text"]


def test_files_beside_the_categories_are_reported(write):
    for name in ("a/1.txt", "b/2.txt", "stray.txt", "index.csv", "README"):
        write(f"news/{name}", "words")
    assert read_labelled("news").skipped == [
        Skipped("README", "not a document"),
        Skipped("index.csv", "a table among text files"),
        Skipped("stray.txt", "no label"),
    ]


def test_train_and_test_folders_are_not_categories(write):
    for name in ("train/a/1.txt", "train/b/1.txt", "test/a/1.txt"):
        write(f"news/{name}", "words")
    assert read_labelled("news").labels == ["a", "a", "b"]


def test_a_glob_of_files_in_several_formats(write):
    write("data [1]/a.csv", "text,label\none,x\n")
    write("data [1]/b.jsonl", '{"category": "y", "body": "two"}\n')
    write("data [1]/c.txt", "__label__z three\n")
    for path in ("data [1]/*", "data [1]"):
        read = read_labelled(path)
        assert (read.labels, read.ids) == (["x", "y", "z"], ["a.csv:2", "b.jsonl:1", "c.txt:1"])


def test_a_path_that_exists_is_literal(write, pairs):
    write("a1.csv", "text,label\nwrong,x\n")
    assert pairs(write("a[1].csv", "text,label\nright,x\n")) == [("right", "x")]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("missing.csv", "no file or folder missing.csv"),
        ("", "no file or folder"),
        ("*.csv", "No file matches"),
        ("empty", "holds no files"),
        ("flat", "folder for each category"),
    ],
)
def test_paths_without_a_corpus(write, path, message):
    Path("empty").mkdir()
    write("flat/1.txt", "one")
    write("flat/2.txt", "two")
    with pytest.raises(DataError, match=message):
        read_labelled(path)


def test_text_files_that_are_tables_are_not_documents(rows, write, as_csv, pairs):
    for part in ("a", "b"):
        write(f"{part}/train.txt", as_csv(rows * 2, delimiter="\t"))
    assert pairs("*/train.txt") == rows * 4


@pytest.mark.parametrize("portions", [("news-train", "news-test"), ("2019", "2020")])
def test_splits_and_years_above_the_categories(rows, write, pairs, portions):
    for number, (text, label) in enumerate(rows):
        write(f"news/{portions[number % 2]}/{label}/{number}.txt", text)
    assert sorted(pairs("news")) == sorted(rows)


def test_the_results_of_runs_inside_the_corpus_are_no_category(rows, write, pairs):
    for number, (text, label) in enumerate(rows):
        write(f"news/{label}/{number}.txt", text)
    for name in ("out/report.html", "out/config.yaml", "out/model/a.txt", "mlruns/1/a.txt"):
        write(f"news/{name}", "not a document")
    assert sorted(pairs("news")) == sorted(rows)
