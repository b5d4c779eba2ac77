"""Settings for a process that does nothing but serve."""

import gc
import sys
import threading
import time
from contextlib import suppress

_LOOK_SECONDS = 2
_GROWTH = 1.3


def tune_process(open_files: int) -> None:
    # The database's thread needs the interpreter to begin and to commit, and every move waits.
    sys.setswitchinterval(0.001)
    _allow_open_files(open_files)
    # Python's own schedule stops a thousand tables for 30 to 100 ms every other second, and finds
    # next to nothing: what a move allocates is freed by counting references.
    gc.disable()
    threading.Thread(target=_keep_collecting, name="collecting", daemon=True).start()


def collect_if_grown(kept: int) -> int:
    """`kept` is how many blocks of memory the last collection left. Returns the same, updated."""
    if sys.getallocatedblocks() < _GROWTH * kept:
        return kept
    gc.collect()
    return sys.getallocatedblocks()


def _keep_collecting() -> None:
    kept = sys.getallocatedblocks()
    while True:
        time.sleep(_LOOK_SECONDS)
        kept = collect_if_grown(kept)


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if most != resource.RLIM_INFINITY:
            wanted = min(wanted, most)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
