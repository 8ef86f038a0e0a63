"""Which column holds the text, the label or the id."""

import unicodedata
from statistics import fmean

from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.table import Table
from indic_exp.errors import DataError, choices_hint

# In order of preference; two columns from one set are ambiguous.
_TEXT_NAMES = (
    "text content body article document sentence story articletext newstext fulltext articlebody "
    "पाठ लेख టెక్స్ట్ పాఠ్యం ಪಠ್ಯ உரை വാചകം লেখা",
    "news newsarticle review tweet message comment post paragraph समाचार खबर వార్త ಸುದ್ದಿ செய்தி "
    "വാർത്ത খবর সংবাদ",
    "headline heading title description summary abstract शीर्षक శీర్షిక ಶೀರ್ಷಿಕೆ தலைப்பு শিরোনাম",
)
_LABEL_NAMES = (
    "label category categories class classes topic target classname labelname categoryname "
    "labeltext श्रेणी वर्ग వర్గం ವರ್ಗ வகை വിഭാഗം বিভাগ",
    "section genre tag sentiment domain विषय విభాగం ವಿಭಾಗ பிரிவு বিষয়",
)
_ID_NAMES = ("id docid documentid articleid newsid textid indexid uid uuid",)
_RANKS = {
    role: {
        unicodedata.normalize("NFKC", name): rank
        for rank, names in enumerate(sets)
        for name in names.split()
    }
    for role, sets in (("text", _TEXT_NAMES), ("label", _LABEL_NAMES), ("id", _ID_NAMES))
}


def same_name(name: str, typed: object) -> bool:
    return _folded(name) == _folded(str(typed))


def usual_role(name: str) -> str | None:
    """What a column of this name usually holds: "text", "label", "id" or None."""
    return next((role for role in _RANKS if _rank(name, role) is not None), None)


def like_labels(cells: list[str]) -> bool:
    """Whether cells are short and repeat."""
    repeat = len(set(cells)) < (len(cells) if len(cells) < 20 else 0.7 * len(cells))
    return repeat and fmean(map(len, cells)) <= 60


def find_id_column(table: Table) -> int | None:
    return next(iter(_named(table, "id", set())), None)


def given_column(table: Table, reading: Reading, role: str) -> int | None:
    """The column that the options name for the text, label or group."""
    typed = getattr(reading.options, f"{role}_column")
    if typed is None:
        return None
    names = table.schema.names
    if typed in names:
        return names.index(typed)
    if str(typed).isdecimal() and 1 <= int(typed) <= len(names):
        return int(typed) - 1
    alike = [index for index, name in enumerate(names) if same_name(name, typed)]
    if len(alike) == 1:
        return alike[0]
    raise DataError(
        f"{reading.override(f'{role}_column', typed)}: {table.name} has no such column. "
        f"{choices_hint(typed, names)} A position from 1 to {len(names)} works too."
    )


def find_column(table: Table, reading: Reading, role: str, taken: set[int | None]) -> int:
    """The column for the text or the label: as given, else by its name, else by its cells."""
    given = given_column(table, reading, role)
    if given is not None:
        return given
    names, trained = table.schema.names, reading.options.trained_column
    if trained and (same := [i for i, name in enumerate(names) if same_name(name, trained)]):
        return same[0]
    named = _named(table, role, taken)
    if len(named) == 1:
        return named[0]
    if named:
        filled = [index for index in named if table.sample[index]] or named
        if role == "text":
            # Beside a headline, a column called "article" may hold its number, file or address.
            filled = [index for index in filled if not _like_ids(table.sample[index])] or filled
        best = _rank(names[filled[0]], role)
        found = [index for index in filled if _rank(names[index], role) == best]
        if role == "label":
            found = _without_codes(table, found)
    else:
        free = [
            index
            for index, name in enumerate(names)
            if index not in taken and table.sample[index] and usual_role(name) != "id"
        ]
        found = _text_columns(table, free) if role == "text" else _label_columns(table, free)
    override = reading.override(f"{role}_column", "NAME")
    if len(found) != 1:
        rivals = " or ".join(names[index] for index in found[:5])
        problem = f"could be {rivals}" if found else "was not found"
        raise DataError(
            f"The {role} column of {table.name} {problem}. Its columns are: {_listed(table)}. "
            f"Choose one, by name or position, with {override}."
        )
    if len(names) > 1:
        header = "" if table.has_header else " has no header"
        reading.note(
            f"{table.name}{header}: the {role} is taken from {names[found[0]]}. "
            f"Choose another column with {override}."
        )
    return found[0]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip()


def _rank(name: str, role: str) -> int | None:
    """Case, spacing, punctuation, numbering and a plural's s don't count."""
    if len(name) > 40:
        return None
    key = "".join(letter for letter in _folded(name) if unicodedata.category(letter)[0] in "LM")
    return _RANKS[role].get(key, _RANKS[role].get(key.removesuffix("s")))


def _named(table: Table, role: str, taken: set[int | None]) -> list[int]:
    ranks = [(_rank(name, role), index) for index, name in enumerate(table.schema.names)]
    return [
        index for _, index in sorted(r for r in ranks if r[0] is not None and r[1] not in taken)
    ]


def _like_ids(cells: list[str]) -> bool:
    return all(len(cell.split(maxsplit=1)) == 1 for cell in cells)


def _without_codes(table: Table, columns: list[int]) -> list[int]:
    """Of a column of names and one that merely numbers them, the names."""
    if len(columns) == 2:
        first, second = (table.sample[index] for index in columns)
        if len(set(first)) == len(set(second)) == len(set(zip(first, second, strict=False))):
            return [min(columns, key=lambda index: "".join(table.sample[index]).isdecimal())]
    return columns


def _text_columns(table: Table, columns: list[int]) -> list[int]:
    """The columns whose cells have nearly as many words as any."""
    words = {
        index: fmean(len(cell.split(maxsplit=1000)) for cell in table.sample[index])
        for index in columns
        if usual_role(table.schema.names[index]) is None
        and any(letter.isalpha() for cell in table.sample[index] for letter in cell)
    }
    most = max(words.values(), default=0)
    found = [index for index, count in words.items() if 2 * count > most]
    return [index for index in found if not like_labels(table.sample[index])] or found


def _label_columns(table: Table, columns: list[int]) -> list[int]:
    if len(table.schema) == 2 and not table.has_header and len(table.sample[0]) < 20:
        return columns  # Too few rows to expect a repeat.
    found = [index for index in columns if like_labels(table.sample[index])]
    return [index for index in found if len(set(table.sample[index])) > 1] or found


def _listed(table: Table) -> str:
    def shown(cells: list[str]) -> str:
        first = " ".join(cells[0][:80].split()) if cells else ""
        return f'"{first[:25]}…"' if len(first) > 25 else f'"{first}"' if first else "empty"

    pairs = list(zip(table.schema.names, table.sample, strict=True))
    more = f" and {len(pairs) - 30} more" if len(pairs) > 30 else ""
    return ", ".join(f"{name} ({shown(cells)})" for name, cells in pairs[:30]) + more
