"""Threads. Work is always cut the same way, so results never depend on how many there are."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_threads: ContextVar[int] = ContextVar("threads", default=_CORES)


def thread_count() -> int:
    return _threads.get()


@contextmanager
def use_threads(n_jobs: int) -> Iterator[None]:
    """Let `thread_map` use this many threads (-1: every core), and BLAS, whose sums vary, one."""
    from threadpoolctl import threadpool_limits

    token = _threads.set(_CORES if n_jobs == -1 else n_jobs)
    try:
        with threadpool_limits(1, user_api="blas"):
            yield
    finally:
        _threads.reset(token)


def thread_map(
    work: Callable[[Item], Result], items: Iterable[Item], at_most: int | None = None
) -> list[Result]:
    """`work` on each item, in order. Nested calls share the threads that are left."""
    items = list(items)
    workers = min(thread_count(), len(items), at_most or len(items))
    if workers <= 1:
        return [work(item) for item in items]
    pool = ThreadPoolExecutor(
        workers, initializer=_threads.set, initargs=(thread_count() // workers,)
    )
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def thread_stream(
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """`work` on each item, in order. At most one item more than `threads` is held at a time."""
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(copy_context().run, work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
