"""Parquet, a few megabytes at a time."""

from collections.abc import Iterator
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from indic_exp.corpus.readers.decoding import CHUNK_BYTES
from indic_exp.corpus.readers.files import File, check_unpacked
from indic_exp.corpus.readers.table import Batch, Table


def _open(stream: IO[bytes]) -> pq.ParquetFile:
    """By default Arrow holds a whole row group in memory, and often that is the whole file."""
    return pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)


def read_parquet(file: File) -> Table:
    with file.seekable() as stream:
        parquet = _open(stream)
        schema, about = parquet.schema_arrow.remove_metadata(), parquet.metadata
        stated = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        check_unpacked(file.name, stated)
        # The stated size counts a repeated value once, so a few rows are measured too.
        first = next(parquet.iter_batches(8, use_threads=False), None)
        measured = first.nbytes // len(first) if first else 0
    row_bytes = max(1, measured, stated // max(1, about.num_rows))

    def read() -> Iterator[Batch]:
        done = size = 0
        with file.seekable() as stream:
            parquet = _open(stream)
            for rows in parquet.iter_batches(CHUNK_BYTES // row_bytes + 1, use_threads=False):
                numbers = np.arange(done, done + len(rows)) + 1
                done, size = done + len(rows), size + rows.nbytes
                if size > 16 * CHUNK_BYTES:
                    check_unpacked(file.name, size / done * about.num_rows)
                yield Batch(pa.Table.from_arrays(rows.columns, schema=schema), numbers)

    return Table(file.name, schema, read)
