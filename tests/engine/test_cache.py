"""Compiled code is kept, and never outlives its source."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import draft_fusion

# Two imports away from the rule that the tests edit.
PROBE = """
from draft_fusion.engine.runtime.compiler import entry
from draft_fusion.engine.court import is_wing

@entry
def wing(slot):
    return is_wing(slot)

print([slot + 1 for slot in range(5) if wing(slot)])
"""
COMPILED, CACHED = ("[1, 5]", True), ("[1, 5]", False)


@pytest.fixture
def package(tmp_path):
    leave = shutil.ignore_patterns("__pycache__", "web")
    (tmp_path / "probe.py").write_text(PROBE)
    return shutil.copytree(
        Path(draft_fusion.__file__).parent, tmp_path / "draft_fusion", ignore=leave
    )


def start(package):
    """What the probe prints, and whether it said that it was compiling."""
    folder = package.parent
    settings = {"DRAFT_FUSION_CACHE": str(folder / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, folder / "probe.py"],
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

    state = package / "engine" / "state.py"
    stamp = state.stat()
    state.write_text(state.read_text().replace("SLOTS = 5", "SLOTS = 4"))
    os.utime(state, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))  # as an installer may leave it
    assert start(package) == ("[1, 4]", True)


def test_a_damaged_cache_is_mended(package):
    start(package)
    for file in (package.parent / "cache").rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert [start(package), start(package)] == [COMPILED, CACHED]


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
