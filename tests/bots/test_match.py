"""Matches, with built-in bots and with one's own."""

import json
import subprocess
import sys
from typing import ClassVar

import pytest

from draft_fusion import Game, RecordError, Rules, RulesError
from draft_fusion.bots import make_bot
from draft_fusion.bots.match import play_match
from draft_fusion.bots.workers import Threads
from draft_fusion.cli.simulation import chosen_rules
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


@pytest.mark.parametrize("names", [("random", "rookie"), ("veteran:40", "pro:40")])
def test_compiled_games_are_the_games_that_views_would_give(names):
    refereed = play_match(*names, 10, seed=3, deck=PLAIN, times=True)
    assert refereed.thinking
    assert play_match(*names, 10, seed=3, deck=PLAIN) == refereed


def test_the_records_add_up_to_each_seats_score(tmp_path):
    folder = tmp_path / "new" / "games"
    result = play_match("rookie", "playbook", 19, seed=2, records=folder)
    assert result == play_match("rookie", "playbook", 19, seed=2)
    files = sorted(folder.iterdir())
    assert [file.name for file in files] == [f"game-{n:02}.json" for n in range(1, 21)]
    scores = {"home": 0, "away": 0}
    for game in map(Game.load, files):
        side = "home" if game.players == ("rookie", "playbook") else "away"
        scores[side] += {side: 1, "draw": 0.5}.get(game.result, 0)
    assert (result.as_home, result.as_away) == (scores["home"] / 10, scores["away"] / 10)
    assert result.as_home != result.as_away
    for taken, cause in (folder, "already holds"), (files[0], "cannot be written"):
        with pytest.raises(RecordError, match=cause):
            play_match("random", "random", 2, records=taken)


class Listener:
    games: ClassVar = []

    def __init__(self):
        self.heard = []

    def on_event(self, event):
        self.heard.append(event)

    def choose(self, view):
        shown = [event for event in self.heard if event.kind == "ball_flipped"]
        assert view.phase != "attack" or len(shown) == view.possessions + 1
        return view.legal_moves[-1]

    def on_end(self, result, view):
        self.games.append((self.heard.copy(), result, view))


def test_a_bot_hears_its_seats_events_and_the_result(tmp_path):
    play_match(f"{__name__}:Listener", "rookie", 2, seed=1, records=tmp_path)
    games = zip(map(Game.load, sorted(tmp_path.iterdir())), ("home", "away"), strict=True)
    assert Listener.games == [(g.events(side), g.result, g.view(side)) for g, side in games]


def test_each_bot_is_charged_its_own_time(monkeypatch):
    now, choose = [0.0], Listener.choose

    def slowly(self, view):
        now[0] += 3 if view.phase == "defend" else 1
        return choose(self, view)

    monkeypatch.setattr("draft_fusion.bots.match.perf_counter", lambda: now[0])
    monkeypatch.setattr(Listener, "choose", slowly)
    monkeypatch.setattr(Listener, "games", [])
    ours, theirs = play_match("rookie", f"{__name__}:Listener", 10, seed=1, times=True).thinking
    assert (ours.mean, ours.longest, theirs.longest) == (0, 0, 3)
    assert 1 < theirs.mean < 2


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
    assert one["as_home"] + one["as_away"] == pytest.approx(2 * one["score"])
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
