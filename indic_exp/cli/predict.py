"""`predict`: label new documents."""

import sys
from collections.abc import Sequence
from pathlib import Path

from indic_exp.config.arguments import Parser
from indic_exp.corpus.readers.options import ReadOptions


def _parser() -> Parser:
    parser = Parser(
        prog="python -m indic_exp predict",
        description="Label new documents. Writes the input's columns, then predicted and score.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("model", metavar="RUN_ID_OR_FOLDER", help="a run's id, or a model folder")
    add("input", nargs="?", metavar="INPUT", help="a file, folder or glob; default: standard input")
    add("--text", action="append", help="label this text; may be repeated")
    add(
        "-o",
        "--output",
        metavar="FILE",
        help=".csv, .tsv, .xlsx, .json, .jsonl or .parquet; default: CSV on standard output",
    )
    add("--top", type=int, metavar="N", help="also rank the N likeliest categories")
    add(
        "--min-precision",
        type=float,
        metavar="P",
        help="leave unsure documents unlabelled, so that this share of labels is right, as 0.95",
    )
    add("--explain", action="store_true", help="add the words that decided")
    add("--text-column", metavar="NAME", help="the column of texts, by name or position from 1")
    add("--encoding", help="the input's encoding, if it is not Unicode")
    add("--script", help="the script of an ISCII file")
    add("--n-jobs", type=int, default=-1, metavar="N", help="threads; default: every core")
    return parser


def main(arguments: Sequence[str]) -> int:
    parser = _parser()
    if {"-h", "--help"} & set(arguments):
        parser.print_help()
        return 0
    given = parser.parse_intermixed_args(arguments)
    if given.text and given.input is not None:
        parser.error("Give INPUT or --text, not both; a text of several words needs quotes")
    if not given.text and given.input is None and sys.stdin.isatty():
        parser.error("Give the documents: a file, a folder, --text, or a pipe")
    if given.top is not None and given.top < 1:
        parser.error("--top must be 1 or more")
    if given.n_jobs < 1 and given.n_jobs != -1:
        parser.error("--n-jobs must be 1 or more")

    from indic_exp.parallel import use_threads
    from indic_exp.workflows.predict import Request, predict

    request = Request(
        model=given.model,
        documents=given.text or ("-" if given.input is None else given.input),
        reading=ReadOptions(given.text_column, encoding=given.encoding, script=given.script),
        output=None if given.output in (None, "-") else Path(given.output).expanduser(),
        top=given.top or 0,
        min_precision=given.min_precision,
        explain=given.explain,
    )
    with use_threads(given.n_jobs):
        predict(request)
    return 0
