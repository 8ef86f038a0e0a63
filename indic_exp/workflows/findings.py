"""Tables and plots that make one run: a paper's study, or a corpus's statistics."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from markupsafe import Markup

from indic_exp.config.settings import config_text
from indic_exp.reports.page import Block, folded, page, side_by_side
from indic_exp.reports.spreadsheet import write_csv
from indic_exp.reports.tables import Table, one_line
from indic_exp.tracking.entries import Entries
from indic_exp.workflows.publish import publish

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store


@dataclass(repr=False)
class Findings:
    """Tables, plots and data are listed under the names of their files."""

    title: str
    introduction: Sequence[str]
    config: dict[str, Any]
    #: The content of metrics.json.
    metrics: dict[str, Any]
    tables: Mapping[str, Table]
    plots: Mapping[str, Markup]
    #: Too long to show, and written as CSV alone.
    data: Mapping[str, pa.Table]
    notice: str | None
    #: The tables that the terminal leaves out.
    details: Sequence[str] = ()
    run_id: str = field(default="", init=False)
    #: Where the files are, in words.
    whereabouts: str = field(default="", init=False)

    def record(self, store: "Store", run_id: str, entries: Entries, out: Path | None) -> None:
        """Finishes the run with these files, and copies them to `out`."""
        self.run_id = run_id
        self.metrics = {"run_id": run_id, **self.metrics}
        if self.notice:
            self.metrics["notice"] = self.notice
        publish(store, run_id, entries, self._write, out)
        copied = f", copied to {out}" if out else "; out=DIR would copy it to a folder"
        self.whereabouts = (
            f"The tables, plots and report.html are in run {run_id}{copied}\n"
            f"{store.location.how_to_open(store.link(run_id))}"
        )

    def _write(self, folder: Path) -> None:
        for name, table in self.tables.items():
            table.write(folder, name)
        for name, rows in self.data.items():
            write_csv(rows, folder / f"{name}.csv", self.notice)
        config = config_text(self.config, self.notice)
        blocks: list[Block] = [*self.introduction, *self.tables.values()]
        blocks += [side_by_side(*self.plots.values()), folded("Config", config)]
        texts = {
            **{f"{name}.svg": str(plot) for name, plot in self.plots.items()},
            "config.yaml": config,
            "metrics.json": json.dumps(self.metrics, ensure_ascii=False, indent=2),
            "report.html": page(self.title, blocks, self.notice),
        }
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")

    def __str__(self) -> str:
        opening = "\n".join(map(one_line, [self.title, *self.introduction]))
        shown = [table.text() for name, table in self.tables.items() if name not in self.details]
        if self.notice:
            shown = [text.removesuffix(self.notice).rstrip() for text in shown]
        return "\n\n\n".join([opening, *shown, f"{self.notice or ''}\n{self.whereabouts}".strip()])

    def __repr__(self) -> str:
        notice = f" {self.notice}" if self.notice else ""
        return f"<{self.title}: {len(self.tables)} tables, run {self.run_id}.{notice}>"
