"""The odds, against sums done by hand and against games played out."""

from statistics import fmean

import pytest

from draft_fusion import Move, Phase
from draft_fusion.game.odds import scoring_chance, stopping_chance
from tests.decks import PLAIN
from tests.scenes import late_scene, play, possession, roll, scene
from tests.twins import moments, twin

# After the ball, home has not seen 37 cards: 35 in the pile, and away's two.
FOUR_HIGH = {"P20": roll(16), "P21": roll(16), "P22": roll(16), "AA": roll(16)}


def chance(game, move):
    side = game.to_move[0]
    return scoring_chance(game.view(side), Move.parse(f"{side} {move}"))


def test_a_shot_and_its_answer_are_two_different_unseen_cards():
    game = play(scene(**FOUR_HIGH), "ball")
    assert chance(game, "shoot") == pytest.approx(1 - 33 / 37 * 4 / 36)


def test_a_dribble_leaves_only_the_answer_to_chance():
    game = play(scene(**FOUR_HIGH, HB=roll(16)), "ball")
    assert (chance(game, "dribble HA"), chance(game, "dribble HB")) == (pytest.approx(33 / 37), 1)


def test_a_pass_is_judged_by_the_receiver_and_the_player_opposite():
    game = play(scene(A5={"defence": 6}), "ball")
    assert (chance(game, "pass 1"), chance(game, "pass 5")) == (0, 1)


def test_a_defender_with_no_tactic_points_stops_nothing():
    game = possession(play(scene(HS={"defence": 20}), "swap 1", "swap 2", "swap 3"))
    assert chance(play(game, "ball"), "shoot") == 1


def test_a_shot_that_empties_the_pile_may_be_answered_by_any_discard():
    # 22 discards, of which the ball's is high, and the shot's own card.
    game = play(late_scene(roll(16), {}), "ball")
    assert chance(game, "shoot") == pytest.approx(22 / 23)


def test_the_defender_counts_out_the_cards_in_its_own_hand():
    game = play(scene(**FOUR_HIGH), "ball", "shoot")
    assert stopping_chance(game.view("away")) == pytest.approx(3 / 36)


def test_odds_are_refused_when_there_is_nothing_to_count():
    with pytest.raises(ValueError, match="not an attack"):
        chance(scene(), "shoot")
    with pytest.raises(ValueError, match="no attack"):
        stopping_chance(scene().view("away"))


def test_the_odds_agree_with_shots_played_out_in_twin_games():
    """Over whole games, so that remembered rejects and reshuffles come into it."""
    errors = []
    for seed in (1, 2):
        for game in moments(seed, PLAIN):
            if game.view().phase is Phase.ATTACK:
                outcomes = [scores(twin(game, game.to_move[0], n)) for n in range(40)]
                errors.append(fmean(outcomes) - chance(game, "shoot"))
    # Forty shots have a standard error of at most 0.08.
    assert max(map(abs, errors)) < 0.28
    assert abs(fmean(errors)) < 0.04


def scores(game):
    baskets = game.view().baskets
    play(game, "shoot").play(game.legal_moves()[0])
    return game.view().baskets - baskets
