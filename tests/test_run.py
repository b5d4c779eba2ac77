"""`run.py`, the README's way in."""

import ast
import errno
import os
import socket
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement

import run

PROJECT = Path(__file__).parent.parent
# Only the launch is under test: the set-up has made the environment that this runs in.
LAUNCH = """
import sys, run
run.set_up, run.PYTHON, sys.argv[0] = lambda extras: None, sys.executable, "run.py"
run.main(sys.argv[1:])
"""


@pytest.mark.skipif(os.name == "nt", reason="paths are quoted otherwise")
def test_advice_names_the_command_that_was_typed(tmp_path):
    game = tmp_path / "game.json"
    command = [sys.executable, "-c", LAUNCH, "play", "--against", "rookie", "--save", game]
    out = subprocess.check_output(command, cwd=PROJECT, input="", text=True)
    assert out.endswith(f" {Path(sys.executable).name} run.py play --resume {game}\n")


def test_an_old_python_gets_the_version_message():
    tree = ast.parse((PROJECT / "run.py").read_bytes(), feature_version=(3, 4))
    newer = (ast.JoinedStr, ast.AnnAssign, ast.NamedExpr)
    assert not [node for node in ast.walk(tree) if isinstance(node, newer)]
    assert "annotation=" not in ast.dump(tree)
    old = "import runpy, sys; sys.version_info = (3, 8); runpy.run_path('run.py')"
    done = subprocess.run([sys.executable, "-c", old], cwd=PROJECT, capture_output=True, text=True)
    assert done.stderr.startswith("Draft Fusion needs Python 3.11 or later")


@pytest.fixture
def set_up_with(tmp_path, monkeypatch):
    """Runs the set-up with this environment's pip, which is to install something else."""
    monkeypatch.setattr(run, "HOME", tmp_path)
    monkeypatch.setattr(run, "PYTHON", Path(sys.executable))
    (tmp_path / "installed-earlier").touch()
    real = subprocess.run

    def attempt(*options):
        pip = [sys.executable, *run.PIP, "--dry-run", "--ignore-installed", *options, "numba"]
        clean = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
        clean |= {"PIP_CONFIG_FILE": os.devnull, "no_proxy": "*"}
        monkeypatch.setattr(subprocess, "run", lambda _, **rest: real(pip, env=clean, **rest))
        return run.main([]).splitlines()[-1]

    return attempt


def test_a_missing_wheel_is_not_blamed_on_the_network(set_up_with):
    assert "There is no ready-made numba for Python 3." in set_up_with("--no-index")


def test_a_missing_network_is_not_blamed_on_a_wheel(set_up_with):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        said = set_up_with("--index-url", index, "--retries=1", "--timeout=1")
    assert said.endswith("needs an internet connection.")


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "The disk is full."),
        (PermissionError(errno.EACCES, "Permission denied"), "cannot be written to."),
        (subprocess.CalledProcessError(1, ["python", "-m", "ensurepip"]), "install python3-venv."),
        (OSError("something else"), "The lines above say why."),
    ],
)
def test_an_environment_that_cannot_be_made(tmp_path, monkeypatch, error, words):
    monkeypatch.setattr(run, "HOME", tmp_path)
    monkeypatch.setattr(run.venv, "create", Mock(side_effect=error))
    assert run.main([]).endswith(words)


@pytest.mark.parametrize(
    ("system", "machine", "numba", "prints"),
    [
        ("linux", "x86_64", "0.68.0", True),
        ("darwin", "arm64", "0.68.0", True),
        ("darwin", "x86_64", "0.62.1", True),
        ("win32", "AMD64", "0.68.0", True),
        ("win32", "ARM64", "0.68.0", False),
    ],
)
def test_each_machine_is_asked_only_for_wheels_that_it_has(system, machine, numba, prints):
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    there = {"sys_platform": system, "platform_machine": machine}
    needs = map(Requirement, project["dependencies"])
    needs = [need for need in needs if not need.marker or need.marker.evaluate(there)]
    assert [numba in need.specifier for need in needs if need.name == "numba"] == [True]
    assert any(need.name == "typst" for need in needs) == prints
