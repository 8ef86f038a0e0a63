"""The form that every format is read into, and the passage between cells and text."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from indic_exp import limits
from indic_exp.arrays import Array, as_numpy, from_numpy, offsets_of
from indic_exp.corpus.readers.files import readable
from indic_exp.errors import DataError

TEXT = pa.large_string()
SAMPLE_ROWS = 1000


@dataclass(frozen=True)
class Batch:
    """Rows, their numbers in the file, and by index those whose cells may be out of place."""

    cells: pa.Table
    numbers: Array
    doubts: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Table:
    """A file or sheet. `read` starts from the top each time; `unit` is what its numbers count."""

    name: str
    schema: pa.Schema
    read: Callable[[], Iterator[Batch]]
    unit: str = "row"
    has_header: bool = True
    #: The columns that hold lists or objects.
    nested: frozenset[str] = frozenset()

    def batches(self) -> Iterator[Batch]:
        with readable(self.name):
            for batch in self.read():
                self._check_sizes(batch)
                yield batch

    @cached_property
    def sample(self) -> list[list[str]]:
        """For each column, the cells that aren't blank in rows spread over the first batch."""
        for batch in self.batches():
            if rows := len(batch.numbers):
                picked = batch.cells.take(from_numpy(np.arange(0, rows, rows // SAMPLE_ROWS + 1)))
                columns = [map(cell_text, column.to_pylist()) for column in picked.columns]
                return [[cell.strip() for cell in cells if cell.strip()] for cells in columns]
        return [[] for _ in self.schema]

    def _check_sizes(self, batch: Batch) -> None:
        for column in batch.cells.columns:
            if column.nbytes > limits.DOCUMENT_BYTES and column.type in (TEXT, pa.string()):
                sizes = as_numpy(pc.binary_length(as_text(column)), np.int64)
                if sizes.max() > limits.DOCUMENT_BYTES:
                    raise too_long(f"{self.name}, {self.unit} {batch.numbers[sizes.argmax()]}")


def too_long(where: str) -> DataError:
    return DataError(
        f"{where} holds more than {limits.DOCUMENT_BYTES // 2**20} MB, the limit for one "
        "document. Split it into smaller documents."
    )


def text_schema(names: Iterable[str]) -> pa.Schema:
    return pa.schema([(name, TEXT) for name in names])


def from_utf8(cells: Sequence[bytes | None]) -> pa.LargeStringArray:
    present = np.array([cell is not None for cell in cells], dtype=bool)
    filled = [cell or b"" for cell in cells]
    offsets = offsets_of(np.fromiter(map(len, filled), np.int64, len(filled)))
    buffers = (np.packbits(present, bitorder="little"), offsets, b"".join(filled))
    return pa.Array.from_buffers(TEXT, len(cells), [pa.py_buffer(part) for part in buffers])


def from_cells(cells: Iterable[Any]) -> pa.LargeStringArray:
    # JSON can hold half an emoji, which UTF-8 cannot.
    return from_utf8([c if c is None else cell_text(c).encode(errors="replace") for c in cells])


def batch_of(schema: pa.Schema, rows: Sequence[Sequence[Any]], numbers: Sequence[int]) -> Batch:
    columns = [
        from_cells([row[index] for row in rows]).cast(kind)
        for index, kind in enumerate(schema.types)
    ]
    return Batch(pa.Table.from_arrays(columns, schema=schema), np.array(numbers, dtype=np.int64))


def common_type(kinds: set[type]) -> pa.DataType:
    """Numbers and truth values keep their type in a column that holds nothing else."""
    kinds = kinds - {type(None)}
    if float in kinds and kinds <= {int, float}:
        return pa.float64()
    return pa.int64() if kinds == {int} else pa.bool_() if kinds == {bool} else TEXT


def kind_of(cell: Any) -> type:
    """A whole number too long for a float to hold exactly counts as text."""
    return str if type(cell) is int and abs(cell) > 2**53 else type(cell)


def cell_text(cell: Any) -> str:
    """A cell as its user sees it: 1.0 is "1", and a list or an object is its JSON."""
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, bool | list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def as_text(column: pa.ChunkedArray) -> pa.LargeStringArray:
    """A column of any type as one array of strings, with "" for a missing value."""
    if pa.types.is_nested(column.type) or pa.types.is_floating(column.type):
        # NaN, the one value unequal to itself, is how pandas writes a missing number.
        cells = from_cells(cell if cell == cell else None for cell in column.to_pylist())
    else:
        column = column.cast(TEXT)
        cells = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return pc.coalesce(cells, from_utf8([b""])[0]) if cells.null_count else cells
