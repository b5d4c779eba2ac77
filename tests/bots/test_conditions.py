"""The bots see what a move would switch on, and the other side's Coach."""

import pytest

from draft_fusion import Game, Rules
from draft_fusion.bots import make_bot
from tests.scenes import bonus, deck, play, record, roll, scene

RED = {"colour": "red"}
# Rolls that vary, so that a shot has odds to better.
PILE = [roll(4 + n % 13) for n in range(36)]


def choice(name, game):
    return str(make_bot(name, seed=1).choose(game.view("home"))).removeprefix("home ")


@pytest.mark.parametrize("name", ["rookie", "playbook", "veteran"])
@pytest.mark.parametrize(
    "switched",
    [
        bonus("blue", shot=9, when="after-pass"),
        bonus("green", defence=-9, when="after-pass", whose="opponent"),
    ],
)
def test_a_bot_passes_to_switch_a_bonus_on(name, switched):
    weak = {card: {"shot": 0, "dribble": 9} for card in ("H1", "H2", "HS", "H5")}
    cards = weak | {"H4": {"colour": "blue", "shot": 0}, "A2": {"colour": "green", "defence": 9}}
    game = scene(*PILE, bonuses=[switched], rules={"baskets": 1}, **cards)
    assert choice(name, play(game, "ball")) == "pass 4"


@pytest.mark.parametrize("name", ["rookie", "playbook", "veteran"])
def test_a_bot_does_not_pass_into_the_other_coachs_bonus(name):
    def move(*bonuses):
        game = scene(*PILE, bonuses=bonuses, rules={"baskets": 1}, H1={"shot": 9})
        return choice(name, play(game, "ball"))

    assert move() == "pass 1"
    assert not move(bonus("all", "blue", defence=9, when="after-pass")).startswith("pass")


def test_the_playbook_brings_on_the_colour_that_helps_the_others():
    counting = bonus("grey star", shot=5, defence=5, when="2 red")
    assert choice("playbook", scene(*PILE, HB=RED)) == "ball"
    assert choice("playbook", scene(*PILE, bonuses=[counting], HB=RED)).endswith("HB")


def test_the_playbook_drafts_for_a_condition():
    def pick(*bonuses):
        cards = deck([f"P{n}" for n in range(1, 49)], bonuses, P1={"shot": 6}, P3=RED)
        return choice("playbook", Game.from_json(record(cards, Rules())))

    assert pick() == "pick P1"
    assert pick(bonus("all", defence=2, when="3 red")) == "pick P3"
    assert pick(bonus("grey", "blue", defence=-3, whose="opponent", when="ahead")) == "pick P3"
