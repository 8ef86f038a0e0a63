"""CSV and TSV. Arrow parses each chunk that is shown to be tidy; Python's csv parses the rest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from indic_exp import limits
from indic_exp.corpus.readers.decoding import utf8_chunks
from indic_exp.corpus.readers.dialect import Dialect, find_dialect
from indic_exp.corpus.readers.files import File
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.table import Batch, Table, batch_of, text_schema, too_long

_QUOTE, _LF, _CR = b'"\n\r'
# A whole quoted cell with a \" where CSV's own rules allow no quote.
_ESCAPED_CELL = re.compile(
    rb'(?:^|[\t,;|] ?)"(?:[^"\\]++|\\[^"])*+\\"'
    rb'(?:(?![\t;|"\r\n]|,\S)(?:[^"\\]++|\\.)*+"(?![^\t,;|\r\n])'
    rb'|"(?:$|[\t,;|\r](?! )))',
    re.DOTALL | re.MULTILINE,
)
_ESCAPE = re.compile(rb'\\["\\\n]|(?<![^\t,;|\n])\\N(?![^\t,;|\r\n])')
_UNESCAPED = {b'\\"': b'""', b"\\\\": b"\\", b"\\\n": b"\n", b"\\N": b""}

# The rows, the number of bytes that they take up, and their count with blank lines included.
Parsed = tuple[Batch, int, int]


def read_delimited(file: File, head: bytes, reading: Reading) -> Table:
    lines = _lines(next(_standard([head])))
    dialect, records = find_dialect(lines, file.suffix, reading)
    header = dialect.header
    assert header
    header.note_titles([record.cells for record in records], file.name, reading)
    above = "".join(lines[: records[header.start - 1].end]) if header.start else ""
    schema = text_schema(header.names)
    read = partial(_batches, file, reading, dialect, schema, len(above.encode()), header.start)
    return Table(file.name, schema, read, has_header=header.start > 0)


def _standard(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Spark and MySQL escape with a backslash. Once a cell shows that, the escapes are undone."""
    escaped = False
    for chunk in chunks:
        # The search for one byte is by far the fastest, and clean files stop at it.
        if b"\\" in chunk:
            escaped = escaped or (b'\\"' in chunk and bool(_ESCAPED_CELL.search(chunk)))
        yield _ESCAPE.sub(lambda found: _UNESCAPED[found[0]], chunk) if escaped else chunk


def _batches(
    file: File, reading: Reading, dialect: Dialect, schema: pa.Schema, skip: int, above: int
) -> Iterator[Batch]:
    held, in_quotes = b"", False
    for chunk in chain(_standard(utf8_chunks(file, reading)), [None]):
        data = held + (chunk or b"")
        data, skip = data[skip:], max(0, skip - len(data))
        overdue = len(held) > limits.DOCUMENT_BYTES
        if overdue and not dialect.is_row(held[: 2**20].splitlines()[0].decode(errors="ignore")):
            raise too_long(f"The quote that opens in row {above + 1} of {file.name}")
        final = chunk is None or overdue
        if not data or (in_quotes and not final and _QUOTE not in (chunk or b"")):
            held = data
            continue
        in_quotes = False
        parsed = _parse_tidy(data, dialect, schema)
        if parsed is None or (final and parsed[1] < len(data)):
            parsed, repaired = _parse_untidy(data, dialect, schema, final)
            in_quotes = parsed[1] < len(data)
            for repair, row in repaired.items():
                if not any(note.startswith(f"{file.name}: {repair}") for note in reading.notes):
                    reading.note(f"{file.name}: {repair}, first in row {above + row}.")
        batch, used, rows = parsed
        yield replace(batch, numbers=batch.numbers + above)
        held, above = data[used:], above + rows


def _parse_tidy(data: bytes, dialect: Dialect, schema: pa.Schema) -> Parsed | None:
    """The whole rows in `data`, unless Arrow could misread them: it lets a stray quote run on."""
    codes = np.frombuffer(data, np.uint8)
    quotes, breaks = np.flatnonzero(codes == _QUOTE), np.flatnonzero(codes == _LF)
    closing = np.flatnonzero(np.searchsorted(quotes, breaks) % 2 == 0)
    if dialect.spaced or not len(closing):
        return None
    ends = breaks[closing] + 1
    starts = np.append(0, ends[:-1])
    quotes = quotes[quotes < ends[-1]]
    # At the first byte, index -1 is the last line end.
    codes = codes[: ends[-1]]
    beside = np.append(codes[quotes[0::2] - 1], codes[quotes[1::2] + 1])
    if not np.isin(beside, [ord(dialect.separator), _QUOTE, _LF, _CR]).all():
        return None
    opening = np.append(0, closing[:-1] + 1)
    for row in np.flatnonzero(closing > opening):
        first, last = data[starts[row] : breaks[opening[row]]], breaks[closing[row] - 1] + 1
        if first.count(dialect.separator.encode()) == dialect.width - 1 and dialect.merges_rows(
            first.decode(), data[last : ends[row]].decode()
        ):
            return None
    filled = ends - starts > 1 + (codes[starts] == _CR)
    # Arrow's own memory: one of its threads that frees Python's during exit aborts the process.
    copy = pa.allocate_buffer(len(codes))
    np.frombuffer(copy, np.uint8)[:] = codes
    try:
        cells = arrow_csv.read_csv(
            pa.BufferReader(copy),
            arrow_csv.ReadOptions(
                column_names=schema.names, block_size=len(codes) + 1, use_threads=False
            ),
            arrow_csv.ParseOptions(delimiter=dialect.separator, newlines_in_values=True),
            arrow_csv.ConvertOptions(column_types=schema, check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    if len(cells) != (len(ends) if dialect.width == 1 else filled.sum()):
        return None
    return Batch(cells, np.flatnonzero(filled) + 1), len(codes), len(ends)


def _parse_untidy(
    data: bytes, dialect: Dialect, schema: pa.Schema, final: bool
) -> tuple[Parsed, dict[str, int]]:
    """The whole rows in `data`, and the first row that needed each kind of repair."""
    lines = _lines(data)
    rows: list[list[str]] = []
    numbers, doubts = [], {}
    repaired: dict[str, int] = {}
    number = end = 0
    for number, record in enumerate(dialect.records(lines, final), 1):
        end = record.end
        if dialect.width > 1 and lines[record.start].isspace() and len(record.cells) < 2:
            continue
        cells, sure = dialect.fit(record.cells)
        if not sure:
            doubts[len(rows)] = f"{len(record.cells)} cells in a table of {dialect.width} columns"
        if record.stray_quote:
            repaired.setdefault("stray quotes were read as part of the text", number)
        if (
            dialect.width > 1
            and cells != record.cells[: dialect.width]
            and len(record.cells) > dialect.width
        ):
            repaired.setdefault("extra cells in a row were joined to its text", number)
        rows.append(cells)
        numbers.append(number)
    used = len(data) - len("".join(lines[end:]).encode())
    return (replace(batch_of(schema, rows, numbers), doubts=doubts), used, number), repaired


def _lines(data: bytes) -> list[str]:
    # As bytes, since str.splitlines also cuts at characters that don't end a row.
    return [line.decode() for line in data.splitlines(keepends=True)]
