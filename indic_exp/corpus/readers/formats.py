"""Which reader a file goes to."""

import re

from indic_exp.corpus.readers.columns import usual_role
from indic_exp.corpus.readers.decoding import utf8_chunks
from indic_exp.corpus.readers.delimited import read_delimited
from indic_exp.corpus.readers.files import OFFICE_SUFFIXES, File, readable
from indic_exp.corpus.readers.html_table import MARKUP_START, read_html_table
from indic_exp.corpus.readers.json_records import read_json
from indic_exp.corpus.readers.lines import is_fasttext, read_fasttext, read_lines
from indic_exp.corpus.readers.options import Reading
from indic_exp.corpus.readers.spreadsheet import read_workbook
from indic_exp.corpus.readers.table import Table
from indic_exp.errors import DataError

_DELIMITED = {".csv", ".tsv"}
_JSON = {".json", ".jsonl", ".ndjson"}
_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
TABLE_SUFFIXES = _DELIMITED | _JSON | _WORKBOOKS | {".parquet"}
FOREIGN_SUFFIXES = (OFFICE_SUFFIXES - _WORKBOOKS) | {
    *(".pdf", ".doc", ".rtf", ".ppt", ".jpg", ".jpeg", ".png", ".gif", ".webp", ".bmp", ".tif"),
    *(".mp3", ".mp4", ".wav", ".exe", ".lnk", ".db", ".pkl", ".npy", ".7z", ".rar", ".bz2", ".xz"),
}
_HEAD_BYTES = 2**20
_FASTTEXT_START = re.compile(rb"__label__[^\s,;]+[ \t]")
_JSON_START = re.compile(rb'\s*(\{\s*"|\[\s*[\[{"])')


def read_tables(file: File, reading: Reading) -> list[Table]:
    """A file's table, or a workbook's tables. Content counts for more than the suffix."""
    if file.suffix in FOREIGN_SUFFIXES:
        raise DataError(
            f"Cannot read {file.name}: {file.suffix} is not a supported format. Use CSV, TSV, "
            "Excel, JSON, JSON Lines, Parquet or plain text, zipped or gzipped if you like."
        )
    start = file.start(4)
    with readable(file.name):
        if start == b"PAR1" or (start and file.suffix == ".parquet"):
            from indic_exp.corpus.readers.parquet import read_parquet

            return [read_parquet(file, reading)]
        if start in (b"PK\3\4", b"\xd0\xcf\x11\xe0"):
            return read_workbook(file, reading)
        return [_read_text(file, reading)]


def is_labelled_text(file: File, reading: Reading) -> bool:
    """Whether a text file holds many labelled documents, and so is not a document itself."""
    head = _head(file, reading)
    lines = [line.strip() for line in head.splitlines()[:20] if line.strip()]
    tabs = {line.count(b"\t") for line in lines}
    has_header = bool(lines) and {"text", "label"} <= set(_roles(lines[0]))
    return is_fasttext(head) or has_header or (len(lines) >= 10 and len(tabs) == 1 and tabs != {0})


def _read_text(file: File, reading: Reading) -> Table:
    head = _head(file, reading)
    if not head.strip():
        raise DataError(f"{file.name} is empty.")
    if file.suffix in _WORKBOOKS | {".html", ".htm"} and MARKUP_START.match(head):
        return read_html_table(file, reading)
    if file.suffix in _DELIMITED | {".xls"} and not _FASTTEXT_START.match(head):
        return read_delimited(file, head, reading)
    first_line = head.lstrip().splitlines()[0].rstrip()
    if file.suffix in _JSON or (_JSON_START.match(head) and first_line[-1] in b"[]{},"):
        return read_json(file, head, reading)
    if is_fasttext(head):
        return read_fasttext(file, reading)
    if reading.labelled or reading.options.text_column is not None:
        return read_delimited(file, head, reading)
    # Lines of prose may well split like a table, so only a header at the top makes them one.
    roles = _roles(first_line)
    if len(roles) > 1:
        has_header = "text" in roles and (b", " not in first_line or None not in roles)
    else:
        has_header = first_line.lower() == b"text" and file.suffix != ".txt"
    return read_delimited(file, head, reading) if has_header else read_lines(file, reading)


def _roles(line: bytes) -> list[str | None]:
    return [usual_role(name) for name in re.split("[\t,;]", line[:2000].decode(errors="ignore"))]


def _head(file: File, reading: Reading) -> bytes:
    """Enough whole lines to judge a file by."""
    head = b""
    for chunk in utf8_chunks(
        file, reading, _HEAD_BYTES, lines=file.suffix not in (".json", ".xls")
    ):
        head += chunk
        if len(head) > _HEAD_BYTES // 2 and head.count(b"\n") != 1:
            break
    return head
