"""Spreads numbered work over a Dask cluster. Dask repeats what a lost worker had not handed in."""

import asyncio
import logging
import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from itertools import islice
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from draft_fusion.bots.workers import batches
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text

T = TypeVar("T")

# One scheduler passes on some hundreds of tasks a second, so a task is several batches.
_BATCHES_A_TASK = 8
_TASKS_A_THREAD = 3
_SECONDS_A_LOOK = 1.0
_DASK_LOG = logging.getLogger("distributed.client")


class ClusterError(DraftFusionError):
    """A cluster that cannot be reached, or cannot do the work."""


class Cluster:
    """`Workers` behind the scheduler at `address`, inside a `with` block.

    It waits `timeout` seconds for the scheduler, and `patience` seconds while there is no worker.
    """

    def __init__(self, address: str, *, timeout: float = 10, patience: float = 120) -> None:
        self._address, self._timeout, self._patience = _checked(address), timeout, patience
        self._client: Any = None
        self._threads, self._looked = 0, -_SECONDS_A_LOOK

    def __enter__(self) -> Self:
        try:
            from distributed import Client
        except ImportError:
            raise ClusterError(
                Text("A cluster needs Dask: install Draft Fusion with its extra, [dask].")
            ) from None
        try:
            with ThreadPoolExecutor(1) as aside:  # a notebook's own thread has a loop already
                aside.submit(asyncio.run, _greet(self._address, self._timeout)).result()
            self._client = Client(self._address, timeout=self._timeout, set_as_default=False)
        except Exception as error:  # whatever else listens there can make Dask raise anything
            raise ClusterError(
                Text(
                    "No Dask scheduler answers at {address}: {cause}",
                    address=self._address,
                    cause=_cause(error),
                )
            ) from error
        _DASK_LOG.addFilter(self._is_connected)
        return self

    def __exit__(self, *_: object) -> None:
        try:
            with suppress(OSError, CancelledError):  # the scheduler may be gone
                self._client.close(timeout=self._timeout)
        finally:
            _DASK_LOG.removeFilter(self._is_connected)
            self._client = None

    def map(self, work: Callable[[range], T], count: int, batch: int) -> Iterator[tuple[range, T]]:
        if self._client is None:
            raise RuntimeError("use a Cluster in a `with` block")
        parcel, parts = pickle.dumps(work), batches(count, batch)
        waiting: deque[tuple[list[range], Any]] = deque()
        try:
            while True:
                with self._explained():
                    room = _TASKS_A_THREAD * max(1, self._count_threads())
                    # Short work goes out in smaller tasks, so that every worker gets some.
                    size = max(1, min(_BATCHES_A_TASK, count // batch // room))
                    while len(waiting) < room and (task := list(islice(parts, size))):
                        future = self._client.submit(_run, _release(), parcel, task, pure=False)
                        waiting.append((task, future))
                    if not waiting:
                        return
                    results = self._result(waiting[0][1])
                if isinstance(results, Exception):
                    raise results
                yield from zip(waiting.popleft()[0], results, strict=True)
        finally:
            waiting.clear()  # Dask drops the tasks that nobody holds

    def _is_connected(self, record: logging.LogRecord) -> bool:
        """Dask logs pages of tracebacks about a lost scheduler, which our error says in a line."""
        return self._client is None or self._client.status == "running"

    def _count_threads(self) -> int:
        if time.monotonic() - self._looked >= _SECONDS_A_LOOK:
            self._threads, self._looked = sum(self._client.nthreads().values()), time.monotonic()
        return self._threads

    def _result(self, future: Any) -> Any:
        staffed = time.monotonic()
        while True:
            with suppress(TimeoutError):
                return future.result(timeout=_SECONDS_A_LOOK)
            if self._count_threads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > self._patience:
                raise ClusterError(
                    Text(
                        "The scheduler at {address} has no workers. "
                        "Start one with: dask worker {address}",
                        address=self._address,
                    )
                )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DraftFusionError:
            raise
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                text = Text("The scheduler at {address} was lost.", address=self._address)
            else:
                text = Text(
                    "The cluster failed. Its scheduler and every worker need Draft Fusion "
                    "{release}. The cause: {cause}",
                    release=_release(),
                    cause=_cause(error),
                )
            raise ClusterError(text) from error


async def _greet(address: str, timeout: float) -> None:
    """Dask's client waits for ever on a port that opens and says nothing, like its dashboard's."""
    from distributed import Security, rpc

    peer = rpc(address, timeout=timeout, connection_args=Security().get_connection_args("client"))
    async with peer:
        identity = await asyncio.wait_for(peer.identity(), timeout)
    if identity["type"] != "Scheduler":
        raise ConnectionError(identity["type"])


def _run(release: str, parcel: bytes, parts: list[range]) -> list[object] | Exception:
    """On a worker. The work's own error is returned, to keep it apart from the cluster's."""
    if release != _release():  # another release may play other games from the same seed
        raise ImportError(f"a worker has {_release()}")
    work = pickle.loads(parcel)
    try:
        return [work(part) for part in parts]
    except Exception as error:
        return error


@cache
def _release() -> str:
    return version("draft-fusion")


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {excerpt(error, 200)}".removesuffix(": ")


def _checked(address: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        bare = not (parts.path or parts.query or parts.fragment or parts.username)
        plain = address.isprintable() and " " not in address
        if parts.scheme in ("tcp", "tls") and parts.hostname and parts.port and bare and plain:
            return f"{parts.scheme}://{parts.netloc}"
    raise ClusterError(
        Text(
            "“{address}” is not a scheduler's address: write tcp://HOST:PORT or tls://HOST:PORT.",
            address=excerpt(address),
        )
    )
