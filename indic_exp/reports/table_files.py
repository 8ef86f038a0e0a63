"""Writing a stream of tables in the format that a file's name asks for."""

import gzip
import json
import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
import pyarrow.csv

from indic_exp.corpus.readers.formats import FOREIGN_SUFFIXES, TABLE_SUFFIXES
from indic_exp.corpus.readers.table import as_text, cell_text
from indic_exp.errors import ConfigError, DataError
from indic_exp.parallel import thread_stream
from indic_exp.reports.spreadsheet import as_inert

#: Takes one table or more, all of one schema.
Writer = Callable[[Iterable[pa.Table], IO[bytes]], None]


def writer_for(path: Path) -> Writer:
    """CSV, unless the ending names another format."""
    suffix = path.suffix.lower()
    if suffix == ".gz":
        return partial(_write_gzipped, writer_for(path.with_suffix("")))
    if suffix not in _WRITERS and suffix in {*TABLE_SUFFIXES, *FOREIGN_SUFFIXES, ".zip", ".tar"}:
        raise ConfigError(f"Cannot write {suffix} files. Choose one of {', '.join(_WRITERS)}.")
    return _WRITERS.get(suffix, write_delimited)


def write_delimited(tables: Iterable[pa.Table], file: IO[bytes], delimiter: str = ",") -> None:
    def formatted(numbered: tuple[int, pa.Table]) -> pa.Buffer:
        number, table = numbered
        columns = [_printable(table[name], name) for name in table.column_names]
        options = pyarrow.csv.WriteOptions(include_header=not number, delimiter=delimiter)
        # Arrow writes to a Python file four times as slowly as to its own memory.
        written = pa.BufferOutputStream()
        pyarrow.csv.write_csv(as_inert(pa.table(columns, table.column_names)), written, options)
        return written.getvalue()

    for rows in thread_stream(formatted, enumerate(tables), 1):
        file.write(rows)


def _printable(column: pa.ChunkedArray, name: str) -> pa.Array:
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return column
    try:
        return as_text(column)
    except pa.ArrowException:
        raise DataError(f"The column {name} is not text. Write a .parquet file.") from None


def _write_gzipped(write: Writer, tables: Iterable[pa.Table], file: IO[bytes]) -> None:
    packed: Any = gzip.GzipFile("", "wb", compresslevel=1, fileobj=file, mtime=0)
    with packed:
        write(tables, packed)


def _records(tables: Iterable[pa.Table]) -> Iterator[bytes]:
    encoder = json.JSONEncoder(ensure_ascii=False, default=cell_text)
    for table in tables:
        for row in table.to_pylist():
            yield encoder.encode({name: _finite(cell) for name, cell in row.items()}).encode()


def _finite(cell: Any) -> Any:
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def _write_json_lines(tables: Iterable[pa.Table], file: IO[bytes]) -> None:
    for record in _records(tables):
        file.write(record + b"\n")


def _write_json(tables: Iterable[pa.Table], file: IO[bytes]) -> None:
    file.write(b"[")
    for number, record in enumerate(_records(tables)):
        file.write((b",\n" if number else b"\n") + record)
    file.write(b"\n]\n")


def _write_parquet(tables: Iterable[pa.Table], file: IO[bytes]) -> None:
    from pyarrow.parquet import ParquetWriter

    first = next(tables := iter(tables))
    with ParquetWriter(file, first.schema) as writer:
        writer.write_table(first)
        for table in tables:
            writer.write_table(table)


def _write_workbook(tables: Iterable[pa.Table], file: IO[bytes]) -> None:
    from tempfile import TemporaryDirectory

    from xlsxwriter import Workbook

    options = {"constant_memory": True, "use_zip64": True}
    with TemporaryDirectory() as scratch, Workbook(file, {**options, "tmpdir": scratch}) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(_rows(tables)):
            for column, cell in enumerate(map(_finite, cells)):
                # Excel keeps 15 digits of a number. A cell written as a string is never run.
                if type(cell) is float or (type(cell) is int and abs(cell) < 10**15):
                    failed = sheet.write_number(row, column, cell)
                else:
                    failed = cell not in (None, "") and sheet.write_string(
                        row, column, cell_text(cell)
                    )
                if failed:
                    raise DataError(
                        f"Row {row + 1:,} does not fit in an Excel sheet, which holds 1,048,576 "
                        "rows and 32,767 characters in a cell. Write a .csv or .parquet file."
                    )


def _rows(tables: Iterable[pa.Table]) -> Iterator[Iterable[Any]]:
    for number, table in enumerate(tables):
        if not number:
            yield table.column_names
        yield from zip(*(column.to_pylist() for column in table), strict=True)


_WRITERS: dict[str, Writer] = {
    ".csv": write_delimited,
    ".tsv": partial(write_delimited, delimiter="\t"),
    ".xlsx": _write_workbook,
    ".json": _write_json,
    ".jsonl": _write_json_lines,
    ".ndjson": _write_json_lines,
    ".parquet": _write_parquet,
}
