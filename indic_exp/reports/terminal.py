"""What the terminal shows of finished runs."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from indic_exp.evaluation.intervals import estimate
from indic_exp.evaluation.result import Result
from indic_exp.evaluation.scored import Scored, majority_baseline
from indic_exp.reports.more_labels import more_labels_answer
from indic_exp.reports.report import spread_of_repeats
from indic_exp.reports.tables import Table

_MOST_CATEGORIES = 15


@dataclass(frozen=True)
class Line:
    """What the table of several jobs needs of each, so that their corpora can be let go."""

    corpus: str
    system: str
    method: str
    figures: dict[str, float]
    notice: str | None
    command: str | None
    link: str

    @classmethod
    def of(cls, result: Result) -> "Line":
        corpus = result.corpus
        system = result.name.removeprefix(f"{corpus.name} ")
        command = result.search.command if result.search else None
        return cls(
            corpus.name, system, result.method, result.figures, corpus.notice, command, result.link
        )


def headline(figures: dict[str, float]) -> str:
    text = f"accuracy {figures['accuracy']:.1%}, macro F1 {figures['macro_f1']:.1%}"
    if figures["coverage"] < 1:
        text += (
            f", precision {figures['precision']:.1%}, F {figures['f_measure']:.1%} at coverage "
            f"{figures['coverage']:.1%} (argmax accuracy {figures['argmax_accuracy']:.1%})"
        )
    return text


def describe_run(result: Result, out: Path | None) -> str:
    figures = result.figures
    size = f"{figures['documents']:,} documents, {figures['features']:,} features"
    if "threshold" in figures:
        size += f" (threshold {figures['threshold']:.3g})"
    categories = sorted(result.metrics["categories"].items(), key=lambda c: -c[1]["support"])
    rows = [
        [
            name,
            *(f"{100 * each[key]:.1f}" for key in ("precision", "recall", "f1")),
            each["support"],
        ]
        for name, each in categories[:_MOST_CATEGORIES]
    ]
    more = len(categories) - len(rows)
    scored = Scored.of(result.outcome, result.corpus)
    accuracy = estimate([scored], "accuracy")
    baseline = estimate([majority_baseline(result.outcome, scored)], "accuracy")
    lines = [
        f"{result.name}: {size}",
        "",
        Table("", ["category", "precision", "recall", "F1", "scored"], rows).text(),
        *([f"and {more} more in the report"] if more else []),
        "",
        f"{result.method}: {headline(figures)}",
        f"Accuracy's 95% interval is {accuracy.low:.1%} to {accuracy.high:.1%}; always answering "
        f"with the largest category gives {baseline.value:.1%}.",
    ]
    if spread := spread_of_repeats(result):
        lines.append(spread)
    if result.learning_curve:
        lines.append(f"Would more labels help? {more_labels_answer(result)}")
    if result.search:
        lines += [*result.search.notes, f"Rerun the winner: {result.search.command}"]
    if result.corpus.notice:
        lines.append(result.corpus.notice)
    lines.append(f"Run {result.run_id}" + (f", copied to {out}" if out else ""))
    return "\n".join(lines)


def describe_jobs(lines: list[Line]) -> str:
    """One table of corpora by systems."""
    systems = list(dict.fromkeys(line.system for line in lines))
    cells: defaultdict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for line in lines:
        row = line.corpus
        while line.system in cells[row]:
            row += " (another)"
        cells[row][line.system] = line.figures

    def cell(figures: dict[str, float] | None) -> str:
        if figures is None:
            return "-"
        coverage = f" (covers {figures['coverage']:.0%})" if figures["coverage"] < 1 else ""
        return f"{100 * figures['accuracy']:.1f}{coverage}"

    rows = [[name, *(cell(row.get(s)) for s in systems)] for name, row in cells.items()]
    if len(rows) > 1 and len(lines) == len(rows) * len(systems):
        means = (fmean(row[s]["accuracy"] for row in cells.values()) for s in systems)
        rows.append(["mean", *(f"{100 * mean:.1f}" for mean in means)])
    methods = "; ".join(dict.fromkeys(line.method for line in lines))
    text = [Table(f"Accuracy in percent. {methods}.", ["corpus", *systems], rows).text()]
    if commands := [f"  {line.command}" for line in lines if line.command]:
        text += ["", "Rerun each winner:", *commands]
    return "\n".join([*text, *dict.fromkeys(line.notice for line in lines if line.notice)])
