"""JSON, which is read whole, and JSON Lines, which is streamed."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from indic_exp import limits
from indic_exp.corpus.readers.columns import needs_flattening, usual_role
from indic_exp.corpus.readers.decoding import numbered_lines, utf8_chunks
from indic_exp.corpus.readers.files import File, check_nesting
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.spreadsheet import grid_table
from indic_exp.corpus.readers.table import Batch, Table, batch_of, common_type, kind_of
from indic_exp.errors import DataError

Records = Iterable[tuple[Sequence[int], list[dict[str, Any]]]]

# Not strict: people type tabs and line breaks into strings.
_decode = json.JSONDecoder(strict=False).decode


def read_json(file: File, head: bytes, reading: Reading) -> Table:
    """The content decides between the two, as either is often saved under the other's suffix."""
    lines = [line.strip() for line in head.splitlines()[:50] if line.strip()]
    if len(lines) > 1 and lines[0][:1] + lines[0][-1:] in (b"{}", b'""', b"[]"):
        return _table(file.name, lambda: _line_records(file, reading), "line", reading)
    chunks = utf8_chunks(file, reading, lines=False)
    value = _parse(b"".join(chunks), file.name, 1)
    _check_depth(value, file.name)
    items = _items(value, file.name, reading)
    if items and all(isinstance(item, list) for item in items):
        return grid_table(file.name, items, reading)
    records = [(range(1, len(items) + 1), [_record(item) for item in items])]
    return _table(file.name, lambda: records, "item", reading)


def _table(name: str, records: Callable[[], Records], unit: str, reading: Reading) -> Table:
    """A first pass finds the columns, since any record may bring a new key."""
    kinds: dict[str, set[type]] = {}
    for _, chunk in records():
        for record in chunk:
            for key, cell in record.items():
                kinds.setdefault(key, set()).add(kind_of(cell))
        if len(kinds) > limits.CATEGORIES:
            raise DataError(f"The records of {name} have over {limits.CATEGORIES} different keys.")
    plain = [key for key in kinds if dict not in kinds[key]]
    if len(plain) < len(kinds) and needs_flattening(plain, reading):
        return _table(name, lambda: _flattened(records()), unit, reading)
    names = [key.encode(errors="replace").decode() for key in kinds]
    schema = pa.schema(zip(names, map(common_type, kinds.values()), strict=True))

    def read() -> Iterator[Batch]:
        for numbers, chunk in records():
            yield batch_of(schema, [list(map(record.get, kinds)) for record in chunk], numbers)

    nested = frozenset(key for key in kinds if kinds[key] & {list, dict})
    return Table(name, schema, read, unit, nested=nested)


def _flattened(records: Records) -> Records:
    return ((numbers, [dict(_leaves(record)) for record in chunk]) for numbers, chunk in records)


def _leaves(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, cell in record.items():
        if isinstance(cell, dict):
            yield from _leaves(cell, f"{prefix}{key}.")
        else:
            yield prefix + key, cell


def _line_records(file: File, reading: Reading) -> Records:
    for numbers, lines in numbered_lines(file, reading):
        filled = [pair for pair in zip(numbers, lines, strict=True) if pair[1].strip()]
        values = [_parse(line, file.name, number) for number, line in filled]
        _check_depth(values, file.name, depth=-1)
        if any(isinstance(value, list) for value in values):
            raise DataError(f'Each line of {file.name} must be an object, such as {{"text": "…"}}.')
        yield [number for number, _ in filled], [_record(value) for value in values]


def _parse(data: bytes, name: str, first_line: int) -> Any:
    try:
        return _decode(data.decode())
    except RecursionError:
        return check_nesting(name, limits.NESTING + 1)
    except json.JSONDecodeError as error:
        near = " ".join(error.doc[max(0, error.pos - 15) : error.pos + 15].split())
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        raise DataError(
            f"{name} is not valid JSON at {place}, near {near!r}: {error.msg}."
        ) from None
    except ValueError as error:
        raise DataError(f"{name} is not valid JSON: {error}.") from None


def _check_depth(value: Any, name: str, depth: int = 0) -> None:
    level = [value]
    while level := [item for item in level if isinstance(item, list | dict)]:
        depth += 1
        check_nesting(name, depth)
        level = [inner for item in level for inner in _values(item)]


def _values(container: list[Any] | dict[str, Any]) -> Iterable[Any]:
    return container.values() if isinstance(container, dict) else container


def _record(item: Any) -> dict[str, Any]:
    return item if isinstance(item, dict) else {"text": item}


def _items(value: Any, name: str, reading: Reading) -> list[Any]:
    """The records in any of the shapes that pandas and people write."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    given = (reading.options.text_column, reading.options.label_column)
    named = [key for key in value if usual_role(key) == "text" or key in given]
    if any(isinstance(value[key], str) for key in named) and not any(
        map(_has_records, value.values())
    ):
        return [value]
    holders = [key for key, inner in value.items() if _has_records(inner)]
    if len(holders) == 1:
        return value[holders[0]]
    if holders:
        raise DataError(f"{name} has several lists of records: {', '.join(holders)}. Keep one.")
    objects = [inner for inner in value.values() if isinstance(inner, dict)]
    if len(objects) == 1 and any(map(_has_records, objects[0].values())):
        return _items(objects[0], name, reading)
    if not all(isinstance(inner, list | dict) for inner in value.values()):
        return [value]
    if named:
        rows: dict[Any, dict[str, Any]] = {}
        for key, column in value.items():
            for index, cell in column.items() if isinstance(column, dict) else enumerate(column):
                rows.setdefault(index, {})[key] = cell
        return list(rows.values())
    if all(isinstance(inner, dict) for inner in value.values()):
        return [{"id": key} | record for key, record in value.items()]
    return [{"label": key, "text": text} for key in value for text in _values(value[key])]


def _has_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | dict)
