"""The built-in bots: honest, repeatable, and in order of strength."""

from collections import Counter

import pytest

from draft_fusion import Deck, Game, Phase, Rules
from draft_fusion.bots import BotError, make_bot
from draft_fusion.bots.levels import recipe_of
from draft_fusion.bots.match import play_match
from tests.decks import CONDITIONAL, PLAIN, plain_rows
from tests.twins import moments, twin


@pytest.mark.parametrize(
    "name",
    ["random", "gentle", "rookie", "playbook", "pro:60", "veteran:60", "network", "legend:600"],
)
@pytest.mark.parametrize("deck", [PLAIN, CONDITIONAL], ids=["plain", "conditional"])
def test_a_bot_cannot_tell_a_game_from_its_twin(name, deck):
    for game in moments(11, deck):
        for seat in game.to_move:
            other = twin(game, seat, seed=len(game.moves))
            first, second = (make_bot(name, 5).choose(g.view(seat)) for g in (game, other))
            assert first == second


@pytest.mark.parametrize("deck", [Deck.builtin(), PLAIN])
def test_rookie_scores_nine_in_ten_against_random(deck):
    assert play_match("rookie", "random", 4000, seed=1, deck=deck).low > 0.9


@pytest.mark.parametrize(("better", "worse"), [("pro", "rookie"), ("veteran:150", "pro:150")])
def test_each_level_beats_the_one_below_on_another_deck(better, worse):
    assert play_match(better, worse, 200, seed=1, deck=PLAIN).low > 0.5


@pytest.mark.parametrize("name", ["rookie", "pro", "veteran", "legend"])
def test_no_line_up_is_a_sure_thing(name):
    commonest = []
    for deal in range(3, 6):
        game = Game(PLAIN, seed=deal)
        while game.view().phase is not Phase.LINEUP:
            game.play(game.legal_moves()[0])
        lineups = Counter(make_bot(name, seed).choose(game.view("home")) for seed in range(24))
        commonest.append(max(lineups.values()))
    assert max(commonest) <= 16


def extreme_deck(**values):
    return Deck([row | values if row["kind"] == "rookie" else row for row in plain_rows()])


@pytest.mark.parametrize(
    "deck",
    [
        CONDITIONAL,
        extreme_deck(shot=0, defence=20, roll=0),
        extreme_deck(shot=20, defence=0, roll=30, dribble=0, **{"pass": 0}),
    ],
)
@pytest.mark.parametrize(
    "rules",
    [Rules(mode="simple", baskets=3), Rules(refill="at-zero", head_start=(9, 0), tie="dice")],
)
@pytest.mark.parametrize("name", ["gentle", "rookie", "playbook", "veteran:30", "legend:300"])
def test_bots_move_legally_on_any_deck_and_rules(name, deck, rules):
    game, bot = Game(deck, rules, seed=1), make_bot(name, 1)
    while game.to_move:
        view = game.view(game.to_move[0])
        move = bot.choose(view)
        assert move in view.legal_moves
        game.play(move)


def test_a_time_cap_ends_a_search_that_would_take_an_hour():
    game = Game(PLAIN, seed=3)
    view = game.view(game.to_move[0])
    assert make_bot("veteran:1000000000", 1, seconds=0).choose(view) in view.legal_moves


def test_a_budget_is_a_multiple_or_a_count():
    assert recipe_of("veteran:8x").playouts == 8 * recipe_of("veteran").playouts
    assert recipe_of("pro:0.5x").playouts == recipe_of("pro").playouts // 2
    assert recipe_of("pro:500").playouts == 500


@pytest.mark.parametrize("name", ["", "champion", "veteran:0", "veteran:-1", "rookie:8x", "a b:C"])
def test_an_unknown_bot_is_refused_with_the_known_ones(name):
    with pytest.raises(BotError, match=r"is not a bot\. Use random, gentle"):
        make_bot(name)


def test_a_bot_with_no_move_says_so():
    with pytest.raises(ValueError, match="no move to make"):
        make_bot("rookie").choose(Game(PLAIN, seed=3).view())
