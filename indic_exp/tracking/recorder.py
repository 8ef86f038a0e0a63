"""The store in a process of its own.

Importing MLflow and opening its database take longer than a small run, and logging trials holds
the interpreter's lock. In another process both happen beside the work. When the main process dies,
however it dies, this one sees its input close and marks the open runs as killed.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any, cast

from indic_exp.errors import IndicExpError, StoreError
from indic_exp.tracking.location import Location, find_location

if TYPE_CHECKING:
    from indic_exp.tracking.store import Store


@contextmanager
def open_store(apart: bool = False) -> Iterator["Store"]:
    """With `apart` this returns at once, and the first call waits for the store to open."""
    if apart:
        store = cast("Store", _Remote(find_location()))
    else:
        from indic_exp.tracking.store import Store

        store = Store(find_location())
    with closing(store):
        yield store


class _Remote:
    """Passes method calls to a `Store` in a child process, over pipes that only the two hold."""

    def __init__(self, location: Location) -> None:
        self.location = location
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as recorder; recorder.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._turn = threading.Lock()
        self._used = False

    def __getattr__(self, method: str) -> Any:
        return lambda *arguments: self._call(method, arguments)

    def _call(self, method: str, arguments: tuple[Any, ...]) -> Any:
        requests, replies = cast(Any, (self._process.stdin, self._process.stdout))
        with self._turn:
            try:
                requests.write(pickle.dumps((method, arguments)))
                requests.flush()
                result, error = pickle.load(replies)
            except (EOFError, OSError) as lost:
                raise StoreError("The process that writes to MLflow has died.") from lost
        self._used = True
        if error:
            raise error
        return result

    def close(self) -> None:
        if not self._used:
            self._process.terminate()
        with suppress(OSError):
            cast(Any, self._process.stdin).close()
        self._process.wait()
        cast(Any, self._process.stdout).close()


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    replies = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)
    store = failure = None
    gc.disable()
    try:
        from indic_exp.tracking.store import Store

        store = Store(find_location())
    except IndicExpError as error:
        failure = error
    except SystemExit:
        os._exit(0)
    gc.freeze()
    gc.enable()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError, SystemExit):
        while True:
            method, arguments = pickle.load(sys.stdin.buffer)
            pickle.dump((None, failure) if failure else _answer(store, method, arguments), replies)
    if store:
        store.close()
    # Tearing down MLflow's modules would keep the user waiting.
    os._exit(0)


def _answer(store: Any, method: str, arguments: tuple[Any, ...]) -> tuple[Any, Exception | None]:
    try:
        return getattr(store, method)(*arguments), None
    except IndicExpError as error:
        return None, error
    except Exception:
        return None, RuntimeError(traceback.format_exc())
