"""Documents to categorize, streamed with all their columns."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from indic_exp.corpus.readers.columns import find_column, only_column
from indic_exp.corpus.readers.decoding import CHUNK_BYTES
from indic_exp.corpus.readers.files import File, find_files, readable
from indic_exp.corpus.readers.folders import read_document, sort_files
from indic_exp.corpus.readers.formats import read_tables
from indic_exp.corpus.readers.options import Reading, ReadOptions, Skipped
from indic_exp.corpus.readers.table import (
    TEXT,
    Batch,
    Table,
    as_text,
    from_cells,
    from_utf8,
    text_schema,
)

BATCH_BYTES = 2**23


@dataclass(frozen=True)
class DocumentStream:
    """`skipped` holds the files left out, never a row. `notes` may grow as batches are read."""

    schema: pa.Schema
    text_column: str
    files: list[Path]
    skipped: list[Skipped]
    notes: list[str]
    _tables: list[tuple[Table, list[str]]]
    _batch_bytes: int

    @property
    def columns(self) -> list[str]:
        return self.schema.names

    def batches(self) -> Iterator[pa.Table]:
        """Every row in order, in tables of one schema; none is empty."""
        held: list[pa.Table] = []
        size = 0
        for table, names in self._tables:
            for batch in table.batches():
                if len(batch.numbers):
                    held.append(self._conformed(batch.cells.rename_columns(names)))
                    size += held[-1].nbytes
                if held and size >= self._batch_bytes:
                    yield pa.concat_tables(held)
                    held, size = [], 0
        if held:
            yield pa.concat_tables(held)

    def texts(self, batch: pa.Table) -> pa.LargeStringArray:
        """A batch's texts as one array, with "" where a text is missing."""
        with readable(f"the column {self.text_column}"):
            return as_text(batch[self.text_column])

    def _conformed(self, cells: pa.Table) -> pa.Table:
        if cells.schema == self.schema:
            return cells
        columns = []
        for column in self.schema:
            if column.name not in cells.column_names:
                columns.append(pa.nulls(len(cells), column.type))
            else:
                own = cells[column.name]
                columns.append(own if own.type == column.type else as_text(own))
        return pa.Table.from_arrays(columns, schema=self.schema)


def open_documents(
    path: str | Path,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    batch_bytes: int = BATCH_BYTES,
) -> DocumentStream:
    """The documents at `path`; "-" is standard input. In a folder, a text file is one document."""
    reading = Reading(options, labelled=False)
    found, collection = find_files(path)
    files, documents = sort_files(found, str(path), reading) if collection else (found, False)
    if documents:
        tables = [_folder_table(str(path), files, reading)]
    else:
        tables = [table for file in files for table in read_tables(file, reading)]

    # Several tables become one with all their columns, and the texts under the first's name.
    text_column = None
    named = []
    types: dict[str, pa.DataType] = {}
    for table in tables:
        names = table.schema.names
        alone = len(names) == 1
        text = only_column(table, reading) if alone else find_column(table, reading, "text", set())
        text_column = names[text] if text_column is None else text_column
        names = [f"{name}_2" if name == text_column else name for name in names]
        names[text] = text_column
        named.append((table, names))
        for name, kind in zip(names, table.schema.types, strict=True):
            types[name] = kind if types.get(name, kind) == kind else TEXT
    assert text_column is not None
    on_disk = list(dict.fromkeys(file.on_disk for file in found if file.on_disk))
    schema = pa.schema(types.items())
    return DocumentStream(
        schema, text_column, on_disk, reading.skipped, reading.notes, named, batch_bytes
    )


def _folder_table(name: str, files: list[File], reading: Reading) -> Table:
    schema = text_schema(["path", "text"])

    def read() -> Iterator[Batch]:
        texts, size = [], 0
        for done, file in enumerate(files, 1):
            texts.append(read_document(file, reading))
            size += len(texts[-1])
            if size >= CHUNK_BYTES or done == len(files):
                start = done - len(texts)
                columns = [
                    from_cells(each.relative for each in files[start:done]),
                    from_utf8(texts),
                ]
                yield Batch(
                    pa.Table.from_arrays(columns, schema=schema), np.arange(start, done) + 1
                )
                texts, size = [], 0

    return Table(name, schema, read, unit="file")
