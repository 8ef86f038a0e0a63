"""Collections of files: either each file is a document, or each is a table."""

import re

from indic_exp import limits
from indic_exp.corpus.readers.decoding import utf8_chunks
from indic_exp.corpus.readers.files import File
from indic_exp.corpus.readers.formats import FOREIGN_SUFFIXES, TABLE_SUFFIXES, is_labelled_text
from indic_exp.corpus.readers.options import Reading, Skipped
from indic_exp.corpus.readers.table import too_long
from indic_exp.errors import DataError

SPLIT = "train(ing)?|test(ing)?|dev|val(id(ation)?)?"
#: A folder that holds a split, such as news-train, or a year, and so names no category.
_PORTION = re.compile(
    rf"(.*[-_ .])?({SPLIT})([-_ .].*|set|data)?|(19|20)\d\d",
    re.IGNORECASE,
)
_ABOUT_FILES = ("readme", "license", "licence", "_success", "_metadata", "_common_metadata")


def sort_files(files: list[File], path: str, reading: Reading) -> tuple[list[File], bool]:
    """The files of the more common kind, and whether each is one document. The rest are skipped."""
    tables: list[File] = []
    texts: list[File] = []
    for file in _without_results(files, reading):
        if file.suffix in FOREIGN_SUFFIXES:
            reading.skipped.append(Skipped(file.relative, "not a text file"))
        elif file.parts[-1].lower().partition(".")[0] in _ABOUT_FILES:
            reading.skipped.append(Skipped(file.relative, "not a document"))
        else:
            (tables if file.suffix in TABLE_SUFFIXES else texts).append(file)
    if not tables and not texts:
        raise DataError(f"{path} holds no text files or tables; the first file is {files[0].name}.")
    if texts and is_labelled_text(texts[0], reading):
        return sorted(tables + texts, key=lambda file: file.parts), False
    documents = len(texts) > len(tables)
    reason = "a table among text files" if documents else "a text file among tables"
    reading.skipped += [Skipped(file.relative, reason) for file in (tables if documents else texts)]
    return (texts if documents else tables), documents


def _without_results(files: list[File], reading: Reading) -> list[File]:
    """Runs that were made inside the collection left their store and `out` folders in it."""
    paths = {file.parts for file in files}
    folders = {parts[: parts.index("mlruns") + 1] for parts in paths if "mlruns" in parts[:-1]}
    reports = [parts[:-1] for parts in paths if len(parts) > 1 and parts[-1] == "report.html"]
    folders |= {f for f in reports if (*f, "config.yaml") in paths and "mlruns" not in f}
    for folder in sorted(folders):
        reading.note(f"{'/'.join(folder)} holds the results of runs, and is not read.")
        files = [file for file in files if file.parts[: len(folder)] != folder]
    return files


def read_document(file: File, reading: Reading) -> bytes:
    chunks, size = [], 0
    for chunk in utf8_chunks(file, reading, 2**16):
        chunks.append(chunk)
        size += len(chunk)
        if size > limits.DOCUMENT_BYTES:
            raise too_long(file.name)
    return b"".join(chunks)


def category_level(files: list[File], reading: Reading) -> int | None:
    """The depth of the folders that name categories: the first at which there are several."""
    deepest = max(len(file.parts) for file in files) - 1
    for level in range(deepest):
        names = sorted({file.parts[level] for file in files if len(file.parts) > level + 1})
        if len(names) < 2:
            continue
        if level + 1 == deepest:
            return level
        if all(map(_PORTION.fullmatch, names)):
            reading.note(f"The folders {', '.join(names)} are read together, as one corpus.")
            continue
        reading.note(f"The categories are {', '.join(names[:10])}; their subfolders count as them.")
        return level
    return None
