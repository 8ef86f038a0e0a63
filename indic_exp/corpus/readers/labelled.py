"""Labelled documents from a user's files."""

import csv
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from indic_exp.corpus.readers.options import ReadOptions
from indic_exp.errors import DataError


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str


@dataclass(frozen=True)
class LabelledRows:
    texts: pa.LargeStringArray
    labels: list[str]
    groups: list[str] | None
    ids: list[str]
    skipped: list[Skipped]
    notes: list[str]


def read_labelled(path: str | Path, options: ReadOptions = ReadOptions()) -> LabelledRows:
    path = Path(path)
    if not path.is_file():
        raise DataError(f"{path} is not a file.")
    if path.suffix == ".parquet":
        columns = pq.ParquetFile(path).read().to_pydict()
    else:
        csv.field_size_limit(2**30)
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = [
                r for r in csv.reader(file, delimiter="\t" if path.suffix == ".tsv" else ",") if r
            ]
        header = (
            rows.pop(0) if {"label", "labels", "category"} & set(rows[0]) else ["label", "text"]
        )
        columns = {name: [row[i] for row in rows] for i, name in enumerate(header)}

    def column(given: str | int | None, *usual: str) -> list[str]:
        for name in [given] if given else usual:
            if name in columns:
                return ["" if cell is None else str(cell) for cell in columns[name]]
        raise DataError(f"{path} has no column {given or usual[0]}.")

    texts = column(options.text_column, "text", "headings")
    labels = [
        label.strip() for label in column(options.label_column, "label", "labels", "category")
    ]
    groups = column(options.group_column) if options.group_column else None
    kept = [i for i, text in enumerate(texts) if text.strip() and labels[i]]
    left = sorted(set(range(len(texts))) - set(kept))
    return LabelledRows(
        pa.array([texts[i] for i in kept], pa.large_string()),
        [labels[i] for i in kept],
        groups and [groups[i] for i in kept],
        [str(i + 2) for i in kept],
        [Skipped(f"row {i + 2}", "no text" if labels[i] else "no label") for i in left],
        [],
    )
