"""python -m indic_exp rerun"""

from collections.abc import Sequence
from pathlib import Path

from indic_exp.config.arguments import Parser


def main(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="python -m indic_exp rerun",
        description="Repeat a run from its stored config, and say what is no longer the same.",
    )
    parser.add_argument("run_id", help="a run's id, or its first six characters or more")
    parser.add_argument("--out", type=Path, metavar="DIR", help="copy the new run's files here")
    parser.add_argument(
        "--check", action="store_true", help="exit with status 1 if the predictions differ"
    )
    given = parser.parse_args(arguments)
    from indic_exp.reports.terminal import describe_run
    from indic_exp.tracking.reading import RunReader
    from indic_exp.tracking.recorder import open_store
    from indic_exp.workflows.rerun import rerun

    reader = RunReader()
    with open_store() as store:
        again = rerun(reader, given.run_id, store, given.out)
    print(describe_run(again.result, given.out))
    print(reader.location.how_to_open(again.result.link))
    print("", *again.findings, sep="\n")
    return int(given.check and not again.is_same)
