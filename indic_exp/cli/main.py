"""The program's entry: picks the command, and turns errors into one line and an exit status."""

import gc
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from indic_exp import __version__
from indic_exp.errors import ConfigError, IndicExpError, choices_hint

#: Each is a module here with `main(arguments) -> exit status`.
COMMANDS = {
    "predict": "label new documents with a run's model or a model folder",
    "stats": "describe a corpus",
    "compare": "set the stored runs side by side, and test their differences",
    "rerun": "repeat a run from its stored config",
    "ui": "open the runs in MLflow's UI",
}


def execute(arguments: Sequence[str]) -> int:
    """The exit status: 0, 1 for a failure, 2 for a mistyped command, 130 after Ctrl-C."""
    first = arguments[0] if arguments else ""
    try:
        if first == "--version":
            print(f"indic_exp {__version__}")
            return 0
        if first.isalpha() and first not in COMMANDS and not os.path.lexists(first):
            raise ConfigError(
                f"{first} is not a command, nor a key=value. {choices_hint(first, COMMANDS)}"
            )
        name, rest = (first, arguments[1:]) if first in COMMANDS else ("experiment", arguments)
        return importlib.import_module(f"indic_exp.cli.{name}").main(rest)
    except IndicExpError as error:
        return _fail(str(error), 2 if isinstance(error, ConfigError) else 1)
    except BrokenPipeError:
        return 141
    except OSError as error:
        return _fail(str(error), 1)
    except MemoryError:
        return _fail("Out of memory.", 1)
    except KeyboardInterrupt:
        print("\nStopped. A sweep goes on from here with the same command.", file=sys.stderr)
        return 130


def _fail(message: str, status: int) -> int:
    print(f"Error: {message}", file=sys.stderr)
    return status


def main() -> NoReturn:
    # Importing makes a million objects that are all kept; searching them for cycles is waste.
    gc.set_threshold(200_000, 20, 100)
    # Our own threads share out the cores, and BLAS's would spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    status = execute(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        status = status or 1
    # Everything is closed by now. A normal exit would wait for threads and unload every module.
    os._exit(status)
