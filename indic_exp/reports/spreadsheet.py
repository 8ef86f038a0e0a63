"""CSV files that are safe to open in a spreadsheet."""

from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_NUMBER = r"^[+\-]?(\d+\.?\d*|\.\d+)([eE][+\-]?\d+)?$"


def as_inert(table: pa.Table) -> pa.Table:
    """The table with an apostrophe before each name or cell that a spreadsheet would run."""
    names = _inert(pa.array(table.column_names, pa.string())).to_pylist()
    return pa.Table.from_arrays([_inert(column) for column in table.columns], names)


def _inert(cells: pa.Array) -> pa.Array:
    if not (pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)):
        return cells
    runs = pc.match_substring_regex(cells, _FORMULA)
    if not pc.any(runs).as_py():
        return cells
    runs = pc.and_not(runs, pc.match_substring_regex(cells, _NUMBER))
    return pc.if_else(runs, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)


def write_csv(table: pa.Table, path: Path, notice: str | None = None) -> None:
    """A `notice`, such as the sample's, goes in a last column."""
    if notice:
        table = table.append_column("notice", pa.repeat(notice, len(table)))
    with path.open("wb") as file:
        pyarrow.csv.write_csv(as_inert(table), file)
