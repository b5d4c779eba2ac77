"""Our speed beside the peers': `python benchmarks/speed.py [ROW ...]`. See docs/methods/speed.md.

Within a round the two sides take short turns, and each goes first as often. A ratio is
taken within its round, so that a machine which speeds up or slows down favours neither.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import fmean, median

import contenders as work
import psutil

SECONDS = 0.2
TURNS = 4
ROUNDS = 5
SLOW_ROUNDS = 3
MEMORY_GAMES = 200_000


@dataclass(frozen=True)
class Row:
    """`sides` is a context that gives two measures. Each returns its figure, and games a second."""

    title: str
    names: tuple[str, str]
    sides: Callable
    unit: str = "moves/s"
    target: float | None = None
    rounds: int = ROUNDS


def rate(bout, clock=time.perf_counter):
    moves = games = 0
    start = clock()
    while (spent := clock() - start) < SECONDS:
        more_moves, more_games = bout()
        moves, games = moves + more_moves, games + more_games
    return moves / spent, games / spent


def timed(*makers):
    @contextmanager
    def sides(clock):
        bouts = [make() for make in makers]
        for bout in bouts:
            bout()  # compiling and loading have a row of their own
        yield [partial(rate, bout, clock) for bout in bouts]

    return sides


@contextmanager
def compiled_and_not(clock):
    def uncompiled():
        script = (
            "import contenders, speed, time; bout = contenders.our_match(1, 20); bout(); "
            f"print(list(speed.rate(bout, time.{clock.__name__})))"
        )
        settings = os.environ | {"NUMBA_DISABLE_JIT": "1"}
        command = [sys.executable, "-c", script]
        return json.loads(subprocess.check_output(command, cwd=Path(__file__).parent, env=settings))

    with timed(partial(work.our_match, 1))(clock) as (compiled,):
        yield compiled, uncompiled


def match_command(games):
    arguments = ["match", "random", "random", "--games", str(games), "--seed", "1"]
    return [sys.executable, "-m", "draft_fusion", *arguments]


@contextmanager
def first_and_later_start(clock):
    def start(cache=None):
        settings = os.environ | ({"DRAFT_FUSION_CACHE": cache} if cache else {})
        began = now()
        subprocess.run(match_command(2), env=settings, check=True, capture_output=True)
        return now() - began, None

    def now():
        return clock() if clock is time.perf_counter else sum(os.times()[2:4])

    def first():
        with tempfile.TemporaryDirectory() as cache:
            return start(cache)

    start()
    yield first, start


@contextmanager
def long_and_short_match(clock):
    def peak(games):
        # Sampled, since on Linux a child's own high-water mark begins at its parent's.
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process, most = psutil.Popen(match_command(games), **quiet), 0
        while process.poll() is None:
            time.sleep(0.005)
            with suppress(psutil.Error):
                most = max(most, process.memory_info().rss)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        return most / 1e6, None

    peak(2)
    yield partial(peak, 10 * MEMORY_GAMES), partial(peak, MEMORY_GAMES)


ROWS = {
    "random": Row(
        "Random games on one core",
        ("match random random", "crazy_eights, wholly in C++"),
        timed(partial(work.our_match, 1), work.eights_in_cpp),
        target=10,
    ),
    "threads": Row(
        "Random games on two threads",
        ("two threads", "one thread"),
        timed(partial(work.our_match, 2, 400_000), partial(work.our_match, 1, 400_000)),
        target=1.8,
    ),
    "batch": Row(
        "The batch environment, against a Python loop with observation_tensor",
        ("BatchEnv, all cores", "crazy_eights, from Python"),
        timed(partial(work.our_batch, None), partial(work.eights_from_python, tuned=False)),
        target=10,
    ),
    "batch-tuned": Row(
        "The batch environment, against that loop with OpenSpiel's fastest observer",
        ("BatchEnv, all cores", "crazy_eights, from Python"),
        timed(partial(work.our_batch, None), partial(work.eights_from_python, tuned=True)),
        target=10,
    ),
    "batch-threads": Row(
        "The batch environment on two threads",
        ("two threads", "one thread"),
        timed(partial(work.our_batch, 2), partial(work.our_batch, 1)),
    ),
    "game": Row(
        "Game from a Python loop",
        ("Game", "RLCard's Uno"),
        timed(partial(work.our_game, views=False), work.uno),
        target=1,
    ),
    "views": Row(
        "Game from a Python loop, with a View for each move",
        ("Game and View", "RLCard's Uno"),
        timed(partial(work.our_game, views=True), work.uno),
    ),
    "search": Row(
        "Search",
        ("veteran", "C++ ISMCTS on hearts"),
        timed(work.our_search, work.hearts_search),
        "simulations/s",
        target=3,
    ),
    "compiled": Row(
        "Random games, compiled and from the same source uncompiled",
        ("compiled", "NUMBA_DISABLE_JIT=1"),
        compiled_and_not,
        rounds=SLOW_ROUNDS,
    ),
    "start": Row(
        "A match of two games, from the command line",
        ("first start, compiling", "a later start"),
        first_and_later_start,
        "s",
        rounds=SLOW_ROUNDS,
    ),
    "memory": Row(
        "The peak memory of a match",
        (f"{10 * MEMORY_GAMES:,} games", f"{MEMORY_GAMES:,} games"),
        long_and_short_match,
        "MB",
        rounds=SLOW_ROUNDS,
    ),
}


def figure(value):
    return f"{float(f'{value:.3g}'):,.0f}" if value >= 100 else f"{value:#.3g}"


def spread(values, unit):
    return f"{figure(median(values))}{unit} ({figure(min(values))} to {figure(max(values))})"


def run(name, rounds, clock):
    row, results = ROWS[name], ([], [])
    print(f"\n{row.title} [{name}]", flush=True)
    with row.sides(clock) as measures:
        for number in range(rounds or row.rounds):
            turns = [], []
            for turn in range(TURNS if row.rounds == ROUNDS else 1):
                for side in (1, 0) if (number + turn) % 2 else (0, 1):
                    turns[side].append(measures[side]())
            for result, own in zip(results, turns, strict=True):
                values, games = zip(*own, strict=True)
                result.append((fmean(values), games[0] and fmean(games)))
    for label, result in zip(row.names, results, strict=True):
        values, games = zip(*result, strict=True)
        also = f", {figure(median(games))} games/s" if games[0] else ""
        print(f"  {label:30}{spread(values, ' ' + row.unit)}{also}")
    ratios = [first[0] / second[0] for first, second in zip(*results, strict=True)]
    verdict = ""
    if row.target and clock is time.perf_counter:  # the targets are for the wall clock
        verdict = f", target {row.target}×: {'met' if median(ratios) >= row.target else 'MISSED'}"
    print(f"  {'ratio':30}{spread(ratios, '×')}{verdict}", flush=True)


def processor():
    with suppress(OSError, IndexError):
        return Path("/proc/cpuinfo").read_text().split("model name\t: ")[1].splitlines()[0]
    return platform.processor() or platform.machine()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"some of: {', '.join(ROWS)}")
    parser.add_argument("--rounds", type=int, help=f"by default {ROUNDS}, or {SLOW_ROUNDS} if slow")
    parser.add_argument(
        "--cpu-time",
        action="store_true",
        help="count CPU seconds, for a busy machine; a second thread then gains nothing",
    )
    options = parser.parse_args()
    if unknown := [name for name in options.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; there are {', '.join(ROWS)}")
    if options.rounds is not None and options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    releases = ", ".join(f"{name} {version(name)}" for name in ("numba", "open_spiel", "rlcard"))
    print(f"{processor()}, {os.cpu_count()} cores, Python {platform.python_version()}, {releases}")
    print(f"Medians (least to most), by {'CPU time' if options.cpu_time else 'the wall clock'}.")
    for name in options.rows or ROWS:
        run(name, options.rounds, time.process_time if options.cpu_time else time.perf_counter)


if __name__ == "__main__":
    main()
