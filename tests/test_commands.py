"""What holds for every command."""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.commands import run
from tests.decks import DECKS

GAME = DECKS.parent / "games" / "simple.json"
COMMAND = [sys.executable, "-m", "draft_fusion"]


def test_the_version_is_printed():
    assert run("--version")[:2] == (0, f"Draft Fusion {version('draft-fusion')}\n")


@pytest.mark.parametrize(
    ("arguments", "encoding", "words"),
    [
        (["deck", "check", DECKS / "plain.csv"], "cp1252", "Edző"),
        (["balance", "--games", "200", "--seed", "1"], "cp1250", "Edző"),
        (["match", "rookie", "random"], "ascii", "lépés"),
        (["replay", GAME], "latin-1", "Kosár!"),
    ],
)
def test_output_is_utf_8_whatever_the_systems_code_page(arguments, encoding, words):
    command = [*COMMAND, *arguments, "--lang", "hu"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert words in out.decode()
    assert b"?" not in out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["--version"],
        ["deck", "check", DECKS / "plain.csv"],
        ["replay", "--trace", GAME],
        ["play", "--against", "rookie", "--save", "game.json"],
        ["serve", "--no-browser", "--port", "0", "--data", "data"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_full_disk_is_one_line(arguments, tmp_path):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*COMMAND, *arguments], input=b"", stdout=full, stderr=subprocess.PIPE, cwd=tmp_path
        )
    assert done.stderr == b"The output cannot be written (No space left on device)\n"
    assert done.returncode == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe otherwise")
def test_a_reader_that_has_left_is_no_error_to_report():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "--version"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


INTERRUPTED_IMPORT = """
import runpy, signal, sys, weakref
signal.signal(signal.SIGINT, signal.default_int_handler)
module, way = sys.argv.pop(1), sys.argv.pop(1)

def press(*_):
    signal.raise_signal(signal.SIGINT)

def hook(event, arguments):
    if event == "import" and arguments[0] == module:
        press() if way == "plainly" else weakref.finalize(set(), press)

sys.addaudithook(hook)
runpy.run_module("draft_fusion", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("module", "way"), [("typer", "plainly"), ("numpy", "plainly"), ("numpy", "in a callback")]
)
def test_ctrl_c_during_start_up_is_quiet(module, way):
    command = [sys.executable, "-c", INTERRUPTED_IMPORT, module, way, "replay", GAME]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_printing_without_typst_names_the_cause(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "typst", None)
    code, _, err = run("print", tmp_path / "cards.pdf")
    assert code == 2
    assert err.startswith("Printing needs the typst package")
    assert not list(tmp_path.iterdir())
