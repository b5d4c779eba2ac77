"""Before the ball: refills, substitutions and the Star's swap."""

from tests.scenes import ball, bonus, court, hand, legal, play, possession, refused, scene, tactics

DEAR_STAR = {"dribble": 4, "pass": 3}
FREE = {"dribble": 0, "pass": 0}


def test_a_refill_discards_a_card_for_its_ball_value():
    game = play(scene(HS=DEAR_STAR, HA=ball(4)), "swap 1", "refill HA")
    assert (tactics(game), hand(game, "home")) == ((2 + 4, 9), {"HB"})
    assert game.view().discards == ("HA",)


def test_a_refill_stops_at_nine():
    assert tactics(play(scene(HA=ball(5)), "swap 1", "refill HA")) == (9, 9)


def test_ruling_a_refill_needs_only_fewer_than_nine_points():
    game = scene(HS=FREE)
    assert refused(game, "refill HA") == "You already have 9 tactic points."
    assert "refill HA" in legal(play(game, "swap 1"))


def test_there_is_one_refill_a_turn():
    game = play(scene(HS=DEAR_STAR), "swap 1", "refill HA")
    assert refused(game, "refill HB") == "You have already refilled this turn."
    possession(possession(game))
    assert "refill HB" in legal(game)


def test_only_a_card_in_ones_own_hand_can_be_played():
    game = play(scene(), "swap 1")
    assert refused(game, "refill AA") == "AA is not in your hand."
    assert refused(game, "sub 2 H4") == "H4 is not in your hand."


def test_a_substitution_exchanges_a_rookie_with_a_hand_card():
    game = play(scene(), "sub 2 HA")
    assert (court(game, "home"), hand(game, "home")) == (
        ["H1", "HA", "HS", "H4", "H5"],
        {"H2", "HB"},
    )


def test_a_substitution_costs_the_outgoing_players_pass_and_dribble():
    game = scene(H2={"dribble": 3, "pass": 2}, HA=FREE)
    assert tactics(play(game, "sub 2 HA")) == (4, 9)


def test_the_star_cannot_be_substituted_wherever_it_stands():
    game = scene()
    assert refused(game, "sub 3 HA") == "The Star cannot be substituted."
    assert refused(play(game, "swap 5"), "sub 5 HA") == "The Star cannot be substituted."
    assert "sub 3 HA" in legal(game)


def test_the_star_changes_places_for_its_own_pass_and_dribble():
    game = play(scene(HS=DEAR_STAR, H5=FREE), "swap 5")
    assert (court(game, "home"), tactics(game)) == (["H1", "H2", "H5", "H4", "HS"], (2, 9))


def test_the_star_cannot_swap_with_itself():
    assert refused(scene(), "swap 3") == "The Star already stands there."


def test_ruling_any_number_of_changes_in_any_order():
    game = play(scene(), "sub 1 HA", "swap 1", "refill HB", "sub 2 H1", "swap 3")
    assert (court(game, "home"), tactics(game)) == (["HA", "H1", "HS", "H4", "H5"], (0, 9))


def test_ruling_a_change_costs_at_least_one():
    game = scene(HS=FREE, H1=FREE)
    assert tactics(play(game, "sub 1 HA")) == (8, 9)
    assert tactics(play(game, "swap 2")) == (7, 9)


def test_ruling_a_change_is_priced_with_the_bonuses_before_the_move():
    game = scene(bonuses=[bonus("wings", dribble=2)])
    assert tactics(play(game, "swap 1")) == (9 - 3, 9)
    assert tactics(play(game, "swap 3")) == (6 - 5, 9)


def test_a_price_is_paid_in_full_or_not_at_all():
    game = play(scene(HS=DEAR_STAR), "swap 1")
    assert refused(game, "sub 2 HA") == "The substitution costs 3 tactic points, and you have 2."
    assert legal(game) == ["ball", "refill HA", "refill HB"]


def test_there_are_no_changes_once_the_ball_is_flipped():
    game = play(scene(), "swap 1", "ball")
    for move in ("refill HA", "sub 2 HA", "swap 3", "ball"):
        assert "the ball is in play" in refused(game, move)


def test_the_other_side_may_remember_a_benched_player():
    assert play(scene(), "sub 2 HA").view("away").known_hand["home"] == ("H2",)
