import contextlib
import csv
import dataclasses
import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from indic_exp.cli.main import execute
from indic_exp.parallel import thread_stream
from indic_exp.workflows import predict as workflow
from tests.support import read_rows
from tests.trained import NEW_TEXTS, trained

WORDS = "features=tfidf"


@pytest.fixture(autouse=True)
def expected(isolated, monkeypatch):
    """Stores a model and new.csv, and gives its labels. Batches are small, so there are many."""
    monkeypatch.setattr(workflow, "BATCH_BYTES", 2000)
    trained(WORDS).save("model")
    ids = [f"{number:04}" for number in range(len(NEW_TEXTS))]
    pd.DataFrame({"id": ids, "text": NEW_TEXTS}).to_csv("new.csv", index=False)
    return trained(WORDS).pipeline.predict(NEW_TEXTS).tolist()


@pytest.fixture
def predict(capsys):
    def run(*arguments, status=0):
        ended = execute(["predict", "model", *arguments])
        out, err = capsys.readouterr()
        assert ended == status, err
        return list(csv.DictReader(io.StringIO(out))), err

    return run


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("out.csv", lambda path: pd.read_csv(path, dtype={"id": str})),
        ("out.tsv.gz", lambda path: pd.read_csv(path, dtype={"id": str}, sep="\t")),
        ("out.json", lambda path: pd.read_json(path, dtype=False)),
        ("out.jsonl", lambda path: pd.read_json(path, dtype=False, lines=True)),
        ("out.parquet", pd.read_parquet),
        ("out.xlsx", lambda path: pd.read_excel(path, dtype={"id": str}, engine="openpyxl")),
    ],
)
def test_every_format_keeps_rows_and_columns(name, read, predict, expected):
    # Several files make several batches.
    given = pd.read_csv("new.csv", dtype=str)
    for part in range(4):
        given[50 * part : 50 * part + 50].to_csv(f"part{part}.csv.gz", index=False)
    predict("part*.csv.gz", "--output", name)
    table = read(name)
    assert list(table) == ["id", "text", "predicted", "score"]
    assert table[["id", "text"]].to_numpy().tolist() == given.to_numpy().tolist()
    assert table["predicted"].tolist() == expected
    confidence = trained(WORDS).predict_proba(NEW_TEXTS).max(axis=1)
    assert table["score"].tolist() == pytest.approx(confidence, abs=1e-4)


def test_a_pipe_in_and_out_loads_no_heavy_library(expected):
    program = (
        "import sys; from indic_exp.cli.main import execute; execute(['predict', 'model']);"
        "sys.exit(str({'mlflow', 'hydra', 'optuna'} & set(sys.modules)))"
    )
    piped = "\n".join(NEW_TEXTS).encode()
    done = subprocess.run([sys.executable, "-c", program], input=piped, capture_output=True)
    assert done.stderr.decode().strip() == "set()"
    assert pd.read_csv(io.BytesIO(done.stdout))["predicted"].tolist() == expected


def test_a_folder_of_texts(predict, expected):
    Path("inbox").mkdir()
    for number in range(3):
        Path(f"inbox/{number}.txt").write_text(NEW_TEXTS[number], encoding="utf-16")
    rows, _ = predict("inbox")
    assert [(row["path"], row["predicted"]) for row in rows] == [
        (f"{number}.txt", expected[number]) for number in range(3)
    ]


def test_top_and_explain(predict, expected):
    (row, unknown), notes = predict("--text", NEW_TEXTS[0], "--text=zzz", "--top=9", "--explain")
    scores = [float(row[f"top_{place}_score"]) for place in range(1, 5)]
    assert row["predicted"] == row["top_1"] == expected[0]
    assert scores == sorted(scores, reverse=True)
    assert sum(scores) == pytest.approx(1, abs=1e-3)
    assert set() < set(row["words"].split()) <= set(NEW_TEXTS[0].split())
    assert set(unknown.values()) == {"zzz", ""}
    assert "1 had no term" in notes


def test_min_precision_tells_the_coverage_or_refuses(predict):
    rows, notes = predict("new.csv", "--min-precision", "0.95")
    assert f"about {trained(WORDS).cut_off(0.95).coverage:.0%}" in notes
    assert 0 < sum(not row["predicted"] for row in rows) < len(rows)
    rows, notes = predict("new.csv", "--min-precision", "0.9999", status=1)
    assert "cannot reach" in notes
    assert not rows


def test_the_inputs_own_predicted_and_score_stay(predict, expected):
    table = pd.DataFrame({"text": NEW_TEXTS, "predicted": "old", "Score": 5})
    table.to_csv("old.csv", index=False)
    rows, notes = predict("old.csv")
    assert list(rows[0]) == ["text", "predicted", "Score", "new_predicted", "new_score"]
    assert {(row["predicted"], row["Score"]) for row in rows} == {("old", "5")}
    assert [row["new_predicted"] for row in rows] == expected
    assert "new_predicted" in notes


def test_formulas_stay_text_and_odd_types_are_written(predict):
    columns = {
        "text": ["=1+1", "-5"],
        "=head": pa.array(["@SUM(A1)", None]).dictionary_encode(),
        "tags": [["a"], []],
        "size": [float("nan"), 1.5],
    }
    pq.write_table(pa.table(columns), "odd.parquet")
    for name in ("out.csv", "out.xlsx", "out.json"):
        predict("odd.parquet", "-o", name)
    first, second = read_rows("out.csv")
    assert (first["text"], first["'=head"], first["tags"]) == ("'=1+1", "'@SUM(A1)", '["a"]')
    assert second["text"] == "-5"
    cell = openpyxl.load_workbook("out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    record = json.loads(Path("out.json").read_bytes())[0]
    assert (record["text"], record["tags"], record["size"]) == ("=1+1", ["a"], None)


def test_a_table_without_rows_keeps_its_header(predict):
    pq.write_table(pa.table({"text": pa.array([], pa.string())}), "none.parquet")
    predict("none.parquet", "-o", "out.csv")
    assert list(pd.read_csv("out.csv")) == ["text", "predicted", "score"]


@pytest.mark.parametrize(
    ("source", "output"),
    [("new.csv", "link.csv"), ("*.csv", "new.csv"), ("-", "new.csv"), ("-", "model/model.json")],
)
def test_the_input_is_never_overwritten(source, output, predict, monkeypatch):
    Path("link.csv").symlink_to("new.csv")
    before = Path(output).read_bytes()
    with Path("new.csv").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        assert "part of the input" in predict(source, "-o", output, status=2)[1]
    assert Path(output).read_bytes() == before


def test_standard_output_cannot_be_appended_to_the_input(predict):
    with Path("new.csv").open("a") as appended, contextlib.redirect_stdout(appended):
        assert "part of the input" in predict("new.csv", status=2)[1]


def test_a_late_fault_leaves_the_earlier_output(predict):
    Path("cut.txt.gz").write_bytes(gzip.compress("\n".join(NEW_TEXTS * 60).encode(), 1)[:-50])
    Path("out.xlsx").write_text("earlier")
    before = sorted(Path().iterdir())
    assert "cut.txt.gz" in predict("cut.txt.gz", "-o", "out.csv", status=1)[1]
    assert "32,767" in predict("--text", "a " * 20_000, "-o", "out.xlsx", status=1)[1]
    assert sorted(Path().iterdir()) == before
    assert Path("out.xlsx").read_text() == "earlier"


def test_a_model_of_the_sample_says_so(predict):
    dataclasses.replace(trained(WORDS), about={"notice": "A model-written sample."}).save("model")
    assert "A model-written sample." in predict("new.csv")[1]


@pytest.mark.parametrize(
    ("arguments", "message", "status"),
    [
        (["new.csv", "--text", "a"], "not both", 2),
        (["new.csv", "--top", "0"], "1 or more", 2),
        (["new.csv", "--min-precision", "95"], "0.95", 2),
        (["new.csv", "-o", "out.xls"], ".xlsx", 2),
        (["new.csv", "-o", "model"], "Cannot write model", 1),
        (["new.csv", "--text-column", "txt"], "Did you mean text", 1),
        (["missing.csv"], "missing.csv", 1),
    ],
)
def test_mistakes_get_one_line(arguments, message, status, predict):
    (line,) = predict(*arguments, status=status)[1].splitlines()
    assert message in line


def test_reading_never_runs_far_ahead_of_writing():
    source = iter(range(100))
    results = thread_stream(lambda number: -number, source, threads=2)
    assert [next(results) for _ in range(5)] == [0, -1, -2, -3, -4]
    assert next(source) == 7


def test_the_column_that_the_model_was_trained_on_is_the_text(predict, expected):
    dataclasses.replace(trained(WORDS), about={"text_column": "headline"}).save("model")
    pd.DataFrame({"Body": NEW_TEXTS[::-1], "Headline": NEW_TEXTS}).to_csv("two.csv", index=False)
    assert [row["predicted"] for row in predict("two.csv")[0]] == expected
    assert [row["predicted"] for row in predict("new.csv")[0]] == expected
    chosen, _ = predict("two.csv", "--text-column", "body")
    assert [row["predicted"] for row in chosen] == expected[::-1]
