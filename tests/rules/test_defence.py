"""The answer to a shot, and what each outcome earns."""

import pytest

from tests.scenes import (
    ball,
    hand,
    latest,
    legal,
    play,
    points,
    possession,
    roll,
    scene,
    tactics,
)


def test_the_defender_chooses_with_the_attack_in_view():
    game = play(scene({}, roll(12)), "ball", "shoot")
    assert (game.to_move, legal(game)) == (("away",), ["allow", "defend"])
    assert game.view("away").attack.total == 17


def test_an_allowed_shot_scores_with_no_cost_and_no_flip():
    game = possession(scene({}, roll(4)), "allow")
    assert (points(game), tactics(game), game.view().discards) == ((2, 0), (9, 9), ("P1", "P2"))


def test_ruling_a_defence_costs_one_and_flips_from_the_draw_pile():
    game = possession(scene({}, {}, roll(7), AS={"defence": 6}))
    defence = latest(game, "defended").sum
    assert (defence.card, defence.total, tactics(game)) == ("P3", 13, (9, 8))


def test_with_no_tactic_points_the_shot_must_be_allowed():
    game = possession(play(scene(), "swap 1", "swap 2", "swap 3"))
    assert legal(play(game, "ball", "shoot")) == ["allow"]
    assert latest(play(game, "allow"), "allowed").forced
    assert not latest(possession(scene(), "allow"), "allowed").forced


@pytest.mark.parametrize(
    ("position", "guard"), [(1, "A5"), (2, "A4"), (3, "AS"), (4, "A2"), (5, "A1")]
)
def test_ruling_position_i_faces_position_six_less_i(position, guard):
    assert latest(possession(scene(ball(position))), "defended").sum.player == guard


@pytest.mark.parametrize(("defence", "scored"), [(9, 2), (10, 2), (11, 0)])
def test_ruling_equal_totals_score_and_only_a_greater_defence_stops(defence, scored):
    assert points(possession(scene({}, roll(10), roll(defence)))) == (scored, 0)


@pytest.mark.parametrize(("position", "worth"), [(1, 3), (2, 2), (3, 2), (4, 2), (5, 3)])
def test_a_basket_sets_aside_two_cards_or_three_from_a_wing(position, worth):
    game = possession(scene(ball(position)))
    assert (points(game), game.view().baskets, game.view().draw_pile) == ((worth, 0), 1, 33 - worth)


def test_a_basket_is_worth_what_the_position_after_the_pass_is():
    assert points(play(scene(ball(2)), "ball", "pass 5", "shoot", "allow")) == (3, 0)


def test_ruling_nobody_sees_the_point_cards():
    game = possession(scene())
    seen = repr([(game.events(side), game.view(side).to_json()) for side in ("home", "away")])
    assert ("'P3'" in seen, "'P4'" in seen, "'P5'" in seen) == (True, False, False)


@pytest.mark.parametrize(("position", "drawn"), [(3, {"P4"}), (1, {"P4", "P5"}), (5, {"P4", "P5"})])
def test_a_stop_draws_one_card_or_two_against_a_wing(position, drawn):
    game = possession(scene(ball(position), roll(4)))
    assert (hand(game, "away"), game.view().baskets) == ({"AA", "AB"} | drawn, 0)


def test_ruling_a_stop_draws_only_up_to_five_cards_and_the_rest_stay_on_the_pile():
    wall = {"defence": 20}
    game = scene(A5=wall, rookies=60, **{f"P{n}": ball(1) for n in range(1, 49)})
    sizes = []
    for _ in range(3):
        before = game.view().draw_pile
        possession(game)
        sizes.append((len(hand(game, "away")), before - game.view().draw_pile))
        possession(game, "allow")
    assert sizes == [(4, 3 + 2), (5, 3 + 1), (5, 3)]
