"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

import pyarrow as pa

from indic_exp.corpus.readers.columns import has_plain_name, usual_role
from indic_exp.corpus.readers.files import File, check_unpacked
from indic_exp.corpus.readers.header import HEAD_ROWS, find_header
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.table import Batch, Table, batch_of, cell_text, common_type, kind_of
from indic_exp.errors import DataError

_BATCH_ROWS = 2000
_CELL_BYTES = 32


def read_workbook(file: File, reading: Reading) -> list[Table]:
    """The sheet that is most like a table of documents, and every other with the same columns."""
    sheets = _sheets(file)
    if not sheets:
        raise DataError(f"{file.name} is empty.")
    headers = {name: find_header(_head(rows), reading) for name, rows in sheets.items()}
    main = max(sheets, key=lambda name: (headers[name].known, len(sheets[name])))
    columns = {name: {*map(str.casefold, header.names)} - {""} for name, header in headers.items()}
    # With a sheet for each category, to leave one out would lose its category.
    by_sheet = reading.labelled and not has_plain_name(headers[main].names, "label")
    kept = [
        name
        for name in sheets
        if columns[name] == columns[main]
        or (by_sheet and "text" in map(usual_role, columns[name] & columns[main]))
    ]
    if len(sheets) > 1:
        others = ", ".join(name for name in sheets if name not in kept)
        left_out = f" Left out, for having other columns: {others}." if others else ""
        reading.note(f"{file.name}: the sheets read are {', '.join(kept)}.{left_out}")
    return [
        grid_table(f"{file.name}[{name}]" if len(kept) > 1 else file.name, sheets[name], reading)
        for name in kept
    ]


def grid_table(name: str, rows: list[list[Any]], reading: Reading) -> Table:
    """Rows of cells of any type, with or without a header."""
    width = max(map(len, rows))
    rows = [[_tidy(cell) for cell in row] + [None] * (width - len(row)) for row in rows]
    head = _head(rows)
    header = find_header(head, reading)
    header.note_titles(head, name, reading)
    data = rows[header.start :]
    schema = pa.schema(
        (column, common_type({kind_of(row[index]) for row in data}))
        for index, column in enumerate(header.names)
    )

    def read() -> Iterator[Batch]:
        for start in range(header.start, len(rows), _BATCH_ROWS):
            part = rows[start : start + _BATCH_ROWS]
            yield batch_of(schema, part, range(start + 1, start + 1 + len(part)))

    return Table(name, schema, read, has_header=header.start > 0)


def _head(rows: list[list[Any]]) -> list[list[str]]:
    return [[cell_text(cell) for cell in row] for row in rows[:HEAD_ROWS]]


def _tidy(cell: Any) -> Any:
    """A workbook stores every number as a float."""
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return None if cell == "" else cell


def _sheets(file: File) -> dict[str, list[list[Any]]]:
    """Visible sheets that hold something, from row 1 and from their first column in use."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    sheets: dict[str, list[list[Any]]] = {}
    merges = file.suffix != ".ods"  # Calamine cannot list an OpenDocument sheet's merged cells.
    with file.seekable() as stream:
        _check_size(stream, file.name)
        stream.seek(0)
        try:
            workbook = CalamineWorkbook.from_filelike(stream)
            for about in workbook.sheets_metadata:
                if about.visible == SheetVisibleEnum.Visible:
                    sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=merges)
                    if sheet.start and (rows := sheet.to_python()):
                        rows = [[] for _ in range(sheet.start[0])] + rows
                        _fill_down(rows, sheet.merged_cell_ranges if merges else [], sheet.start[1])
                        sheets[about.name] = rows
        except CalamineError as error:
            raise DataError(f"Cannot read {file.name} as a workbook: {error}.") from None
    return sheets


def _fill_down(rows: list[list[Any]], merged: list[Any], first_column: int) -> None:
    """A cell merged down one column, often a label, holds for each of its rows."""
    for (top, left), (bottom, right) in merged:
        column = left - first_column
        if left == right and top < len(rows) and 0 <= column < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[column] = rows[top][column]


def _check_size(stream: IO[bytes], name: str) -> None:
    """A sheet is unpacked into a full rectangle, however few of its cells are filled."""
    if not zipfile.is_zipfile(stream):
        return
    with zipfile.ZipFile(stream) as archive:
        check_unpacked(name, sum(member.file_size for member in archive.infolist()))
        for member in archive.namelist():
            with archive.open(member) as part:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"', part.read(4096))
            if corner:
                width = sum((code - 64) * 26**place for place, code in enumerate(corner[1][::-1]))
                reach = f"{name}, whose cells reach to {(corner[1] + corner[2]).decode()},"
                check_unpacked(reach, width * int(corner[2]) * _CELL_BYTES)
