"""A table that shows as terminal text, Markdown, CSV, LaTeX and HTML. Its text stays text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
import regex
from markupsafe import Markup
from tabulate import tabulate

from indic_exp.reports.spreadsheet import write_csv

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# An underscore inside a word, as in svm_linear, means nothing in Markdown.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&~$#]|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {
        **{char: f"\\{char}" for char in "&%$#_{}"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "±": r"$\pm$",
        # After a row's end, LaTeX takes these for an argument.
        "[": "{[}",
        "*": "{*}",
    }
)


def one_line(cell: Any) -> str:
    """A cell as text that cannot steer a terminal. None is empty."""
    return "" if cell is None else _CONTROLS.sub(" ", str(cell))


def shortened(text: str, characters: int) -> str:
    """Cut between written syllables, if it is longer than this."""
    if len(text) <= characters:
        return str(text)
    return "".join(regex.findall(r"\X", text[: characters + 1])[:-1]) + "…"


@dataclass(frozen=True)
class Table:
    """Cells show as `str` gives them, so round figures first. Only `Markup` passes as HTML."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Any]]
    notes: Sequence[str] = ()
    #: What every output must say of the data, such as the sample's notice.
    notice: str | None = None
    #: How many leading columns hold words and are set left; the figures after them are set right.
    text_columns: int = 1

    def text(self) -> str:
        headers, *rows = self._cells()
        sides = self._sides("left", "right") if rows else None
        grid = tabulate(rows, headers, disable_numparse=True, colalign=sides)
        notes = "\n".join(self._footnotes())
        return "\n\n".join(filter(None, [one_line(self.title), grid, notes]))

    def markdown(self) -> str:
        headers, *rows = [[_as_markdown(cell) for cell in row] for row in self._cells()]
        lines = [f"| {' | '.join(row)} |" for row in (headers, self._sides(":--", "--:"), *rows)]
        title = [f"**{_as_markdown(one_line(self.title))}**"] if self.title else []
        return "\n\n".join([*title, "\n".join(lines), *map(_as_markdown, self._footnotes())]) + "\n"

    def latex(self) -> str:
        """Needs booktabs, and for Indic text XeLaTeX or LuaLaTeX with a font that has it."""
        headers, *rows = [
            " & ".join(cell.translate(_LATEX) for cell in row) + r" \\" for row in self._cells()
        ]
        lines = [
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{one_line(self.title).translate(_LATEX)}}}",
            rf"\begin{{tabular}}{{{''.join(self._sides('l', 'r'))}}}",
            *(r"\toprule", headers, r"\midrule", *rows, r"\bottomrule"),
            r"\end{tabular}",
            *(rf"\par{{\footnotesize {note.translate(_LATEX)}}}" for note in self._footnotes()),
            r"\end{table}",
        ]
        return "\n".join(lines) + "\n"

    def html(self) -> Markup:
        """A fragment for `page`, which has the styles."""
        sides = self._sides("", ' class="figure"')

        def line(tag: str, cells: Sequence[Any]) -> Markup:
            return Markup("<tr>{}</tr>").format(
                Markup().join(
                    Markup(f"<{tag}{side}>{{}}</{tag}>").format("" if cell is None else cell)
                    for side, cell in zip(sides, cells, strict=True)
                )
            )

        return Markup(
            '{}<div class="wide"><table><thead>{}</thead><tbody>{}</tbody></table></div>{}'
        ).format(
            Markup("<h3>{}</h3>").format(self.title) if self.title else "",
            line("th", self.headers),
            Markup("\n").join(line("td", row) for row in self.rows),
            Markup().join(Markup('<p class="note">{}</p>').format(n) for n in self._footnotes()),
        )

    def __html__(self) -> Markup:
        return self.html()

    def write_csv(self, path: Path) -> None:
        """The notes go in the first row of a column of their own."""
        headers, *rows = self._cells()
        columns = [[row[number] for row in rows] for number in range(len(headers))]
        if self.notes and rows:
            headers.append("notes")
            columns.append([one_line(" ".join(self.notes)), *[""] * (len(rows) - 1)])
        arrays = [pa.array(column, pa.string()) for column in columns]
        write_csv(pa.Table.from_arrays(arrays, headers), path, self.notice)

    def write(self, folder: Path, name: str) -> None:
        """Writes NAME.csv, NAME.md and NAME.tex. For an HTML file, put the table in a `page`."""
        self.write_csv(folder / f"{name}.csv")
        (folder / f"{name}.md").write_text(self.markdown(), encoding="utf-8")
        (folder / f"{name}.tex").write_text(self.latex(), encoding="utf-8")

    def _cells(self) -> list[list[str]]:
        return [[one_line(cell) for cell in row] for row in (self.headers, *self.rows)]

    def _sides(self, left: str, right: str) -> list[str]:
        return [left if n < self.text_columns else right for n in range(len(self.headers))]

    def _footnotes(self) -> list[str]:
        return [one_line(note) for note in (*self.notes, self.notice) if note]


def _as_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)
