"""Matches, with built-in bots and with one's own."""

import json
import subprocess
import sys

import pytest

from draft_fusion import Rules, RulesError
from draft_fusion.bots import make_bot
from draft_fusion.bots.match import _refereed_pairs, play_match
from draft_fusion.bots.workers import Threads
from draft_fusion.cli.simulation import chosen_rules
from draft_fusion.game.codec import codec_for
from tests.decks import DECKS, PLAIN

OWN_BOTS = """
import random

class Chatty:
    def __init__(self, seed):
        self.luck = random.Random(seed)
    def choose(self, view):
        print("thinking")
        return self.luck.choice(view.legal_moves)

class Raises:
    def choose(self, view):
        return 1 / 0

class Cheats:
    def choose(self, view):
        return f"{view.side} shoot"

class Silent:
    def choose(self, view):
        pass

class Usurps:
    def choose(self, view):
        return f"{view.side.other} ball"
"""


@pytest.fixture
def match(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_BOTS)
    command = [sys.executable, "-m", "draft_fusion", "match"]
    return lambda *more: subprocess.run(
        [*command, *more], cwd=tmp_path, capture_output=True, text=True
    )


def test_a_seed_gives_one_result_at_any_thread_count():
    results = [play_match("rookie", "random", 30_000, seed=7, workers=Threads(n)) for n in (1, 5)]
    assert results[0] == results[1] != play_match("rookie", "random", 30_000, seed=8)


@pytest.mark.parametrize("names", [("random", "rookie"), ("legend:40", "pro:40")])
def test_compiled_games_are_the_games_that_views_would_give(names):
    *pairs, moves = _refereed_pairs(codec_for(PLAIN, Rules()), names, 3, range(5))
    result = play_match(*names, 10, seed=3, deck=PLAIN)
    assert result.moves == moves
    assert result.score == pytest.approx(sum(n * count for n, count in enumerate(pairs)) / 20)


def test_the_interval_holds_the_truth_about_nineteen_times_in_twenty():
    results = [play_match("random", "random", 100, seed=seed) for seed in range(600)]
    assert 0.92 < sum(r.low <= 0.5 <= r.high for r in results) / 600 < 0.985


def test_progress_adds_up_to_whole_pairs():
    steps = []
    assert play_match("random", "random", 20_001, progress=steps.append).games == sum(steps)
    assert sum(steps) == 20_002


def test_the_command_prints_only_its_json(match):
    deck = str(DECKS / "hungarian-excel.csv")
    arguments = ["mine:Chatty", "rookie", "--games", "10", "--seed", "1", "--json", "--deck", deck]
    one, other = (json.loads(match(*arguments, "--threads", n).stdout) for n in "13")
    assert one == other
    assert one["games"] == 10
    assert 0 <= one["low"] <= one["score"] < one["high"] < 1


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("mine:Raises", "it raised ZeroDivisionError: division by zero (mine.py:13)"),
        ("mine:Cheats", "it played “home shoot”. Not now"),
        ("mine:Silent", "it played “None”"),
        ("mine:Usurps", "a move of the other side"),
        ("mine:Missing", "has no attribute 'Missing'"),
    ],
)
def test_a_faulty_bot_is_reported_by_name(match, bot, cause):
    done = match(bot, "random", "--games", "2", "--seed", "1")
    assert (done.returncode, done.stdout) == (2, "")
    assert bot in done.stderr
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_class_needs_no_seed():
    assert type(make_bot("collections:Counter", seed=1)).__name__ == "Counter"


def test_house_rules_are_read_from_the_command_line():
    settings = ["baskets=7", "Draft=False", "head-start=0, 1", "refill=at-zero"]
    assert chosen_rules(settings, simple=True) == Rules(
        mode="simple", baskets=7, draft=False, head_start=(0, 1), refill="at-zero"
    )


@pytest.mark.parametrize("setting", ["baskets", "baskets=", "baskets=null", "draft=1", "goals=3"])
def test_a_wrong_house_rule_is_named(setting):
    with pytest.raises(RulesError, match=setting.partition("=")[0]):
        chosen_rules([setting])
