"""Results kept for reuse, within a memory budget."""

import dataclasses
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable
from typing import Any

import scipy.sparse as sp


class Memo:
    """Threads that ask for the same key wait for one computation. The least recently used
    results go first, and the newest always stays."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._computing: defaultdict[Hashable, threading.Lock] = defaultdict(threading.Lock)
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], Any]) -> Any:
        with self._lock:
            computing = self._computing[key]
        with computing:
            with self._lock:
                if key in self._entries:
                    self._entries.move_to_end(key)
                    return self._entries[key][0]
            value = compute()
            with self._lock:
                self._entries[key] = value, _bytes_of(value)
                while len(self._entries) > 1 and self._total() > self._budget:
                    self._entries.popitem(last=False)
            return value

    def _total(self) -> int:
        return sum(size for _, size in self._entries.values())


def _bytes_of(value: Any) -> int:
    if sp.issparse(value):
        return value.data.nbytes + value.indices.nbytes
    if dataclasses.is_dataclass(value):
        return sum(map(_bytes_of, vars(value).values()))
    if isinstance(value, tuple):
        return sum(map(_bytes_of, value))
    return getattr(value, "nbytes", 0)
