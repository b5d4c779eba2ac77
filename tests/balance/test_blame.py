"""A fault is laid on the Star or the Coach that has it."""

import pytest

from draft_fusion.game.rules import Rules
from draft_fusion.workshop.balance import report_html
from draft_fusion.workshop.balance.summary import summary
from draft_fusion.workshop.files import read_deck
from tests.balance.planted import bonus, even_deck, our_deck, problems, report_on
from tests.decks import DECKS

STRONG_STAR = read_deck(DECKS / "strong-star.xlsx")


def blamed(report):
    faults = [f for f in problems(report) if f.topic in ("stars", "coaches")]
    return {f.cards: "strong" if "too strong" in str(f.text) else "weak" for f in faults}


@pytest.mark.parametrize(
    ("deck", "expected"),
    [
        (STRONG_STAR, {("SB",): "strong"}),
        (our_deck(SB={"shot": 3, "defence": 3}), {("SB",): "weak"}),
        (our_deck(SR={"shot": 9, "defence": 8}), {("SR",): "strong"}),
        (our_deck(bonus("blue", shot=2)), {("CB",): "strong"}),
        (our_deck(bonus("red", defence=-2)), {("CR",): "weak"}),
        (our_deck(bonus("red", shot=2), SR={"shot": 11}), {("CR", "SR"): "strong"}),
        (
            our_deck(bonus("red", shot=2), SB={"shot": 16, "defence": 16}),
            {("SB",): "strong", ("CR",): "strong"},
        ),
        # The Coach takes back just what its Star has over the others.
        (even_deck(bonus("red", shot=-5) | {"applies_to": "star"}, SR={"shot": 11}), {}),
    ],
)
def test_only_the_planted_cards_are_blamed(deck, expected):
    assert blamed(report_on(deck, games=5000)) == expected


@pytest.mark.parametrize("rules", [Rules(mode="simple"), Rules(coach_bonuses=False)], ids=str)
def test_a_game_without_coaches_names_none(rules):
    report = report_on(STRONG_STAR, rules, games=500)
    assert blamed(report) == {("SB",): "strong"} and report.findings[0].topic == "stars"
    for text in (summary(report, "en"), report_html(report)):
        assert "Coach" not in text.replace("no Coach bonuses", "")
        assert STRONG_STAR["CB"].name not in text


def test_a_brief_report_does_not_guess_which_of_the_two_it_is():
    report = report_on(STRONG_STAR, games=500, brief=True)
    assert blamed(report) == {("CB", "SB"): "strong"}
    assert "full report tells the two apart" in str(report.findings[0].text)
