"""The ruling on Coach bonuses: groups of selectors, the opponent's players, and conditions."""

import pytest

from draft_fusion import Game, Move, Rules
from draft_fusion.game import odds
from draft_fusion.game.narration import arithmetic
from tests.scenes import (
    AWAY_FOUR,
    HOME_FOUR,
    ball,
    bonus,
    deck,
    icons,
    keep_lineups,
    late_scene,
    latest,
    legal,
    play,
    points,
    possession,
    record,
    roll,
    scene,
    tactics,
)

RED, BLUE = {"colour": "red"}, {"colour": "blue"}
PRINTED, RAISED = [5] * 5, [6] * 5


def shots(game):
    return icons(game, "home", "shot"), icons(game, "away", "shot")


@pytest.mark.parametrize(
    ("whom", "expected"),
    [
        ("rookies", [6, 6, 5, 6, 6]),
        ("red+wings", [6, 5, 5, 5, 5]),
        ("red+inside", [5, 6, 6, 5, 5]),  # a Star fits by colour and position too
        ("red+inside+rookies", [5, 6, 5, 5, 5]),
        ("red+wings grey+inside", [6, 5, 5, 6, 5]),
        ("red+wings red rookies+wings", [6, 6, 6, 5, 6]),  # once, however many groups fit
        ("red+grey star+rookies wings+inside", PRINTED),
    ],
)
def test_a_player_must_fit_all_of_one_group(whom, expected):
    assert shots(scene(bonuses=[bonus(whom, shot=1)], H1=RED, H2=RED)) == (expected, PRINTED)


def test_a_star_on_a_wing_fits_wings():
    game = scene(bonuses=[bonus("star+wings", shot=1)])
    assert shots(game)[0] == PRINTED
    assert shots(play(game, "swap 5"))[0] == [5, 5, 5, 5, 6]


def test_a_bonus_for_the_opponent_goes_by_their_colours_and_spares_the_own_side():
    game = scene(bonuses=[bonus("blue", shot=-2, whose="opponent")], H1=BLUE, A2=BLUE)
    assert shots(game) == (PRINTED, [5, 3, 3, 5, 5])


def test_the_coach_who_sits_out_harms_nobody():
    game = scene(bonuses=[bonus("all", "green", shot=-2, whose="opponent")])
    assert shots(game) == (PRINTED, PRINTED)


@pytest.mark.parametrize(
    ("own", "other", "value", "told"),
    [
        (-7, 4, 2, "card 10 + player 5 − Coach 7 + opposing Coach 4 = 12"),
        (4, -7, 2, "card 10 + player 5 + Coach 4 − opposing Coach 7 = 12"),
        (2, -2, 5, "card 10 + player 5 + Coach 2 − opposing Coach 2 = 15"),
        (1, -9, 0, "card 10 + player 5 + Coach 1 − opposing Coach 6 = 10"),
        (-9, 1, 0, "card 10 + player 5 − Coach 6 + opposing Coach 1 = 10"),
        (0, -1, 4, "card 10 + player 5 − opposing Coach 1 = 14"),
    ],
)
def test_a_value_is_raised_to_zero_only_after_both_coaches_bonuses(own, other, value, told):
    both = [bonus("all", shot=own), bonus("all", "blue", shot=other, whose="opponent")]
    game = play(scene(bonuses=both), "ball", "shoot")
    assert shots(game)[0] == [value] * 5
    assert game.view().attack == latest(game, "attacked").sum
    assert str(arithmetic(game.view().attack)) == told


def test_a_defence_tells_the_two_coaches_apart():
    both = [bonus("all", defence=-3, whose="opponent"), bonus("all", "blue", defence=1)]
    total = latest(possession(scene(bonuses=both)), "defended").sum
    assert scene(bonuses=both).view().court["away"][0].opponent_bonus == (0, -3, 0, 0)
    assert (total.value, total.bonus, total.opponent_bonus, total.total) == (5, -2, -3, 13)


def test_the_largest_values_that_a_deck_allows_add_up():
    nine = {"shot": 9, "dribble": 9, "pass_": 9}
    most = [bonus("all", **nine), bonus("all", "blue", **nine, whose="opponent")] * 8
    game = scene({}, roll(30), bonuses=most, HS={"shot": 20, "dribble": 9, "pass": 9})
    assert (legal(game), game.view("home").cost("home swap 1")) == (["ball"], 306)
    assert latest(possession(game), "scored").attack == 194


def test_ahead_and_behind_follow_the_score_and_neither_holds_when_level():
    both = [bonus("all", shot=1, when="ahead"), bonus("all", "blue", shot=1, when="behind")]
    game = scene(bonuses=both)
    assert shots(game) == (PRINTED, PRINTED)
    assert shots(possession(game)) == (RAISED, RAISED)
    assert game.view().bonuses_on == {"home": (True,), "away": (True,)}
    assert (shots(possession(game)), points(game)) == ((PRINTED, PRINTED), (2, 2))
    assert game.view().bonuses_on == {"home": (False,), "away": (False,)}


@pytest.mark.parametrize(("start", "expected"), [((1, 0), RAISED), ((0, 1), PRINTED)])
def test_a_head_start_counts_and_a_condition_is_judged_for_the_coachs_own_side(start, expected):
    gift = bonus("all", shot=1, whose="opponent", when="ahead")
    assert shots(scene(bonuses=[gift], rules={"head_start": start})) == (PRINTED, expected)


def test_no_condition_holds_until_the_first_lineups_are_shown():
    bonuses = [
        bonus("all", shot=1, when="ahead"),
        bonus("all", shot=2, when="1 red"),
        bonus("all", "blue", shot=4, whose="opponent"),
    ]
    cards = deck(HOME_FOUR + AWAY_FOUR + [f"P{n}" for n in range(40)], bonuses)
    game = Game.from_json(record(cards, Rules(draft=False, head_start=(3, 0))))
    play(game, "home lineup H1 H2 H4 H5")
    assert game.view("home").player("H1", 1).icons.shot == 9
    assert game.view().bonuses_on == {"home": (False, False), "away": (True,)}
    assert shots(play(game, "away lineup A1 A2 A4 A5"))[0] == [12] * 5


def test_conditions_go_on_holding_while_the_sides_rearrange():
    game = late_scene(*[{}] * 2, bonuses=[bonus("all", dribble=1, when="1 red")])
    possession(game)
    assert (game.view().phase, icons(game, "home", "dribble")) == ("lineup", [3] * 5)
    keep_lineups(game)
    assert icons(game, "home", "dribble") == [3] * 5


@pytest.mark.parametrize("answer", ["defend", "allow"])
def test_after_pass_holds_for_either_sides_pass_and_ends_with_the_possession(answer):
    game = scene(bonuses=[bonus("all", shot=1, when="after-pass")])
    for _ in ("home", "away"):
        assert shots(play(game, "ball"))[0] == PRINTED
        assert shots(play(game, "pass 1", "shoot"))[0] == RAISED
        assert shots(play(game, answer))[0] == PRINTED


def test_a_pass_is_priced_before_it_and_the_dribble_after_it():
    game = scene(bonuses=[bonus("all", pass_=5, dribble=-2, when="after-pass")])
    assert tactics(play(game, "ball", "pass 1")) == (8, 9)
    assert tactics(play(game, "dribble HA")) == (8, 9)


@pytest.mark.parametrize(("count", "expected"), [(2, RAISED), (3, RAISED), (4, PRINTED)])
def test_a_colour_is_counted_on_the_own_court_with_the_star(count, expected):
    counting = bonus("all", shot=1, when=f"{count} red")
    game = scene(bonuses=[counting], H1=RED, H2=RED, HA=RED, A1=RED)
    assert shots(game)[0] == expected


def test_a_substitution_is_priced_before_it_and_switches_a_bonus_for_everybody():
    counting = [
        bonus("all", pass_=2, when="2 red"),
        bonus("all", shot=1, when="2 red", whose="opponent"),
    ]
    game = scene(bonuses=counting, HA=RED)
    assert game.view("home").player("HA", 1).icons.pass_ == 3
    assert game.view("home").player("HB", 1).icons.pass_ == 1
    assert (tactics(play(game, "sub 1 HA")), shots(game)[1]) == ((6, 9), RAISED)
    assert game.view("home").player("HB", 1).icons.pass_ == 1
    assert game.view("home").player("HB", 2).icons.pass_ == 3
    assert (tactics(play(game, "sub 1 HB")), shots(game)[1]) == ((1, 9), PRINTED)


def test_an_attack_and_its_defence_stand_though_the_basket_changes_the_values():
    both = [bonus("all", shot=2, when="behind"), bonus("all", "blue", defence=9, when="behind")]
    game = possession(scene(bonuses=both, rules={"head_start": (0, 1)}))
    scored = latest(game, "scored")
    assert (scored.attack, scored.defence, latest(game, "attacked").sum.bonus) == (17, 15, 2)
    assert (shots(game)[0], icons(game, "away", "defence")) == (PRINTED, [14] * 5)


@pytest.mark.parametrize("rules", [{"coach_bonuses": False}, {"mode": "simple"}])
def test_with_bonuses_off_none_of_them_counts(rules):
    bonuses = [bonus("all", shot=1, when="1 red"), bonus("all", shot=1, whose="opponent")]
    game = scene(bonuses=bonuses, rules=rules)
    assert shots(game) == (PRINTED, PRINTED)
    assert game.view().bonuses_on == {"home": (), "away": ()}


@pytest.mark.parametrize(
    ("switched", "chance"),
    [
        (bonus("all", shot=-1, when="after-pass"), 0),
        (bonus("all", "blue", defence=1, when="after-pass"), 0),
        (bonus("all", "blue", shot=-1, when="after-pass", whose="opponent"), 0),
        (bonus("all", "blue", defence=1, when="ahead"), 1),
    ],
)
def test_the_odds_of_a_pass_include_what_it_switches_on(switched, chance):
    view = play(scene(ball(3), bonuses=[switched]), "ball").view("home")
    assert odds.scoring_chance(view, Move.checked("home shoot")) == 1
    assert odds.scoring_chance(view, Move.checked("home pass 1")) == chance
