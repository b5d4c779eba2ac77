"""The example records replay to their traces exactly."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from draft_fusion import Game
from draft_fusion.game.trace import trace

TRACES = sorted((Path(__file__).parent.parent / "data" / "games").glob("*.trace.json"))


@pytest.mark.parametrize("expected", TRACES, ids=lambda path: path.name.split(".")[0])
def test_a_record_replays_to_its_trace(expected):
    game = Game.load(expected.with_name(expected.name.replace(".trace", "")))
    assert trace(game) == json.loads(expected.read_text(encoding="utf-8"))


def test_the_same_source_replays_them_uncompiled():
    records = [path.with_name(path.name.replace(".trace", "")) for path in TRACES]
    command = [sys.executable, "-m", "draft_fusion", "replay", "--trace", *records]
    printed = subprocess.check_output(command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    expected = [json.loads(path.read_text(encoding="utf-8")) for path in TRACES]
    assert [json.loads(line) for line in printed.splitlines()] == expected
