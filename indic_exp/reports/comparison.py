"""Stored runs side by side, as tables and as records."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from indic_exp.evaluation.comparison import Contest, Pair
from indic_exp.evaluation.scored import METRICS
from indic_exp.reports.page import page
from indic_exp.reports.spreadsheet import write_csv
from indic_exp.reports.tables import Table

RECORD_KEYS = (
    *("source", "method", "corpus", "configuration", "run_id", "metric", "score", "low", "high"),
    *("coverage", "leader", "behind_by", "behind_low", "behind_high", "p_value", "p_holm", "real"),
    "notice",
)
#: A wider table has its systems numbered, and named beneath it.
_WIDEST_HEADER = 100


@dataclass(frozen=True)
class Row:
    """Runs on the very same documents and splits, or the mean of such rows."""

    corpus: str
    contest: Contest
    #: By system; a mean has none.
    run_ids: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Board:
    """The rows of one source under one way of scoring."""

    source: str
    method: str
    notice: str | None
    rows: list[Row]


@dataclass(frozen=True)
class Comparison:
    metric: str
    boards: list[Board]
    #: Every run that was asked for, scored or not.
    runs: Table

    def tables(self, all_pairs: bool = False) -> list[Table]:
        found = []
        for board in self.boards:
            found.append(_scores(board, self.metric))
            if any(row.contest.pairs for row in board.rows):
                found.append(_differences(board, all_pairs))
        return found

    def records(self) -> list[dict[str, Any]]:
        """One for each cell of the tables of scores, with the test against its row's leader."""
        return [
            dict(zip(RECORD_KEYS, self._record(board, row, system), strict=True))
            for board in self.boards
            for row in board.rows
            for system in row.contest.scores
        ]

    def write(self, path: Path, all_pairs: bool = False) -> None:
        """In the format that the suffix names: .csv holds the records, and .tex omits the runs."""
        suffix, tables = path.suffix.lower(), self.tables(all_pairs)
        if suffix == ".csv":
            records = self.records()
            write_csv(pa.table({key: [each[key] for each in records] for key in RECORD_KEYS}), path)
            return
        if suffix == ".html":
            text = page("Runs compared", [*tables, self.runs])
        elif suffix == ".tex":
            text = "\n".join(table.latex() for table in tables)
        else:
            text = "\n".join(table.markdown() for table in (*tables, self.runs))
        path.write_text(text, encoding="utf-8")

    def _record(self, board: Board, row: Row, system: str) -> list[Any]:
        contest = row.contest
        test: list[Any] = [None] * 6
        for pair in contest.pairs:
            if (pair.ahead, pair.behind) == (contest.leader, system):
                test = [*vars(pair.lead).values(), pair.p_holm, pair.is_real]
        return [
            *(board.source, board.method, row.corpus, system, row.run_ids.get(system), self.metric),
            *vars(contest.scores[system]).values(),
            *(contest.coverages[system], contest.leader, *test, board.notice),
        ]


def _scores(board: Board, metric: str) -> Table:
    systems = sorted({system for row in board.rows for system in row.contest.scores})
    corpora = [row.corpus for row in board.rows]
    cells = [[_cell(row.contest, system) for system in systems] for row in board.rows]
    title = f"{METRICS[metric]} in percent, with 95% intervals: {board.source}. {board.method}"
    notes = []
    if len(corpora) > 1:
        notes.append("Each corpus has its own documents or splits: compare only within one.")
    if any(coverage < 1 for row in board.rows for coverage in row.contest.coverages.values()):
        notes.append(
            "A run that rejects documents shows its coverage. Precision and F favour it, and "
            "accuracy counts its rejections as wrong."
        )
    if len(systems) > max(len(corpora), 4):
        rows = [list(row) for row in zip(systems, *cells, strict=True)]
        return Table(title, ["configuration", *corpora], rows, notes, board.notice)
    headers = systems
    if sum(map(len, systems)) > _WIDEST_HEADER:
        headers = [f"({number})" for number in range(1, len(systems) + 1)]
        notes[:0] = map("{} {}".format, headers, systems)
    rows = [[corpus, *row] for corpus, row in zip(corpora, cells, strict=True)]
    return Table(title, ["corpus", *headers], rows, notes, board.notice)


def _cell(contest: Contest, system: str) -> str:
    if system not in contest.scores:
        return "-"
    coverage = contest.coverages[system]
    return f"{contest.scores[system]}" + (f" covers {coverage:.0%}" if coverage < 1 else "")


def _differences(board: Board, all_pairs: bool) -> Table:
    rows = [
        [
            row.corpus,
            _verdict(pair),
            f"{100 * pair.lead.mean:.1f} [{100 * pair.lead.low:.1f}, {100 * pair.lead.high:.1f}]",
            "< 0.001" if pair.p_holm < 0.001 else f"{pair.p_holm:.3f}",
        ]
        for row in board.rows
        for pair in row.contest.pairs
        if all_pairs or pair.ahead == row.contest.leader
    ]
    by_folds = board.rows[0].contest.is_cross_validated
    test = "Corrected resampled t-test on the folds" if by_folds else "Paired bootstrap over groups"
    notes = [
        f"{test}. p has Holm's correction for all pairs on its corpus; the intervals have none.",
        "No clear difference does not mean equal: the interval says how large the lead may be.",
    ]
    if by_folds and "times" not in board.method:
        notes.append("A few folds can show only large differences; evaluation.repeats=5 sees more.")
    headers = ["corpus", "verdict", "lead in points", "p"]
    return Table("Which differences are real?", headers, rows, notes, board.notice, text_columns=2)


def _verdict(pair: Pair) -> str:
    if pair.is_real:
        return f"Real: {pair.ahead} beats {pair.behind}"
    return f"No clear difference: {pair.ahead} against {pair.behind}"
