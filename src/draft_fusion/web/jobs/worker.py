"""A process of low priority that does slow work for the server, one piece at a time.

A thread would not do: reading a spreadsheet or setting a PDF holds the interpreter's lock, which
every move needs, and a thread cannot be stopped.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from draft_fusion.errors import DraftFusionError

T = TypeVar("T")
Report = Callable[[float], None]
Work = Callable[[Report], T]

_NICENESS = 10
_REPORT_SECONDS = 0.1


class WorkerError(Exception):
    """The work raised something that is not the input's fault, or its process ended."""


class Worker:
    """The server's end. The process starts with the first work, and again after a `stop`."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> Callable[[Work[T], Report], tuple[T, int]]:
        """A function that blocks while the process works, and gives the result with its size."""
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        process = self._process
        return lambda work, report: _converse(process, work, report)

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            threading.Thread(target=_bury, args=(process,), daemon=True).start()


def _converse(process: subprocess.Popen[bytes], work: Work[T], report: Report) -> tuple[T, int]:
    assert process.stdin and process.stdout
    order = pickle.dumps(work)  # Wrapped, so that work that cannot be loaded is still read whole.
    try:
        pickle.dump(order, process.stdin)
        process.stdin.flush()
        while (news := pickle.load(process.stdout))[0] == "progress":
            report(news[1])
    except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
        raise WorkerError("the worker's process ended") from error
    if news[0] == "refused":
        raise DraftFusionError(news[1])
    if news[0] == "failed":
        raise WorkerError(news[1])
    return pickle.loads(news[1]), len(news[1])


def _bury(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.wait()


def _serve() -> None:
    """The worker's end. It exits when the server's end of either pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which stops this.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    answers, sending, reported = os.fdopen(os.dup(1), "wb"), threading.Lock(), 0.0
    os.dup2(2, 1)  # A stray print must not pass for an answer.

    def send(kind: str, value: Any) -> None:
        message = pickle.dumps((kind, value))
        try:
            with sending:
                answers.write(message)
                answers.flush()
        except OSError:
            os._exit(0)

    def report(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported >= _REPORT_SECONDS:
            reported = time.monotonic()
            send("progress", float(share))

    while True:
        try:
            order = pickle.load(sys.stdin.buffer)
        except (EOFError, pickle.UnpicklingError):
            return
        try:
            send("done", pickle.dumps(pickle.loads(order)(report)))
        except DraftFusionError as error:
            send("refused", error.text)
        except Exception:
            send("failed", traceback.format_exc())


if __name__ == "__main__":
    _serve()
