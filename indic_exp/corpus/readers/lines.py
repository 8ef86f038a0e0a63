"""Plain text with a document a line, and fastText's `__label__` lines."""

import re
from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from indic_exp.corpus.readers.decoding import numbered_lines
from indic_exp.corpus.readers.files import File
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.table import Batch, Table, from_cells, from_utf8, text_schema

_LABEL = re.compile(r"__label__(\S*)\s*")


def is_fasttext(head: bytes) -> bool:
    lines = [line for line in head.splitlines()[:20] if line.strip()]
    return 2 * sum(b"__label__" in line for line in lines) > len(lines)


def read_lines(file: File, reading: Reading) -> Table:
    schema = text_schema(["text"])

    def read() -> Iterator[Batch]:
        for numbers, lines in numbered_lines(file, reading):
            yield Batch(pa.Table.from_arrays([from_utf8(lines)], schema=schema), np.array(numbers))

    return Table(file.name, schema, read, unit="line")


def read_fasttext(file: File, reading: Reading) -> Table:
    """Several labels on a line become one cell, "a|b", which the audit points out."""
    schema = text_schema(["label", "text"])

    def read() -> Iterator[Batch]:
        for numbers, lines in numbered_lines(file, reading):
            filled = [index for index, line in enumerate(lines) if line.strip()]
            split = [_LABEL.split(lines[index].decode()) for index in filled]
            labels = ["|".join(label.rstrip(",") for label in parts[1::2]) for parts in split]
            texts = ["".join(parts[::2]).strip() for parts in split]
            cells = pa.Table.from_arrays([from_cells(labels), from_cells(texts)], schema=schema)
            yield Batch(cells, np.array(filled, dtype=np.int64) + numbers.start)

    return Table(file.name, schema, read, unit="line")
