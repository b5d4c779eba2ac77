"""The example records replay to their traces exactly."""

import json
from pathlib import Path

import pytest

from draft_fusion import Game
from draft_fusion.game.trace import trace

TRACES = sorted((Path(__file__).parent.parent / "data" / "games").glob("*.trace.json"))


@pytest.mark.parametrize("expected", TRACES, ids=lambda path: path.name.split(".")[0])
def test_a_record_replays_to_its_trace(expected):
    game = Game.load(expected.with_name(expected.name.replace(".trace", "")))
    assert trace(game) == json.loads(expected.read_text(encoding="utf-8"))
