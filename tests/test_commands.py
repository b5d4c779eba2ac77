"""What holds for every command."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.commands import run
from tests.decks import DECKS

GAME = DECKS.parent / "games" / "simple.json"


def test_the_version_is_printed():
    assert run("--version")[:2] == (0, f"Draft Fusion {version('draft-fusion')}\n")


@pytest.mark.parametrize(
    ("arguments", "encoding", "words"),
    [
        (["deck", "check", DECKS / "plain.csv"], "cp1252", "Edzo"),
        (["balance", "--games", "200", "--seed", "1"], "cp1250", "Edző"),
        (["match", "rookie", "random"], "ascii", "lepes"),
        (["replay", GAME], "latin-1", "Kosár!"),
    ],
)
def test_a_letter_that_the_output_cannot_hold_gets_a_stand_in(arguments, encoding, words):
    command = [sys.executable, "-m", "draft_fusion", *arguments, "--lang", "hu"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert words in out.decode(encoding)
    assert b"?" not in out
