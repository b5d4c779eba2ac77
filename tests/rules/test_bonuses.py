"""The ruling on Coach bonuses."""

import pytest

from tests.scenes import bonus, icons, latest, legal, play, points, possession, scene, tactics

COLOURED = {"H1": {"colour": "blue"}, "H2": {"colour": "red"}, "H4": {"colour": "green"}}


@pytest.mark.parametrize(
    ("selector", "shots"),
    [
        ("blue", [6, 5, 5, 5, 5]),
        ("green", [5, 5, 5, 6, 5]),
        ("grey", [5, 5, 5, 5, 6]),
        ("red", [5, 6, 6, 5, 5]),  # the red Star too
        ("star", [5, 5, 6, 5, 5]),
        ("wings", [6, 5, 5, 5, 6]),
        ("inside", [5, 6, 6, 6, 5]),
        ("all", [6, 6, 6, 6, 6]),
    ],
)
def test_a_bonus_reaches_the_players_that_it_names_on_its_own_side(selector, shots):
    game = scene(bonuses=[bonus(selector, shot=1)], **COLOURED)
    assert (icons(game, "home", "shot"), icons(game, "away", "shot")) == (shots, [5] * 5)


def test_a_bonus_applies_once_however_many_selectors_match():
    game = scene(bonuses=[bonus("blue wings star red", shot=2)], **COLOURED)
    assert icons(game, "home", "shot") == [7, 7, 7, 5, 7]


def test_bonuses_add_up_before_a_value_is_raised_to_zero():
    game = scene(bonuses=[bonus("all", shot=-7), bonus("wings", shot=3)])
    assert icons(game, "home", "shot") == [1, 0, 0, 0, 1]


def test_a_bonus_follows_the_position_when_players_move():
    game = play(scene(bonuses=[bonus("wings", shot=2)], HS={"shot": 8}, HA={"shot": 1}), "swap 1")
    assert icons(game, "home", "shot") == [10, 5, 5, 5, 7]
    assert icons(play(game, "sub 5 HA"), "home", "shot") == [10, 5, 5, 5, 3]


def test_a_pass_and_a_dribble_can_be_free():
    game = scene(bonuses=[bonus("grey", pass_=-3, dribble=-3)], HS={"dribble": 8})
    play(game, "swap 1", "ball")
    assert {"pass 2", "dribble HA"} <= set(legal(game))
    assert tactics(play(game, "pass 2", "dribble HA")) == (0, 9)


def test_bonuses_count_in_both_sums_and_are_told_apart():
    game = possession(scene(bonuses=[bonus("star", shot=1), bonus("star", "blue", defence=2)]))
    attack, defence = latest(game, "attacked").sum, latest(game, "defended").sum
    assert (attack.roll, attack.value, attack.bonus, attack.total) == (10, 5, 1, 16)
    assert (defence.bonus, defence.total, points(game)) == (2, 17, (0, 0))


def test_the_coach_who_sits_out_gives_nothing():
    game = scene(bonuses=[bonus("all", "green", shot=9)])
    assert icons(game, "home", "shot") == icons(game, "away", "shot") == [5] * 5


def test_colour_does_nothing_without_a_bonus():
    assert icons(scene(**COLOURED), "home", "shot") == [5] * 5
