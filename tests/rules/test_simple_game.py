"""The simple game, for young children."""

import pytest

from tests.scenes import (
    ball,
    bonus,
    court,
    hand,
    icons,
    legal,
    opening,
    play,
    points,
    possession,
    refused,
    roll,
    scene,
    tactics,
)


def simple(*pile, **more):
    return scene(*pile, rules={"mode": "simple"} | more.pop("rules", {}), **more)


def test_there_are_no_tactic_points_hands_or_bonuses():
    game = simple(bonuses=[bonus("all", shot=3)])
    assert (tactics(game), hand(game, "home"), icons(game, "home", "shot")) == (
        (0, 0),
        set(),
        [5] * 5,
    )


def test_the_dice_still_choose_the_stars_and_the_draft_stays():
    assert legal(opening([3, 3, 1], mode="simple")) == ["coach blue", "coach red"]
    game = opening([3, 3, 1, 0, 5], "home coach blue", mode="simple")
    assert game.view().coaches == {"home": "blue", "away": "green"}
    assert legal(game) == ["pick P1", "pick P2", "pick P3"]


def test_a_possession_is_ball_shoot_and_a_free_defence():
    game = simple(HS={"pass": 0, "dribble": 0})
    for move in ("ball", "shoot", "defend"):
        assert legal(game) == [move]
        play(game, move)
    assert tactics(game) == (0, 0)


@pytest.mark.parametrize(
    "move", ["refill P1", "sub 1 P1", "swap 1", "pass 1", "dribble P1", "allow"]
)
def test_the_other_moves_do_not_exist(move):
    assert refused(simple(), move) == "The simple game has no such move."


@pytest.mark.parametrize(("defence", "scored"), [(7, 2), (8, 0)])
def test_ruling_shot_and_defence_decide_and_equal_scores(defence, scored):
    game = simple(HS={"shot": 7, "dribble": 0}, AS={"defence": defence, "pass": 9})
    assert points(possession(game)) == (scored, 0)


def test_a_basket_from_a_wing_is_two_points():
    game = possession(simple(ball(5)))
    assert (points(game), game.view().draw_pile) == ((2, 0), 40 - 5)


def test_a_stop_earns_nothing():
    game = possession(simple(ball(1), roll(4)))
    assert (hand(game, "away"), game.view().draw_pile) == (set(), 40 - 3)


def test_five_baskets_end_it():
    game = simple()
    for _ in range(5):
        possession(game)
    assert (points(game), game.result) == ((6, 4), "home")


def test_a_reshuffle_brings_no_tactic_points_and_no_rearranging():
    game = simple(rules={"baskets": 12})
    while game.view().reshuffles == 0:
        possession(game)
    assert (tactics(game), legal(game), court(game, "home")[0]) == ((0, 0), ["ball"], "H1")
