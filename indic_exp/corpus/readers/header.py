"""Where the table starts in a grid of cells, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import takewhile
from statistics import median

from indic_exp.corpus.readers.columns import like_labels, same_name, usual_role
from indic_exp.corpus.readers.options import Reading

HEAD_ROWS = 200
_TITLE_ROWS = 30
_ENGLISH_NAME = re.compile(r" *([A-Za-z_]++ *+){1,3}$")


@dataclass(frozen=True)
class Header:
    """`start` rows lie above the data. `known` counts the roles that the names were known for."""

    names: list[str]
    start: int
    known: int = 0

    def note_titles(self, rows: list[list[str]], name: str, reading: Reading) -> None:
        if any(_filled(row) for row in rows[: max(0, self.start - 1)]):
            reading.note(f"{name}: the header is row {self.start}; what is above it is not read.")


def find_header(rows: list[list[str]], reading: Reading) -> Header:
    """The row with the usual names, else a first row unlike the rest, else no header."""
    width = _usual_width([row for row in rows if _filled(row)])
    scores = [
        (known, len(row) == width, _filled(row), -index)
        for index, row in enumerate(rows[:_TITLE_ROWS])
        if (known := _known_roles(row, reading)) and _heads(rows, index, known)
    ]
    if scores:
        known, *_, index = max(scores)
        return Header(_unique(rows[-index]), 1 - index, known)
    if width == 1 and _names_one_column(rows, reading):
        return Header(_unique(rows[0]), 1)
    full = [index for index, row in enumerate(rows) if len(row) == width and _filled(row) > 1]
    for index in full[:1]:
        rest = [row for row in rows[index + 1 :] if len(row) >= width]
        at_top = all(len(row) <= width for row in rows[:index])
        if at_top and _unlike(rows[index], rest):
            return Header(_unique(rows[index]), index + 1)
    return Header([f"column_{position + 1}" for position in range(width)], 0)


def _names_one_column(rows: list[list[str]], reading: Reading) -> bool:
    """The name that a model was trained on, or a few English words above Indian text."""
    if len(rows) < 2 or len(rows[0]) != 1 or str(reading.options.text_column) == "1":
        return False
    name, trained = rows[0][0], reading.options.trained_column
    below = [text for text in map("".join, rows[1:]) if text.strip()]
    foreign = bool(below) and not any(map(str.isascii, below))
    return bool(trained and same_name(name, trained)) or (
        foreign and bool(_ENGLISH_NAME.match(name))
    )


def _usual_width(rows: list[list[str]]) -> int:
    """If rows vary much, separators split their texts: one column between the tidy outer ones."""
    widths = Counter(map(len, rows))
    commonest = min(widths, key=lambda width: (-widths[width], width), default=1)
    wide = [row for row in rows if len(row) > 1]
    if widths[commonest] >= 0.8 * len(rows) or len(wide) < 0.9 * len(rows):
        return commonest

    def is_tidy(position: int) -> bool:
        cells = [row[position].strip() for row in wide if row[position].strip()]
        return 2 * len(cells) > len(wide) and (like_labels(cells) or "".join(cells[1:]).isdecimal())

    narrowest = min(map(len, wide))
    left = len(list(takewhile(is_tidy, range(narrowest))))
    right = len(list(takewhile(is_tidy, range(-1, -narrowest, -1))))
    return left + right + 1 if 0 < left + right < narrowest else commonest


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell and not cell.isspace())


def _known_roles(row: list[str], reading: Reading) -> int:
    options = reading.options
    typed = (options.text_column, options.label_column, options.group_column)
    given = [name for name in typed if name is not None and not str(name).isdecimal()]
    named = sum(any(len(cell) < 500 and same_name(cell, name) for cell in row) for name in given)
    return 3 * named + len({usual_role(cell) for cell in row} - {None})


def _heads(rows: list[list[str]], index: int, known: int) -> bool:
    """A lone usual name may also be a label, such as "news", or a one-word document."""
    row = rows[index]
    if known > 1:
        return True
    if any(len(cell.split()) > 4 for cell in row):
        return False
    if sum(_filled(above) >= _filled(row) for above in rows[:index]) > 1:
        return False
    return not any(
        usual_role(cell) and cell == under
        for below in rows[index + 1 :]
        if below != row
        for cell, under in zip(row, below, strict=False)
    )


def _unlike(first: list[str], rest: list[list[str]]) -> bool:
    """Names are short, don't recur below, and stand above numbers or much longer cells."""
    unlike = False
    for index, name in enumerate(cell.strip() for cell in first):
        # A separator in a text shifts the cells after it, so the last is counted from the end.
        position = index if index < len(first) - 1 else -1
        cells = [row[position].strip() for row in rest if row[position].strip()]
        if name and cells:
            words = len(name.split())
            if words > 3 or name in cells or name.isdecimal():
                return first[-2:] == [str(len(first) - 2), str(len(first) - 1)]  # pandas: 0,1,2
            unlike |= all(cell.isdecimal() for cell in cells)
            unlike |= median(len(cell.split(maxsplit=20)) for cell in cells) > 2 * words
    return unlike


def _unique(row: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for name in (cell.strip() for cell in row):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return names
