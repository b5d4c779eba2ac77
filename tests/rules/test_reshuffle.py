"""When the draw pile runs out. In a late scene it is away's turn, with 21 cards discarded."""

from tests.scenes import (
    ball,
    court,
    hand,
    keep_lineups,
    late_scene,
    latest,
    legal,
    play,
    points,
    possession,
    refused,
    roll,
    scene,
    tactics,
)


def new_pile(game):
    return game.chance()[1][-1]


def test_ruling_the_reshuffle_comes_at_once_and_takes_in_the_flipped_card():
    game = late_scene({})
    discards = game.view().discards
    view = play(game, "ball").view()
    assert (view.draw_pile, view.discards, view.phase) == (22, (), "attack")
    assert set(new_pile(game)) == {*discards, "P36"}


def test_the_first_reshuffle_restores_both_sides_tactic_points_at_once():
    game = late_scene({})
    assert tactics(game) == (6, 5)
    assert tactics(play(game, "ball")) == (9, 9)


def test_a_reshuffle_on_the_shot_lets_a_spent_defender_defend():
    game = scene(rookies=49, HS={"dribble": 5})
    for _ in range(6):
        possession(game)
    play(possession(play(game, "swap 1")), "ball")
    assert (tactics(game), game.view().draw_pile) == ((0, 5), 1)
    assert legal(play(game, "shoot")) == ["allow", "defend"]


def test_the_point_paid_for_a_defence_that_empties_the_pile_comes_back():
    assert tactics(possession(late_scene({}, {}, {}))) == (9, 9)


def test_point_cards_go_on_from_the_new_pile():
    game = possession(late_scene(ball(1), {}, {}, {}))
    assert (points(game), game.view().draw_pile) == ((8, 6 + 3), 24 - 2)


def test_a_stops_cards_go_on_from_the_new_pile():
    game = possession(late_scene(ball(1), roll(4), {}, {}))
    assert hand(game, "home") == {"HA", "HB", "P39", new_pile(game)[0]}


def test_ruling_there_is_a_reshuffle_even_on_the_games_last_card():
    game = possession(late_scene(*[{}] * 5, rules={"baskets": 8}))
    assert (game.view().reshuffles, game.view().draw_pile, game.result) == (1, 24, "draw")


def test_ruling_the_rearranging_waits_for_the_end_of_the_possession():
    game = play(late_scene({}), "ball")
    assert "time to attack" in refused(game, "lineup A1 A2 A4 A5")
    assert play(game, "shoot", "defend").to_move == ("home", "away")


def test_the_rearranging_is_secret_and_free_and_draws_no_cards():
    game = play(possession(late_scene({}, {}, {})), "away lineup A5 A4 A2 A1")
    assert court(game, "away") == ["A1", "A2", "AS", "A4", "A5"]
    play(game, "home lineup H1 H2 H4 H5")  # the same order is allowed
    assert court(game, "away") == ["A5", "A4", "AS", "A2", "A1"]
    assert (tactics(game), hand(game, "home"), game.to_move) == ((9, 9), {"HA", "HB"}, ("home",))


def test_ruling_the_star_and_the_hand_stay_out_of_the_rearranging():
    game = possession(play(late_scene({}), "swap 1"))
    assert "once each" in refused(game, "away lineup AA A2 A4 A5")
    play(game, "away lineup A5 A4 A2 A1", "home lineup H1 H2 H4 H5")
    assert court(game, "away") == ["AS", "A5", "A4", "A2", "A1"]


def test_nobody_rearranges_when_the_game_is_over():
    game = possession(late_scene({}, rules={"baskets": 8}))
    assert (game.result, legal(game)) == ("draw", [])


def test_a_later_reshuffle_restores_nothing_and_moves_nobody():
    wall = {"defence": 20}
    game = scene(HS=wall, AS=wall, rookies=30, rules={"baskets": 3})
    while game.view().reshuffles == 0:
        possession(game)
    keep_lineups(game)
    while game.view().reshuffles == 1:
        possession(game)
    assert not latest(game, "reshuffled").tactics_restored
    assert max(tactics(game)) < 9
    assert game.view().phase == "prepare"
