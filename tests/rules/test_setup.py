"""The dice, the draft and the first line-ups."""

import pytest

from tests.scenes import court, hand, legal, opening, play, points, possession, refused, tactics

# Each side keeps the middle card of its first offer, and the first card after that.
PICKS = [f"pick P{n}" for n in (2, 5, 7, 10, 13, 16, 19, 22)]
HOME, AWAY = "home lineup P19 P2 P13 P7", "away lineup P5 P10 P16 P22"


def drafted():
    return play(opening(), *PICKS)


@pytest.mark.parametrize(
    ("dice", "home", "away"),
    [
        ([7, 2, 1, 3, 4], "red", "green"),
        ([0, 9, 8, 5, 4], "blue", "red"),
        ([1, 1, 2, 0, 9], "green", "blue"),
    ],
)
def test_the_highest_die_gives_the_coach_and_away_rolls_the_other_two(dice, home, away):
    assert opening(dice).view().coaches == {"home": home, "away": away}


def test_a_side_chooses_among_its_highest_dice_when_they_tie():
    game = opening([6, 2, 6])
    assert legal(game) == ["coach green", "coach red"]
    assert "tied for highest" in refused(game, "coach blue")
    assert play(game, "coach green").view().coaches["home"] == "green"


def test_away_chooses_too_when_its_dice_tie():
    game = opening([9, 0, 0, 4, 4])
    assert (game.to_move, legal(game)) == (("away",), ["coach blue", "coach green"])


def test_each_side_starts_with_nine_tactic_points_and_no_score():
    game = opening()
    assert (tactics(game), points(game), game.view().baskets) == ((9, 9), (0, 0), 0)


def test_home_drafts_first_from_the_top_three_cards():
    game = opening()
    assert (game.view("home").offer, game.view().draw_pile) == (("P1", "P2", "P3"), 45)
    assert "not on offer" in refused(game, "pick P4")
    assert refused(game, "away pick P1") == "It is the other side's move."


def test_the_sides_pick_in_turns_four_times_each():
    game = drafted()
    assert set(game.view("home").picks) == {"P2", "P7", "P13", "P19"}
    assert set(game.view("away").picks) == {"P5", "P10", "P16", "P22"}
    assert game.view().phase == "lineup"


def test_offers_and_picks_are_secret():
    game = play(opening(), "pick P2")
    assert game.view("home").offer == game.view("away").picks == game.view().offer == ()
    assert "P2" not in repr(game.events("away"))


def test_ruling_the_rejects_come_up_last_rejected_first_with_no_shuffle():
    game = play(drafted(), HOME, AWAY)
    for _ in range(4):  # the twenty cards above them
        possession(game)
    possession(game)
    assert game.view().discards[-3:] == ("P24", "P23", "P21")
    assert len(game.chance()[1]) == 1


def test_the_star_stands_in_the_middle_of_the_lineup():
    assert court(play(drafted(), HOME, AWAY), "home") == ["P19", "P2", "HS", "P13", "P7"]


@pytest.mark.parametrize("order", [(HOME, AWAY), (AWAY, HOME)])
def test_lineups_come_in_either_order_and_are_shown_only_together(order):
    game = play(drafted(), order[0])
    assert game.view().court == {"home": None, "away": None}
    assert "Your line-up is in" in refused(game, order[0])
    assert court(play(game, order[1]), "away") == ["P5", "P10", "AS", "P16", "P22"]


@pytest.mark.parametrize("four", ["P2 P2 P7 P13", "P2 P7 P13 P5", "P2 P7 P13 HS"])
def test_a_lineup_is_the_sides_own_four_once_each(four):
    assert "once each" in refused(drafted(), f"home lineup {four}")


@pytest.mark.parametrize("order", [(HOME, AWAY), (AWAY, HOME)])
def test_home_draws_two_cards_then_away_and_home_attacks(order):
    game = play(drafted(), *order)
    assert (hand(game, "home"), hand(game, "away")) == ({"P25", "P26"}, {"P27", "P28"})
    assert game.to_move == ("home",)
