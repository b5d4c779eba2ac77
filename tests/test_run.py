"""`run.py`, the README's way in."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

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
