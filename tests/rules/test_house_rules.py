"""Each house rule, and the values that are refused. `tie` is with the ending."""

import pytest

from draft_fusion import Deck, Rules, RulesError
from draft_fusion.game.rules import form_fields, rules_in_brief
from tests.scenes import (
    bonus,
    icons,
    legal,
    opening,
    play,
    points,
    possession,
    refused,
    scene,
    tactics,
)


def test_the_defaults_are_the_rulebooks_game():
    assert Rules().to_json() == {
        "mode": "standard",
        "baskets": 9,
        "draft": True,
        "refill": "any",
        "coach_bonuses": True,
        "head_start": {"home": 0, "away": 0},
        "tie": "draw",
    }


def test_baskets_sets_the_games_length():
    assert possession(scene(rules={"baskets": 1})).result == "home"


def test_without_a_draft_home_is_dealt_the_top_four_and_away_the_next():
    game = opening(draft=False)
    assert game.view("home").picks == ("P1", "P2", "P3", "P4")
    assert game.view("away").picks == ("P5", "P6", "P7", "P8")
    assert (game.view().phase, game.view().draw_pile) == ("lineup", 40)


def test_refill_at_zero_waits_for_the_last_point_to_go():
    game = play(scene(rules={"refill": "at-zero"}, HS={"dribble": 3}), "swap 1", "swap 3")
    assert tactics(game) == (1, 9)
    assert "only with no tactic points left" in refused(game, "refill HA")
    possession(possession(game))  # home's defence takes the last point
    assert legal(game) == ["ball", "refill HA", "refill HB"]
    assert tactics(play(game, "refill HA")) == (3, 8)


def test_coach_bonuses_can_be_turned_off():
    game = scene(bonuses=[bonus("all", shot=3)], rules={"coach_bonuses": False})
    assert icons(game, "home", "shot") == [5] * 5


def test_a_head_start_is_held_from_the_first_position_and_takes_no_cards():
    game = opening(head_start={"home": 1, "away": 9})
    assert (points(game), game.view().baskets, game.view().draw_pile) == ((1, 9), 0, 45)


def test_a_head_start_counts_at_the_end():
    assert possession(scene(rules={"baskets": 1, "head_start": (0, 3)})).result == "away"


@pytest.mark.parametrize(
    ("mode", "rookies", "fit"),
    [
        ("standard", 48, 9),
        ("standard", 46, 9),
        ("standard", 45, 8),
        ("simple", 48, 18),
        ("simple", 31, 9),
    ],
)
def test_a_game_too_long_for_the_deck_is_refused_with_the_length_that_fits(mode, rookies, fit):
    assert opening(rookies=rookies, mode=mode, baskets=fit).rules.baskets == fit
    with pytest.raises(RulesError, match=f"fits at most {fit} baskets, not {fit + 1}"):
        Rules(mode=mode, baskets=fit + 1).check(opening(rookies=rookies, baskets=1).deck)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("mode", "hard"),
        ("baskets", 0),
        ("baskets", True),
        ("baskets", 2.5),
        ("draft", 1),
        ("refill", "never"),
        ("coach_bonuses", "yes"),
        ("head_start", {"home": 10, "away": 0}),
        ("head_start", {"home": -1, "away": 0}),
        ("head_start", {"visitor": 1}),
        ("tie", None),
    ],
)
def test_a_value_out_of_range_is_refused_by_name(name, value):
    with pytest.raises(RulesError, match=f"house rule {name} cannot be"):
        Rules.from_json({name: value})


@pytest.mark.parametrize("mode", ["standard", "simple"])
def test_whatever_a_form_offers_is_accepted_told_and_read_back(mode):
    deck, names = Deck.builtin(), ("Ági", "Bé")
    usual = rules_in_brief(Rules(mode=mode), names).render("hu")
    for field in form_fields(deck)[mode]:
        values = [field["least"], field["most"]] if field["other"] is None else [field["other"]]
        if isinstance(field["usual"], dict):
            values = [field["usual"] | {"away": n} for n in values]
        for value in [field["usual"], *values]:
            rules = Rules.from_json({"mode": mode, field["name"]: value})
            rules.check(deck)
            assert Rules.from_json(rules.to_json()) == rules
            assert (rules_in_brief(rules, names).render("hu") == usual) == (value == field["usual"])


def test_only_the_rules_that_matter_in_a_mode_are_told():
    chosen = {"baskets": 1, "refill": "at-zero", "head_start": (0, 2)}
    told = [str(rules_in_brief(Rules(mode=m, **chosen), "AB")) for m in ("standard", "simple")]
    assert told == [
        "Standard game, 1 basket, refill only at zero, head start for B: 2",
        "Simple game, 1 basket, head start for B: 2",
    ]
