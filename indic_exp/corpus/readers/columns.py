"""Which column holds the text, the label or the id."""

import unicodedata
from statistics import fmean, median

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


def has_plain_name(names: list[str], role: str) -> bool:
    """Whether a column has one of the names that leave no doubt, such as "text" or "label"."""
    return any(rank == 0 for rank, _ in _ranks(names, role).values())


def needs_flattening(flat_names: list[str], reading: Reading) -> bool:
    """Whether a column that is wanted may lie inside an object, given those that don't."""
    options = reading.options
    typed = (options.text_column, options.label_column, options.group_column)
    roles = ("text", "label") if reading.labelled else ("text",)
    dotted = any("." in str(name) for name in (*typed, options.trained_column))
    return dotted or not all(has_plain_name(flat_names, role) for role in roles)


def possible_labels(table: Table, reading: Reading) -> list[str]:
    """The names of the columns that could hold labels."""
    if len(table.schema) < 2 or not any(table.sample):
        return []
    taken: set[int | None] = {find_column(table, reading, "text", set())}
    found = _named(table, "label", taken) or _label_columns(table, _free(table, taken))
    return [table.schema.names[index] for index in found]


def only_column(table: Table, reading: Reading) -> int:
    """The text of a table with one column, unless its first row may just as well be a header."""
    if given_column(table, reading, "text") is None and not table.has_header:
        words = [len(cell.split(maxsplit=20)) for cell in table.sample[0]]
        first = table.sample[0][0] if len(words) > 1 else "."
        if first[-1] not in ".?!।" and words[0] <= 3 and median(words[1:]) >= 2 * words[0]:
            raise DataError(
                f'The first row of {table.name}, "{first[:60]}", could be a header or a document. '
                f"If it is a header, give {reading.override('text_column', repr(first[:60]))}; "
                f"if not, {reading.override('text_column', '1')}."
            )
    elif table.has_header and usual_role(name := table.schema.names[0]) is None:
        reading.note(f'{table.name}: the first row, "{name}", is read as the header.')
    return 0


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
    found = _likeliest(table, reading, role, taken)
    name, starts = table.schema.names[found], ("[{", '{"', *['["'] * (role == "text"))
    if name in table.nested and any(cell.startswith(starts) for cell in table.sample[found]):
        raise DataError(
            f"The {role} column of {table.name}, {name}, holds lists or objects. Its columns are: "
            f"{_listed(table)}. Choose one with {reading.override(f'{role}_column', 'NAME')}."
        )
    return found


def _likeliest(table: Table, reading: Reading, role: str, taken: set[int | None]) -> int:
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
        ranks = _ranks(names, role)
        found = [index for index in filled if ranks[index] == ranks[filled[0]]]
        if role == "label":
            found = _without_codes(table, found)
    else:
        free = _free(table, taken)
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
    ranks = _ranks(table.schema.names, role)
    return sorted((index for index in ranks if index not in taken), key=ranks.__getitem__)


def _ranks(names: list[str], role: str) -> dict[int, tuple[int, bool]]:
    """data.text counts as "text"; so does text.en, if nothing else in that object does."""
    paths = [name.rpartition(".") for name in names]
    settled = {outer for outer, _, inner in paths if _rank(inner, role) is not None}
    ranks = {}
    for index, (outer, _, inner) in enumerate(paths):
        part = inner if outer in settled else outer.rpartition(".")[2]
        if (rank := _rank(names[index], role)) is not None:
            ranks[index] = rank, False
        elif (rank := _rank(part, role)) is not None:
            ranks[index] = rank, True
    return ranks


def _free(table: Table, taken: set[int | None]) -> list[int]:
    return [
        index
        for index, name in enumerate(table.schema.names)
        if index not in taken and table.sample[index] and usual_role(name) != "id"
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
