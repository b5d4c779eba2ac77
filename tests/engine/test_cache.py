"""Compiled code is kept, and never outlives its source."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import draft_fusion

# Three imports away from the rule that the tests edit.
PROBE = """
from draft_fusion.engine.runtime.compiler import entry
from draft_fusion.engine.court import is_wing

@entry
def wing(slot):
    return is_wing(slot)

print([slot + 1 for slot in range(5) if wing(slot)])
"""
# Each process waits until the other, too, is about to put its first file in place.
RACING_PROBE = """
import os, sys, time
from pathlib import Path
import numpy as np
from draft_fusion.engine.runtime.compiler import entry

def replace_together(*paths, replace=os.replace):
    Path(__file__).with_name(f"{sys.argv[1]}.ready").touch()
    deadline = time.monotonic() + 120
    while len(list(Path(__file__).parent.glob("*.ready"))) < 2:
        assert time.monotonic() < deadline
        time.sleep(0.01)
    replace(*paths)

os.replace = replace_together

@entry
def double(numbers):
    return 2 * numbers[0]

print(*[double(np.array([3], kind)) for kind in sys.argv[1:]])
"""
COMPILED, CACHED = ("[1, 5]", True), ("[1, 5]", False)


@pytest.fixture
def package(tmp_path):
    leave = shutil.ignore_patterns("__pycache__", "web")
    (tmp_path / "probe.py").write_text(PROBE)
    return shutil.copytree(
        Path(draft_fusion.__file__).parent, tmp_path / "draft_fusion", ignore=leave
    )


def start(package, *arguments):
    """What the probe prints, and whether it said that it was compiling."""
    folder = package.parent
    settings = {"DRAFT_FUSION_CACHE": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, folder / "probe.py", *arguments],
        env=os.environ | settings,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.strip(), "Compiling the game's engine" in done.stderr


def test_code_is_compiled_once_until_a_rule_changes(package):
    files = set(package.rglob("*"))
    assert [start(package), start(package)] == [COMPILED, CACHED]
    assert set(package.rglob("*")) == files

    card = package / "cards" / "card.py"
    stamp = card.stat()
    card.write_bytes(card.read_bytes().replace(b"TEAM_SIZE = 5", b"TEAM_SIZE = 4"))
    os.utime(card, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))  # as an installer may leave it
    assert start(package) == ("[1, 4]", True)


def zero_machine_code(data):
    start = data.index(b"\x7fELF") + 64 if b"\x7fELF" in data else len(data) // 8
    return data[:start] + bytes(len(data[start : start + 4096])) + data[start + 4096 :]


@pytest.mark.parametrize("damage", [zero_machine_code, lambda data: data[:40]], ids=["zero", "cut"])
def test_a_damaged_cache_is_mended(package, damage):
    start(package)
    [file] = (package.parent / "cache").glob("*/*")
    file.write_bytes(damage(file.read_bytes()))
    assert [start(package), start(package)] == [COMPILED, CACHED]


def test_two_processes_may_compile_at_once_for_different_types(package):
    (package.parent / "probe.py").write_text(RACING_PROBE)
    with ThreadPoolExecutor() as threads:
        racing = list(threads.map(partial(start, package), ["int8", "float64"]))
    assert racing == [("6", True), ("6.0", True)]
    assert start(package, "int8", "float64") == ("6 6.0", False)

    first, second = (package.parent / "cache").glob("*/*")
    shutil.copy(first, second)
    assert start(package, "int8", "float64") == ("6 6.0", True)


def test_a_cache_that_cannot_be_written_costs_only_time(package):
    (package.parent / "cache").write_text("a file is in the way")
    assert start(package) == COMPILED


@pytest.mark.parametrize("command", [["--help"], ["deck", "check", "draft_fusion/cards/deck.csv"]])
def test_quick_commands_leave_numba_alone(command):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "draft_fusion", *command],
        cwd=Path(draft_fusion.__file__).parent.parent,
        capture_output=True,
        text=True,
        check=True,
    )
    assert "typer" in done.stderr
    assert "numba" not in done.stderr
