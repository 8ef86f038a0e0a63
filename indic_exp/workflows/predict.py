"""Labelling new documents: read, score and write, a batch at a time."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, TextIO

import pyarrow as pa
import pyarrow.compute as pc

from indic_exp.console import note, progress
from indic_exp.corpus.readers.options import ReadOptions
from indic_exp.corpus.readers.table import Table, batch_of, text_schema
from indic_exp.corpus.readers.unlabelled import BATCH_BYTES, DocumentStream, open_documents
from indic_exp.errors import ConfigError, StoreError
from indic_exp.files import replacing
from indic_exp.models.decisions import NO_LABEL
from indic_exp.parallel import thread_stream
from indic_exp.pipeline.categorizer import Categorizer
from indic_exp.pipeline.storage import MODEL_FILES, model_folder
from indic_exp.reports.table_files import write_delimited, writer_for
from indic_exp.workflows.api import load_model

_SKIPPED_SHOWN = 5


@dataclass(frozen=True)
class Request:
    model: str
    #: A path, "-" for standard input, or the texts themselves.
    documents: str | list[str]
    reading: ReadOptions
    #: None for standard output.
    output: Path | None
    top: int
    min_precision: float | None
    explain: bool


def predict(request: Request) -> None:
    output = request.output
    write = writer_for(output) if output else write_delimited
    model = load_model(request.model)
    if notice := model.about.get("notice"):
        note(f"The model's training data: {notice}")
    if request.min_precision is not None:
        coverage = model.cut_off(request.min_precision).coverage
        note(
            f"At a precision of {request.min_precision:g}, expect labels for about {coverage:.0%} "
            "of documents like those that the model was trained on."
        )
    stream = _open(request, model)
    _refuse_to_overwrite(output, request, stream)
    tally: Counter[str] = Counter()
    try:
        with _destination(output) as file:
            write(_labelled(model, stream, request, tally), file)
    except BrokenPipeError:
        raise
    except OSError as error:
        where = output or "standard output"
        raise StoreError(f"Cannot write {where}: {error.strerror or error}.") from error
    _summarize(stream, tally, output)


def _open(request: Request, model: Categorizer) -> DocumentStream:
    if not isinstance(texts := request.documents, list):
        reading = replace(request.reading, trained_column=model.about.get("text_column"))
        return open_documents(texts, reading, BATCH_BYTES)
    schema = text_schema(["text"])
    batch = batch_of(schema, [[text] for text in texts], range(1, len(texts) + 1))
    tables = [(Table("--text", schema, lambda: iter([batch])), schema.names)]
    return DocumentStream(schema, "text", [], [], [], tables, BATCH_BYTES)


def _refuse_to_overwrite(output: Path | None, request: Request, stream: DocumentStream) -> None:
    read: list[Path | TextIO] = [*stream.files]
    if (stored := Path(request.model).expanduser()).exists():
        read += [model_folder(stored) / name for name in MODEL_FILES]
    if request.documents == "-":
        read.append(sys.stdin)
    target = _identity(output or sys.stdout)
    if target and target in map(_identity, read):
        raise ConfigError(
            f"{output or 'Standard output'} is part of the input, so it stays. "
            "Choose another --output."
        )


def _identity(file: Path | TextIO) -> tuple[int, int] | None:
    """The same for all names of a regular file, and None for anything else."""
    try:
        found = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


@contextmanager
def _destination(output: Path | None) -> Iterator[IO[bytes]]:
    if output is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif output.exists() and not output.is_file():
        # A pipe or a device is written to, not replaced.
        with output.open("wb") as file:
            yield file
    else:
        with replacing(output.resolve()) as new, new.open("wb") as file:
            yield file


def _labelled(
    model: Categorizer, stream: DocumentStream, request: Request, tally: Counter[str]
) -> Iterator[pa.Table]:
    """The input's batches with the new columns; one empty table if it has no rows."""
    options = request.top, request.min_precision, request.explain
    no_labels = model.label([], *options)
    names = [*stream.columns, *_free_names(no_labels.column_names, stream.columns)]

    def label(batch: pa.Table) -> tuple[pa.Table, pa.Table]:
        return batch, model.label(stream.texts(batch), *options)

    with progress("labelling", unit="documents") as bar:
        for batch, labels in thread_stream(label, stream.batches(), model.batches_at_once):
            tally["all"] += len(batch)
            tally["unknown"] += labels["score"].null_count
            tally["unlabelled"] += pc.sum(pc.equal(labels["predicted"], NO_LABEL)).as_py()
            bar.update(len(batch))
            yield pa.table([*batch.columns, *labels.columns], names)
    if not tally["all"]:
        yield pa.table([*stream.schema.empty_table().columns, *no_labels.columns], names)


def _free_names(wanted: Iterable[str], columns: list[str]) -> Iterator[str]:
    taken = {name.casefold() for name in columns}
    for name in wanted:
        free = name
        while free in taken:
            free = f"new_{free}"
        if free != name:
            note(f"The input has a column {name}, which is kept; the model's is {free}.")
        yield free


def _summarize(stream: DocumentStream, tally: Counter[str], output: Path | None) -> None:
    for line in stream.notes:
        note(line)
    for skipped in stream.skipped[:_SKIPPED_SHOWN]:
        note(f"Skipped {skipped.where}: {skipped.reason}")
    if (more := len(stream.skipped) - _SKIPPED_SHOWN) > 0:
        note(f"Skipped {more:,} more.")
    unlabelled, unknown = tally["unlabelled"], tally["unknown"]
    parts = [f"Labelled {tally['all'] - unlabelled:,} of {tally['all']:,} documents"]
    parts += [f"{unknown:,} had no term that the model knows"] * bool(unknown)
    parts += [f"{unlabelled - unknown:,} were too unsure"] * (unlabelled > unknown)
    if output or unlabelled:
        note("; ".join(parts) + (f". See {output}" if output else "."))
