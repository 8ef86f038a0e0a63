"""Tables with no label column, whose folders, files or sheets are named for their categories."""

import re
from pathlib import PurePosixPath
from urllib.parse import unquote

from indic_exp.corpus.readers.columns import has_plain_name, possible_labels, same_name, usual_role
from indic_exp.corpus.readers.files import File
from indic_exp.corpus.readers.folders import SPLIT
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.table import Table
from indic_exp.errors import DataError

#: As the label column, this stands for the name of each table.
TABLE_NAME = "table_name"
_SPLIT_AFFIX = re.compile(rf"^({SPLIT})([-_.]|$)|[-_.]({SPLIT})$", re.IGNORECASE)
_MONTHS = "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
#: What tells the portions of one corpus apart: shards, numbers, splits and months.
_SERIAL = re.compile(
    rf"\d{{5}}.*|[-_ .()\d]|(?<![a-z])({SPLIT}|{_MONTHS}|oct(ober)?|(nov|dec)(ember)?|sheet|part"
    r"|readme|notes)(?![a-z])"
)


def table_categories(tables: list[tuple[File, Table]], reading: Reading) -> list[str] | None:
    """Each table's category, or None if the labels are in a column."""
    typed = reading.options.label_column
    if typed is None and any(has_plain_name(table.schema.names, "label") for _, table in tables):
        return None
    partitions = [_partition(file, typed) for file, _ in tables]
    if any(partitions):
        return partitions
    if typed not in (None, TABLE_NAME):
        return None
    levels = _levels(tables)
    names = next((level for level in levels if len(_kinds(level)) > 1), None)
    if typed == TABLE_NAME:
        return names or next((level for level in levels if len({*level} - {""}) > 1), levels[-2])
    if names is None:
        return None
    columns = [possible_labels(table, reading) for _, table in tables]
    shown = ", ".join(list(dict.fromkeys(filter(None, names)))[:10])
    choice = f"For the names, give {reading.override('label_column', TABLE_NAME)}"
    if rivals := list(dict.fromkeys(name for found in columns for name in found)):
        # Bare files of text and label, named train or test, are how data sets are published.
        if all(not t.has_header and _SPLIT_AFFIX.search(f.parts[-1]) for f, t in tables):
            return None
        raise DataError(
            f"The labels could be the tables' names ({shown}) or the column "
            f"{' or '.join(rivals[:5])}. {choice}; for a column, "
            f"{reading.override('label_column', rivals[0])}."
        )
    if len(_kinds(names) - {""}) < len({name.casefold() for name in names if name}):
        raise DataError(
            f"The tables have no label column, and not all their names ({shown}) look like "
            f"categories. {choice}, or put each category's tables in a folder of its own."
        )
    reading.note(f"The tables have no label column, so their names are the categories: {shown}.")
    return names


def _partition(file: File, typed: str | int | None) -> str:
    """Spark and Arrow move a column into folders named label=value."""
    for key, equals, value in (part.partition("=") for part in file.parts[:-1]):
        if equals and (usual_role(key) == "label" if typed is None else same_name(key, typed)):
            return _unescaped(value)
    return ""


def _unescaped(value: str) -> str:
    return "" if value == "__HIVE_DEFAULT_PARTITION__" else unquote(value).strip()


def _levels(tables: list[tuple[File, Table]]) -> list[list[str]]:
    """The tables' names at each level: folders from the outermost, then files, then sheets."""
    folders = [
        ["".join(file.parts[:-1][depth : depth + 1]) for file, _ in tables]
        for depth in range(max(len(file.parts) for file, _ in tables) - 1)
    ]
    levels = [
        *([_unescaped(name.rpartition("=")[2]) for name in level] for level in folders),
        [PurePosixPath(file.parts[-1]).stem for file, _ in tables],
        [table.name.removeprefix(file.name)[1:-1] for file, table in tables],
    ]
    return [[_SPLIT_AFFIX.sub("", name).strip() or name for name in level] for level in levels]


def _kinds(names: list[str]) -> set[str]:
    return {_SERIAL.sub("", name.casefold()) for name in names if name}
