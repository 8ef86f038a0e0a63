"""Parquet, a few megabytes at a time."""

from collections.abc import Iterator
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from indic_exp.corpus.readers.columns import needs_flattening
from indic_exp.corpus.readers.decoding import CHUNK_BYTES
from indic_exp.corpus.readers.files import File, check_unpacked
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.table import Batch, Table


def _open(stream: IO[bytes]) -> pq.ParquetFile:
    """By default Arrow holds a whole row group in memory, and often that is the whole file."""
    return pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)


def _flat(cells: pa.Table) -> pa.Table:
    while any(map(pa.types.is_struct, cells.schema.types)):
        cells = cells.flatten()
    return cells


def read_parquet(file: File, reading: Reading) -> Table:
    with file.seekable() as stream:
        parquet = _open(stream)
        schema, about = parquet.schema_arrow.remove_metadata(), parquet.metadata
        stated = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        check_unpacked(file.name, stated)
        # The stated size counts a repeated value once, so a few rows are measured too.
        first = next(parquet.iter_batches(8, use_threads=False), None)
        measured = first.nbytes // len(first) if first else 0
    row_bytes = max(1, measured, stated // max(1, about.num_rows))
    plain = [column.name for column in schema if not pa.types.is_struct(column.type)]
    flatten = len(plain) < len(schema) and needs_flattening(plain, reading)
    shown = _flat(pa.Table.from_batches([], schema)).schema if flatten else schema

    def read() -> Iterator[Batch]:
        done = size = 0
        with file.seekable() as stream:
            parquet = _open(stream)
            for rows in parquet.iter_batches(CHUNK_BYTES // row_bytes + 1, use_threads=False):
                numbers = np.arange(done, done + len(rows)) + 1
                done, size = done + len(rows), size + rows.nbytes
                if size > 16 * CHUNK_BYTES:
                    check_unpacked(file.name, size / done * about.num_rows)
                cells = pa.Table.from_arrays(rows.columns, schema=schema)
                yield Batch(_flat(cells) if flatten else cells, numbers)

    nested = frozenset(column.name for column in shown if pa.types.is_nested(column.type))
    return Table(file.name, shown, read, nested=nested)
