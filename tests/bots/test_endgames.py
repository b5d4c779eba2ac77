"""Last baskets that can be solved by hand. Half the cards roll 5 and half 15; all say ball 3."""

import pytest

from draft_fusion import Deck, Game, Phase, Rules
from draft_fusion.bots import make_bot

searchers = pytest.mark.parametrize("level", ["pro", "veteran"])

UNAFFORDABLE = {"dribble": 9, "pass": 9}


def last_basket(*, star, rookie, away_leads):
    """Home's Star has the ball, and home holds one low card and one high."""
    rows = [
        {"kind": "rookie", "id": f"R{n}", "name": "Rookie", "colour": "grey", "ball": 3}
        | {"roll": 15 if n % 2 else 5, **UNAFFORDABLE, **rookie}
        for n in range(48)
    ]
    for colour in ("red", "blue", "green"):
        rows.append({"kind": "coach", "id": f"C{colour}", "name": "Coach", "colour": colour})
        rows.append({"kind": "star", "id": f"S{colour}", "name": "Star", "colour": colour} | star)
    rules = Rules(baskets=1, draft=False, head_start=(0, away_leads))
    stacked = {"dice": [3, 2, 1, 2, 1], "shuffles": [[f"R{n}" for n in range(48)]]}
    game = Game.from_json(Game(Deck(rows), rules).to_json() | stacked)
    while game.view().phase is not Phase.ATTACK:
        game.play(game.legal_moves()[0])
    assert game.view("home").hand == ("R8", "R9")
    return game


def choices(level, game):
    view = game.view(game.to_move[0])
    return {str(make_bot(level, seed).choose(view)) for seed in range(5)}


SURE_STAR = {"shot": 20, "defence": 0, "dribble": 9, "pass": 1}


@searchers
def test_two_behind_it_passes_up_a_sure_two_for_a_likely_three(level):
    # The two draws. A wing scores three times in four, and a miss loses.
    game = last_basket(star=SURE_STAR, rookie={"shot": 0, "defence": 0}, away_leads=2)
    assert choices(level, game) <= {"home pass 1", "home pass 5"}


def test_two_behind_it_takes_the_draw_when_the_three_is_unlikely():
    # Now equal rolls are stopped, so a wing scores once in four. Pro may still try it, since it
    # expects the other side to waste the next attack as Rookie would.
    game = last_basket(star=SURE_STAR, rookie={"shot": 0, "defence": 1}, away_leads=2)
    assert choices("veteran", game) == {"home shoot"}


@searchers
def test_level_it_spends_everything_on_the_card_that_cannot_be_stopped(level):
    star = {"shot": 0, "defence": 0, **UNAFFORDABLE}
    game = last_basket(star=star, rookie={"shot": 0, "defence": 0}, away_leads=0)
    assert choices(level, game) == {"home dribble R9"}


@searchers
def test_it_lets_in_a_shot_that_ends_the_game_in_its_favour(level):
    # The basket levels the score, and away has more cards. A stop would give home a try at three.
    star = {"shot": 0, "defence": 20, "dribble": 1, "pass": 1}
    game = last_basket(star=star, rookie={"shot": 0, "defence": 0}, away_leads=2)
    game.play("home dribble R8")
    assert choices(level, game) == {"away allow"}
