"""A record that ends in a resignation is a finished game, wherever it is opened."""

import json
from pathlib import Path

import pytest

from draft_fusion import Game, IllegalMoveError
from draft_fusion.game.trace import trace
from draft_fusion.review import percent, review
from tests.commands import run

DATA = Path(__file__).parent.parent / "data"
FILE = DATA / "resigned.json"
RECORD = json.loads(FILE.read_bytes())
ENDING = "Home resigns, so Away wins. [Home 6 : 0 Away]"


@pytest.mark.parametrize(("loser", "winner"), [("home", "away"), ("away", "home")])
def test_the_other_side_has_won_and_nobody_may_move(loser, winner):
    loaded = Game.from_json(RECORD | {"resigned": loser})
    for game in (loaded, loaded.copy(), Game.loads(json.dumps(loaded.to_json()))):
        assert (game.resigned, game.result) == (loser, winner)
        assert (game.to_move, game.legal_moves()) == ((), [])
        with pytest.raises(IllegalMoveError, match="The game is over"):
            game.play("away shoot")


def test_the_positions_are_those_of_the_unfinished_game():
    game = Game.load(FILE)
    going_on = game.rewound(len(game.moves))
    assert "resigned" not in going_on.to_json()
    assert trace(game) == trace(going_on)
    going_on.play("away shoot")


def test_a_game_that_was_played_to_its_end_keeps_its_result():
    record = json.loads((DATA / "games" / "draw.json").read_bytes())
    game = Game.from_json(record | {"resigned": "home"})
    assert (game.result, game.resigned) == ("draw", None)


def test_the_replay_tells_it():
    told = run("replay", FILE).prose
    assert ENDING in told and "Baskets / shots" in told and "not over" not in told
    assert "Home feladja, így Away nyer." in run("replay", FILE, "--lang", "hu").prose


@pytest.mark.parametrize("note", [{}, {"terminal": {"version": 1, "opponent": "pro", "seed": 1}}])
def test_the_terminal_does_not_play_on(tmp_path, note):
    file = tmp_path / "game.json"
    record = RECORD
    if note:  # a seeded game is dealt again when it is opened
        record = Game(seed=1).to_json() | {"resigned": "home"} | note
    file.write_text(json.dumps(record))
    code, out, err = run("play", file, "--save", tmp_path / "copy.json", typed=["1"])
    assert (code, err) == (0, "")
    assert "Home resigns, so Away wins." in out and "To read the game again" in out
    assert Game.load(tmp_path / "copy.json").resigned == "home"


@pytest.mark.parametrize(("loser", "winner"), [("home", "away"), ("away", "home")])
def test_the_review_tells_what_chance_was_given_away(loser, winner):
    report = review(Game.from_json(RECORD | {"resigned": loser}))
    chance = percent(report.chances[-1] if loser == "home" else 1 - report.chances[-1])
    data = report.to_json()
    assert (data["result"], data["resigned"]) == (winner, loser)
    assert data["verdict"][0].startswith(
        f"{loser.title()} resigned with a winning chance of {chance}."
    )


def test_the_review_command_tells_it():
    assert run("review", FILE).prose.startswith("Home resigned with a winning chance of ")
