"""Spreads numbered work over threads, a batch at a time."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol, TypeVar

T = TypeVar("T")


class Workers(Protocol):
    def map(self, work: Callable[[range], T], count: int, batch: int) -> Iterator[tuple[range, T]]:
        """Each batch of `range(count)` with its result, in order. `work` can be pickled."""
        ...


def batches(count: int, batch: int) -> Iterator[range]:
    return (range(start, min(start + batch, count)) for start in range(0, count, batch))


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Threads:
    """Only a few batches wait at a time, so memory does not grow with the work."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count or cores()

    def map(self, work: Callable[[range], T], count: int, batch: int) -> Iterator[tuple[range, T]]:
        pool = ThreadPoolExecutor(self._count)
        waiting: deque[tuple[range, Future[T]]] = deque()
        try:
            for part in batches(count, batch):
                waiting.append((part, pool.submit(work, part)))
                if len(waiting) > 4 * self._count:
                    done, future = waiting.popleft()
                    yield done, future.result()
            for done, future in waiting:
                yield done, future.result()
        finally:
            pool.shutdown(cancel_futures=True)
