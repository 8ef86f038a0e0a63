"""python -m indic_exp compare"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from indic_exp.config.arguments import Parser
from indic_exp.console import note
from indic_exp.errors import StoreError
from indic_exp.files import replacing

if TYPE_CHECKING:
    from indic_exp.reports.comparison import Comparison

_SUFFIXES = (".md", ".csv", ".tex", ".html")
_LISTED_RUNS = 30


def main(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="python -m indic_exp compare",
        description="Set the stored runs side by side, and test their differences.",
    )
    parser.add_argument(
        "wanted",
        nargs="*",
        metavar="RUN_ID_OR_FILTER",
        help="such as 3f9a01c2, corpus.source=sib200, model=svm_rbf,knn or selector!=mi",
    )
    parser.add_argument(
        "--metric",
        default="accuracy",
        help="accuracy (the default), macro_f1, precision, recall, f_measure or coverage",
    )
    parser.add_argument(
        "--all", action="store_true", help="show every pair and every run, not the chief ones"
    )
    parser.add_argument(
        "-o",
        "--output",
        action="append",
        default=[],
        type=lambda text: Path(text).expanduser(),
        metavar="FILE",
        help=f"also write a {', '.join(_SUFFIXES)} file; may be given more than once",
    )
    given = parser.parse_intermixed_args(arguments)
    for path in given.output:
        if path.suffix.lower() not in _SUFFIXES or path.is_dir():
            parser.error(f"--output {path} must be a file that ends in {', '.join(_SUFFIXES)}")
    from indic_exp.workflows.compare import compare_runs

    comparison = compare_runs(given.wanted, given.metric)
    runs = comparison.runs
    if not given.all and (older := len(runs.rows[_LISTED_RUNS:])):
        runs = replace(runs, rows=runs.rows[:_LISTED_RUNS], notes=[f"--all lists {older} more."])
    print("\n\n\n".join(table.text() for table in (runs, *comparison.tables(given.all))))
    for path in given.output:
        _write(comparison, path, given.all)
        note(f"Wrote {path}")
    return 0


def _write(comparison: "Comparison", path: Path, all_pairs: bool) -> None:
    try:
        with replacing(path) as new:
            comparison.write(new, all_pairs)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}.") from error
