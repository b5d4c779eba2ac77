"""The Python face: moves, copies, seeds and events."""

import json
import pickle

import pytest

from draft_fusion import Game, IllegalMoveError, MalformedMoveError, Move, Side, Verb
from tests.decks import PLAIN
from tests.scenes import play, possession, scene
from tests.twins import moments


@pytest.mark.parametrize(
    "text", ["home coach red", "away lineup a b c d", "home sub 2 R07", "home pass 5", "away allow"]
)
def test_a_move_is_written_as_it_is_read(text):
    assert str(Move.parse(text)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ball",
        "home",
        "home ball 1",
        "home pass",
        "home pass 6",
        "home coach grey",
        "home sub HA 2",
    ],
)
def test_text_that_is_no_move_is_malformed_and_not_illegal(text):
    with pytest.raises(MalformedMoveError):
        scene().play(text)


@pytest.mark.parametrize("position", [-1, 0, 6, 33, 2**70])
def test_a_built_move_with_no_such_position_never_reaches_the_engine_as_another(position):
    with pytest.raises(IllegalMoveError, match="Positions run from 1 to 5"):
        scene().play(Move(Side.HOME, Verb.SWAP, position))


def test_letter_case_is_forgiven_and_the_record_has_the_decks_spelling():
    game = scene()
    game.play("HOME Sub 2 ha")
    assert str(game.moves[-1]) == "home sub 2 HA"


def test_listed_moves_carry_their_costs():
    game = play(scene(HS={"pass": 3, "dribble": 4}), "ball")
    costs = {move.verb: move.cost for move in game.legal_moves()}
    assert costs == {"shoot": 0, "pass": 3, "dribble": 4}


@pytest.mark.parametrize("duplicate", [Game.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_independent(duplicate):
    game = scene()
    before = game.to_json(), game.view("home")
    assert possession(duplicate(game)).view().baskets == 1
    assert (game.to_json(), game.view("home")) == before


def test_a_view_is_a_snapshot():
    game = scene()
    view = game.view("home")
    possession(game)
    assert (view.baskets, view.phase, view.discards) == (0, "prepare", ())


def test_a_seed_repeats_a_game_and_no_seed_does_not():
    *_, first = moments(7, PLAIN)
    *_, second = moments(7, PLAIN)
    assert first.to_json() == second.to_json()
    assert Game(PLAIN, seed=8).chance()[1][0] != first.chance()[1][0]
    assert Game(PLAIN).chance()[1] != Game(PLAIN).chance()[1]


def test_a_rewound_game_stands_where_the_game_stood():
    views = [(game := moment).view("away") for moment in moments(3, PLAIN)]
    assert [game.rewound(n).view("away") for n in range(len(views))] == views


def test_events_since_a_move_are_those_of_the_later_moves():
    game = possession(scene())
    assert [event.kind for event in game.events(since=3)] == ["attacked", "defended", "scored"]
    assert game.events() == [event for n in range(6) for event in game.events_of(n)]


def test_views_and_events_are_plain_json():
    for game in moments(2, PLAIN):
        assert json.loads(json.dumps(game.view("home").to_json()))["side"] == "home"
    assert json.loads(json.dumps([e.to_json() for e in game.events()]))[-1]["kind"] == "game_ended"


def test_a_view_can_be_sent_to_another_process():
    view = Game(seed=1).view("home")
    sent = pickle.loads(pickle.dumps(view))
    assert sent == view
    assert sent.to_json() == view.to_json()
