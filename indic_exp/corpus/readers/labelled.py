"""Labelled documents from a user's files."""

import ast
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from indic_exp.arrays import from_numpy
from indic_exp.corpus.readers.columns import find_column, find_id_column, given_column, only_column
from indic_exp.corpus.readers.files import File, find_files, readable
from indic_exp.corpus.readers.folders import category_level, read_document, sort_files
from indic_exp.corpus.readers.formats import read_tables
from indic_exp.corpus.readers.options import Reading, ReadOptions, Skipped
from indic_exp.corpus.readers.table import Table, as_text, from_utf8
from indic_exp.corpus.readers.table_names import TABLE_NAME, table_categories
from indic_exp.errors import DataError

_FOLDER_BATCH = 500
_EXPECTED = (
    "A corpus is a table with a text and a label column, or a table or folder for each category."
)
_ITEM = "|".join(
    [*(rf"{q}(?:[^{q}\\\x00-\x1f]|\\u[0-9a-fA-F]{{4}})*{q}" for q in "\"'"), "0|[1-9][0-9]{0,17}"]
)
_LIST = re.compile(rf"\[\s*(?:(?:{_ITEM})(?:\s*,\s*|\s+|(?=\])))*+\]")


@dataclass(frozen=True)
class LabelledRows:
    """Labels are stripped, not merged. An id is the file's own, else where the row stands."""

    texts: pa.LargeStringArray
    labels: list[str]
    groups: list[str] | None
    ids: list[str]
    skipped: list[Skipped]
    notes: list[str]


def read_labelled(path: str | Path, options: ReadOptions = ReadOptions()) -> LabelledRows:  # noqa: B008
    """Every labelled document at `path`: a file, a folder, an archive or a glob."""
    reading = Reading(options, labelled=True)
    files, collection = find_files(path)
    documents = False
    if collection:
        files, documents = sort_files(files, str(path), reading)
    rows = _Rows(reading)
    if documents and (level := category_level(files, reading)) is not None:
        rows.add_folders(files, level)
    elif documents and len(files) > 1:
        raise DataError(f"The text files of {path} are all in one folder. {_EXPECTED}")
    else:
        if len(files) > 1:
            shown = ", ".join(file.relative for file in files[:5]) + ", …" * (len(files) > 5)
            reading.note(f"{len(files)} files are read as one corpus: {shown}")
        tables = [(file, table) for file in files for table in read_tables(file, reading)]
        categories = table_categories(tables, reading)
        for index, (file, table) in enumerate(tables):
            sheet = table.name.removeprefix(file.name)
            source = file.relative + sheet if len(files) > 1 else sheet[1:-1]
            rows.add_table(table, source, categories[index] if categories else None)
    if not rows.labels:
        reasons = Counter(skipped.reason for skipped in reading.skipped)
        why = ", ".join(f"{reason} ({count})" for reason, count in reasons.most_common(3))
        raise DataError(f"{path} has no labelled documents: {why or 'it has no rows of data'}.")
    with readable(str(path)):
        texts = pa.concat_arrays(rows.texts)
    groups = None if options.group_column is None else rows.groups
    return LabelledRows(texts, rows.labels, groups, rows.ids(), reading.skipped, reading.notes)


@dataclass
class _Rows:
    reading: Reading
    texts: list[pa.LargeStringArray] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    own_ids: list[str] = field(default_factory=list)

    def add_folders(self, files: list[File], level: int) -> None:
        if self.reading.options.group_column is not None:
            raise DataError("corpus.group_column needs a table; a folder of texts has no columns.")
        for start in range(0, len(files), _FOLDER_BATCH):
            part = files[start : start + _FOLDER_BATCH]
            labels = ["".join(file.parts[:-1][level : level + 1]).strip() for file in part]
            texts = from_utf8([read_document(file, self.reading) for file in part])
            places = [file.relative for file in part]
            self._add(texts, labels, places, "", {})

    def add_table(self, table: Table, source: str, category: str | None) -> None:
        """`source` tells this table from any others. A `category` is the label of all its rows."""
        if not any(len(batch.numbers) for batch in table.batches()):
            self.reading.skipped.append(Skipped(table.name, "no rows of data"))
            return
        names = table.schema.names
        if len(names) < 2 and category is None:
            raise DataError(
                f"{table.name} has only one column, so no labels. {_EXPECTED} To take the tables' "
                f"names as labels, give {self.reading.override('label_column', TABLE_NAME)}."
            )
        group = given_column(table, self.reading, "group")
        taken = {given_column(table, self.reading, "label")} if category is None else set()
        if len(names) < 2:
            text = only_column(table, self.reading)
        else:
            text = find_column(table, self.reading, "text", taken)
        label = find_column(table, self.reading, "label", {text}) if category is None else None
        if text == label:
            raise DataError(f"{names[text]} cannot be both the text and the label column.")
        own_id = find_id_column(table)
        prefix = f"{source}:" if source else ""
        for batch in table.batches():
            with readable(table.name):
                texts = as_text(batch.cells[text])
                if label is None:
                    labels = [_tidied(category or "")] * len(texts)
                else:
                    labels = _values(batch.cells[label])
            reasons = dict(batch.doubts)
            if label is not None and names[label] in labels:
                for index in (index for index, cell in enumerate(labels) if cell == names[label]):
                    if texts[index].as_py().strip("\ufeff ") == names[text]:
                        reasons[index] = "the header again"
            places = [f"{prefix}{number}" for number in batch.numbers.tolist()]
            kept = self._add(texts, labels, places, "" if source else f"{table.unit} ", reasons)
            if group is not None:
                # A row with no group is related to no other.
                pairs = zip(_values(batch.cells[group]), places, strict=True)
                self.groups += compress((cell or f"{table.name}:{at}" for cell, at in pairs), kept)
            if own_id is not None:
                self.own_ids += compress(_values(batch.cells[own_id]), kept)

    def ids(self) -> list[str]:
        if len(set(self.own_ids) - {""}) == len(self.places):
            return self.own_ids
        if len(set(self.places)) == len(self.places):
            return self.places
        return [f"{place}#{number}" for number, place in enumerate(self.places, 1)]

    def _add(
        self,
        texts: pa.LargeStringArray,
        labels: list[str],
        places: list[str],
        unit: str,
        reasons: dict[int, str],
    ) -> list[bool]:
        """Keep the rows that have a text, a label and no other reason against them."""
        has_text = pc.match_substring_regex(texts, r"[^\s\p{Z}\p{Cc}\p{Cf}]").to_pylist()
        for index, (text, label) in enumerate(zip(has_text, labels, strict=True)):
            if not (text and label):
                reasons[index] = "no label" if text else "no text" if label else "empty"
        kept = [True] * len(labels)
        for index in sorted(reasons):
            kept[index] = False
            self.reading.skipped.append(Skipped(unit + places[index], reasons[index]))
        self.texts.append(texts.take(from_numpy(np.flatnonzero(kept))) if reasons else texts)
        self.labels += compress(labels, kept)
        self.places += compress(places, kept)
        return kept


def _values(column: pa.ChunkedArray) -> list[str]:
    cells = as_text(column).to_pylist()
    tidied = {cell: _tidied(cell) for cell in set(cells)}
    return [tidied[cell] for cell in cells]


def _tidied(cell: str) -> str:
    """A label or id: 1.0 is "1", ['a'] is "a" and ["a", "b"] is "a|b"."""
    cell = cell.strip().strip("\ufeff\0")
    if _LIST.fullmatch(cell):
        items = "|".join(str(ast.literal_eval(item)).strip() for item in re.findall(_ITEM, cell))
        # JSON escapes an emoji as two halves.
        return items.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return cell[:-2] if cell.endswith(".0") and cell[:-2].lstrip("-").isdecimal() else cell
