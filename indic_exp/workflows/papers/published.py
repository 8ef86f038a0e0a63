"""The papers' own figures, and tables that set them beside ours."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from indic_exp.files import read_yaml
from indic_exp.reports.tables import Table
from indic_exp.workflows.papers.nested import Measured

SCORE, COUNT, NATS = ".2f", ",.0f", ".1e"

#: A published row's figures by column, and a published table's rows by name.
Row = dict[str, float]
Figures = dict[str, Row]


@cache
def _everything() -> dict[str, Any]:
    return read_yaml(Path(__file__).with_name("published.yaml"))


def published(paper: str, name: str) -> Figures:
    table = _everything()[paper][name]
    return {k: dict(zip(table["columns"], row, strict=True)) for k, row in table["rows"].items()}


def other_data(corpus: str) -> str:
    return f"The paper's figures are from other data ({corpus}), and are context only."


def cell(value: float | None, form: str) -> str:
    return "" if value is None else format(value, form)


def mean(values: Sequence[float | None]) -> float | None:
    """None unless every value is there."""
    known = [value for value in values if value is not None]
    return fmean(known) if known and len(known) == len(values) else None


@dataclass(frozen=True)
class Column:
    header: str
    value: Callable[[Measured], float | None]
    form: str = SCORE


def percent(header: str, system: str, score: str) -> Column:
    return Column(header, lambda corpus: corpus.percent(system, score))


def printed_for(corpora: Sequence[Measured], figures: Figures) -> tuple[str, list[Row]]:
    """The paper's rows for these corpora's languages, and their label; all if it lacks one."""
    if corpora and all(corpus.language in figures for corpus in corpora):
        return "paper", [figures[str(corpus.language)] for corpus in corpora]
    return "paper's mean" if len(figures) > 1 else "paper", list(figures.values())


def with_mean(corpora: Sequence[Measured]) -> list[tuple[str, Sequence[Measured]]]:
    """What each row of a table stands for."""
    each: list[tuple[str, Sequence[Measured]]] = [(corpus.name, [corpus]) for corpus in corpora]
    return each if len(each) == 1 else [*each, ("mean" if each else "none", corpora)]


def beside(
    title: str,
    corpora: Sequence[Measured],
    columns: Sequence[Column],
    figures: Figures,
    notes: Sequence[str],
) -> Table:
    """For each corpus our figures, and below them the paper's in the columns that it has."""
    rows = []
    for name, group in with_mean(corpora):
        ours = [cell(mean([c.value(corpus) for corpus in group]), c.form) for c in columns]
        rows += [[name, "ours", *ours]] if group else []
        label, printed = printed_for(group, figures)
        theirs = [cell(mean([row.get(c.header) for row in printed]), c.form) for c in columns]
        rows.append([name, label, *theirs])
    return Table(title, ["corpus", "data", *(c.header for c in columns)], rows, notes, None, 2)


def as_printed(title: str, corner: str, figures: Figures, corpus: str) -> Table:
    """For a table whose categories are not ours."""
    headers = [corner, *next(iter(figures.values()))]
    rows = [[name, *(cell(n, COUNT) for n in row.values())] for name, row in figures.items()]
    return Table(f"{title}, as published", headers, rows, [other_data(corpus)])
