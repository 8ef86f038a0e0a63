"""python -m indic_exp ui"""

import signal
import webbrowser
from collections.abc import Sequence
from contextlib import suppress

from indic_exp.config.arguments import Parser
from indic_exp.console import note
from indic_exp.errors import StoreError
from indic_exp.tracking.ui import HOST, USUAL_PORT, free_port, runs_table, save_scores_view, serving


def main(arguments: Sequence[str]) -> int:
    parser = Parser(
        prog="python -m indic_exp ui",
        description=f"Start MLflow's UI on {HOST}, and open it at the table of runs.",
    )
    parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    given = parser.parse_args(arguments)
    if not 0 <= (given.port or 0) < 2**16:
        parser.error(f"--port {given.port} is not between 0 and 65535")
    from indic_exp.tracking.reading import RunReader

    reader = RunReader()
    experiments = list(dict.fromkeys(run.experiment_id for run in reader.runs()))
    for experiment_id in experiments:
        save_scores_view(reader, experiment_id)
    newest = experiments[0] if experiments else None
    if reader.location.is_server:
        _show(runs_table(reader.location.shown, newest), given.no_browser)
        return 0
    port = free_port(given.port)
    if given.port is None and port != USUAL_PORT:
        note(f"Port {USUAL_PORT} is busy. In the links that runs print, put {port} in its place.")
    note("Starting MLflow's UI. Ctrl-C stops it.")
    # Being told to end must stop the server too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), serving(reader.location, port) as server:
        _show(runs_table(f"http://{HOST}:{port}", newest), given.no_browser)
        if status := server.wait():
            raise StoreError(f"MLflow's UI ended with status {status}.")
    return 0


def _show(address: str, no_browser: bool) -> None:
    print(f"The runs are at {address}", flush=True)
    if not no_browser:
        webbrowser.open(address)
