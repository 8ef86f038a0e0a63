"""How a CSV or TSV file is laid out, and how its untidy rows are read."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, islice

from indic_exp.corpus.readers.columns import like_labels, usual_role
from indic_exp.corpus.readers.header import HEAD_ROWS, Header, find_header
from indic_exp.corpus.readers.options import Reading

_SEPARATORS = "\t,;|"
# A wider row is a long text.
_MOST_COLUMNS = 16_384
_MOST_UNNAMED_COLUMNS = 100
_ONE_COLUMN = Header(["column_1"], 0)


@dataclass(frozen=True)
class Record:
    """A row's cells, and the lines `start` to `end` that it takes up."""

    cells: list[str]
    start: int
    end: int
    stray_quote: bool = False


@dataclass(frozen=True)
class Dialect:
    """`head` is the first rows as they were first split; `spaced` is a space after separators."""

    separator: str
    header: Header | None = None
    head: tuple[list[str], ...] = ()
    spaced: bool = False

    @property
    def width(self) -> int:
        return len(self.header.names) if self.header else 0

    def records(self, lines: list[str], final: bool) -> Iterator[Record]:
        """Rows by the rules of CSV, except that a stray quote never runs past its own line.

        Unless the lines are `final`, a row whose quote is still open at their end is held back.
        """
        start = 0
        while start < len(lines):
            first = start
            reader = csv.reader(
                map(lines.__getitem__, range(first, len(lines))),
                delimiter=self.separator,
                skipinitialspace=self.spaced,
                strict=True,
            )
            try:
                for cells in reader:
                    end = first + reader.line_num
                    if end - start > 1 and self.merges_rows(lines[start], lines[end - 1]):
                        break
                    if len(cells) < self.width and self.is_row(lines[start]):
                        break
                    yield Record(cells, start, end)
                    start = end
                else:
                    return
            except csv.Error as error:
                if not final and "end of data" in str(error):
                    return
            yield Record(self._split_leniently(lines[start]), start, start + 1, stray_quote=True)
            start += 1

    def merges_rows(self, first_line: str, last_line: str) -> bool:
        """Whether two stray quotes, which CSV's rules would pair, lie in rows of their own."""
        return self.is_row(last_line) and self.is_row(first_line)

    def is_row(self, line: str) -> bool:
        """Whether a line, its quotes taken as letters, is clearly a whole row."""
        if self.width < 2 or line.count(self.separator) != self.width - 1:
            return False
        cells = self._split(line)
        return self._has_labels(cells) or (self.separator == "\t" and all(map(str.strip, cells)))

    def fit(self, cells: list[str]) -> tuple[list[str], bool]:
        """A row made as wide as the table, and whether its cells are surely in their columns."""
        extra = len(cells) - self.width
        if extra <= 0:
            padded = cells + [""] * -extra
            return padded, not extra or self._has_labels(padded)
        if not "".join(cells[self.width :]).strip():
            return cells[: self.width], True
        # The likeliest cause is a separator in a text that has no quotes around it.
        joined, after = self._joined(cells, self._text_column), self._text_column + 1
        fitted_before = self._has_labels([""] * after + cells[after:])
        return joined, after == self.width or (self._has_labels(joined) and not fitted_before)

    def _split(self, line: str) -> list[str]:
        return line.rstrip("\r\n").split(self._joint)

    def _split_leniently(self, line: str) -> list[str]:
        """A cell is quoted only if it also ends with a quote; other quotes are letters."""
        plain = self._split(line)
        if self.separator == "\t" or self.is_row(line):
            return plain
        mark = re.escape(self.separator)
        end = mark + " ?" * self.spaced
        cell = rf'"((?:[^"]|"(?!{mark}))*+)"{end}|([^{mark}]*){end}'
        found = re.findall(cell, line.rstrip("\r\n") + self.separator)
        return [quoted.replace('""', '"') or bare for quoted, bare in found]

    def _has_labels(self, cells: list[str]) -> bool:
        pairs = zip(cells, self.labels, strict=False)
        return any(cell.strip() in labels for cell, labels in pairs)

    def _joined(self, cells: list[str], column: int) -> list[str]:
        end = column + len(cells) - self.width + 1
        return [*cells[:column], self._joint.join(cells[column:end]), *cells[end:]]

    @property
    def _joint(self) -> str:
        return self.separator + " " * self.spaced

    @cached_property
    def _usual_rows(self) -> list[list[str]]:
        """The first rows that fit, and those with extra cells too if these are common."""
        long = [row for row in self.head if "".join(row[self.width :]).strip()]
        common = len(long) > max(2, len(self.head) // 10)
        return [row for row in self.head if len(row) == self.width] + long * common

    @cached_property
    def labels(self) -> list[set[str]]:
        """The values of each column that is like a column of labels."""
        rows = [self._joined(row, self._text_column) for row in self._usual_rows]
        columns = [[row[index].strip() for row in rows] for index in range(self.width)]
        return [set(cells) - {""} if like_labels(cells) else set() for cells in columns]

    @cached_property
    def _text_column(self) -> int:
        """The column that is named so, else the longest if it takes each row's extra cells."""
        names = self.header.names if self.header else []
        named = [index for index, name in enumerate(names) if usual_role(name) == "text"]

        def size(column: int) -> tuple[int, int]:
            spans = (row[column : column + len(row) - self.width + 1] for row in self._usual_rows)
            return sum(len(cell) for span in spans for cell in span), column

        return max(named or range(self.width), key=size)


def find_dialect(lines: list[str], suffix: str, reading: Reading) -> tuple[Dialect, list[Record]]:
    """The separator under which the first lines make the best table, and their rows under it."""
    csv.field_size_limit(2**31 - 1)
    usual = "\t" if suffix == ".tsv" else ","
    tried = [
        _tried(Dialect(separator), lines, reading)
        for separator in _SEPARATORS
        if separator == usual or any(separator in line for line in lines[:HEAD_ROWS])
    ]

    def merit(dialect: Dialect) -> tuple[int, bool, float, bool, bool]:
        assert dialect.header
        fitting = sum(len(row) == dialect.width for row in dialect.head) / max(1, len(dialect.head))
        labelled = any(dialect.labels)
        # Prose is full of commas and bars, so a separator must split nearly every line alike.
        split = dialect.width > 1 and (fitting > 0.8 or labelled or dialect.header.start > 0)
        preferred = dialect.separator == usual
        return dialect.header.known, split, fitting + labelled, dialect.separator == "\t", preferred

    dialect, records = max(tried, key=lambda pair: merit(pair[0]))
    if dialect.header and not dialect.header.known and not merit(dialect)[1]:
        header = dialect.header if dialect.width == 1 else _ONE_COLUMN
        return replace(dialect, separator=usual, header=header), records
    return dialect, records


def _tried(dialect: Dialect, lines: list[str], reading: Reading) -> tuple[Dialect, list[Record]]:
    # The lines may end in the middle of a text; a quote that is open for most of them is a stray.
    records = list(islice(dialect.records(lines, final=False), HEAD_ROWS))
    if not records or (len(records) < HEAD_ROWS and 2 * records[-1].end <= len(lines)):
        records = list(islice(dialect.records(lines, final=True), HEAD_ROWS))
    rows = [record.cells for record in records]
    header = find_header([row[: _MOST_COLUMNS + 1] for row in rows], reading)
    if len(header.names) > (_MOST_COLUMNS if header.start else _MOST_UNNAMED_COLUMNS):
        header = _ONE_COLUMN
    table = [row for row in rows[max(0, header.start - 1) :] if "".join(row).strip()]
    if header.start and _has_row_numbers(header.names, table[1:]):
        header = replace(header, names=["", *header.names])
    wide = [row for row in table if len(row) > 1]
    if not dialect.spaced and len(header.names) > 1 and all(r[1].startswith(" ") for r in wide):
        return _tried(replace(dialect, spaced=True), lines, reading)
    return replace(dialect, header=header, head=tuple(table[header.start > 0 :])), records


def _has_row_numbers(names: list[str], rows: list[list[str]]) -> bool:
    """R's write.table numbers the rows, and its header has no cell for that column."""
    if "" in names or {len(row) for row in rows} != {len(names) + 1}:
        return False
    *columns, last = zip(*rows, strict=True)
    numbered = [len(set(cells)) == len(rows) and "".join(cells).isdecimal() for cells in columns]
    misnamed = any(usual_role(name) in ("text", "label") for name in compress(names, numbered))
    return len(rows) > 5 and numbered[0] and misnamed and any(last)
