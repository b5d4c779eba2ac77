"""Runs `serve` in a new process for each line of input, and prints that process's id.

The processes are forked from a warm one, since loading the engine fifty times would take minutes.
"""

import os
import signal
import sys
from pathlib import Path

import draft_fusion.web.app  # noqa: F401
from draft_fusion.bots import LEVELS
from draft_fusion.cli.serve import serve
from draft_fusion.web.jobs.precompile import warm_engine, warm_level

if __name__ == "__main__":
    port, data, *limits = sys.argv[1:]
    warm_engine()
    for level in LEVELS:
        warm_level(level)
    running = []
    for _ in sys.stdin:
        if running:
            os.waitpid(running.pop(), 0)
        if not (child := os.fork()):
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            serve(port=int(port), data=Path(data), browser=False, limit=limits)
            os._exit(0)
        running.append(child)
        print(child, flush=True)
    for child in running:
        os.kill(child, signal.SIGKILL)
