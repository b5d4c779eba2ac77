"""Settings for a process that does nothing but serve."""

import gc
import sys
from contextlib import suppress


def tune_process(open_files: int) -> None:
    # The database's thread needs the interpreter to begin and to commit, and every move waits.
    sys.setswitchinterval(0.001)
    _allow_open_files(open_files)
    # Moves and sockets leave no cycles, so a garbage collection stops every table to find little.
    # Even a young one goes through all the positions made since the last. So skip the imported
    # modules, and collect only once this many objects have been gained.
    gc.freeze()
    gc.set_threshold(250_000, 0, 0)


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if most != resource.RLIM_INFINITY:
            wanted = min(wanted, most)
        if 0 <= allowed < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
