"""The HTML table that many sites' "export to Excel" saves as .xls."""

import re
from html.parser import HTMLParser

from indic_exp.corpus.readers.decoding import utf8_chunks
from indic_exp.corpus.readers.files import File
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.spreadsheet import grid_table
from indic_exp.corpus.readers.table import Table
from indic_exp.errors import DataError

MARKUP_START = re.compile(
    rb"\s*(<(!doctype|!--|\?xml|html|head|meta|style|body|table)|MIME-Version:)", re.IGNORECASE
)


def read_html_table(file: File, reading: Reading) -> Table:
    page = _Page()
    for chunk in utf8_chunks(file, reading, lines=False):
        page.feed(chunk.decode())
    page.close()
    if page.tables != 1 or page.merged or not any(page.rows) or file.start(4) == b"MIME":
        raise DataError(
            f"{file.name} is HTML or XML, and not one plain table. Open it in a spreadsheet "
            "program and save it as .xlsx or CSV."
        )
    rows = [[_shown("".join(cell)) for cell in row] for row in page.rows]
    return grid_table(file.name, rows, reading)


def _shown(cell: str) -> str:
    return re.sub(" +", " ", cell).strip()


class _Page(HTMLParser):
    """`merged` is whether a merged cell has shifted any others out of their columns."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[list[str]]] = []
        self.tables = 0
        self.merged = self._wide = False
        self._cell: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tables += tag == "table"
        if tag == "tr":
            self.rows.append([])
            self._wide = False
        elif tag in ("td", "th") and self.rows:
            spans = {name for name, value in attrs if value != "1"}
            self.merged |= self._wide or "rowspan" in spans
            self._wide = "colspan" in spans
            self._cell = []
            self.rows[-1].append(self._cell)
        elif tag in ("br", "p", "div"):
            self._cell.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "tr", "table"):
            self._cell = []

    def handle_data(self, data: str) -> None:
        self._cell.append(re.sub(r"[\t\r\n]", " ", data))
