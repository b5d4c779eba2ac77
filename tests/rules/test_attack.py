"""The ball, the pass, the shot and the dribble."""

import pytest

from tests.scenes import ball, hand, legal, play, possession, refused, roll, scene, tactics


@pytest.mark.parametrize("position", [1, 2, 3, 4, 5])
def test_the_flipped_cards_ball_value_says_who_has_the_ball(position):
    view = play(scene(ball(position)), "ball").view()
    assert (view.ball, view.discards, view.draw_pile) == (position, ("P1",), 35)


def test_there_is_no_attack_before_the_ball():
    for move in ("shoot", "pass 1", "dribble HA"):
        assert "has not been flipped" in refused(scene(), move)


def test_a_shot_is_a_flipped_roll_plus_the_holders_shot_and_is_free():
    game = play(scene(ball(2), roll(13), H2={"shot": 7}), "ball", "shoot")
    assert (game.view("away").attack.total, tactics(game)) == (20, (9, 9))
    assert game.view().discards == ("P1", "P2")


def test_a_pass_costs_the_passers_value_and_the_receiver_shoots():
    game = scene(ball(2), H2={"pass": 3}, H4={"pass": 1, "shot": 8})
    play(game, "ball", "pass 4", "shoot")
    assert (tactics(game), game.view().attack.total) == ((6, 9), 18)


def test_ruling_one_pass_reaches_any_teammate():
    game = play(scene(ball(1)), "ball")
    assert {"pass 2", "pass 3", "pass 4", "pass 5"} <= set(legal(game))
    assert refused(game, "pass 1") == "That player already has the ball."
    assert tactics(play(game, "pass 5")) == (8, 9)


def test_ruling_there_is_no_second_pass():
    game = play(scene(), "ball", "pass 1")
    assert refused(game, "pass 2") == "You have already passed this turn."
    assert "pass 2" in legal(play(game, "shoot", "allow", "ball"))  # the next turn has its own


def test_a_pass_that_cannot_be_paid_for_is_refused():
    game = play(scene(ball(1), HS={"dribble": 4, "pass": 3}), "swap 1", "ball")
    assert refused(game, "pass 2") == "The pass costs 3 tactic points, and you have 2."


def test_a_dribble_uses_a_hand_card_in_place_of_a_flip():
    game = play(scene(HS={"shot": 6, "dribble": 3}, HA=roll(16)), "ball", "dribble HA")
    view = game.view()
    assert (view.attack.total, tactics(game), hand(game, "home")) == (22, (6, 9), {"HB"})
    assert (view.discards, view.draw_pile) == (("P1", "HA"), 35)


def test_after_a_pass_the_receiver_pays_for_the_dribble():
    game = play(scene(H1={"dribble": 4}), "ball", "pass 1", "dribble HA")
    assert tactics(game) == (9 - 1 - 4, 9)


def test_with_no_tactic_points_one_can_still_shoot():
    game = play(scene(), "swap 1", "swap 2", "swap 3", "ball")
    assert legal(game) == ["shoot"]


@pytest.mark.parametrize("defence", [4, 16])
def test_ruling_the_sides_attack_in_turns_whatever_came_of_the_shot(defence):
    game = possession(scene({}, {}, roll(defence)))
    assert (game.to_move, game.view().attacker) == (("away",), "away")
    assert possession(game).to_move == ("home",)
