import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from draft_fusion import Game, IllegalMoveError, MalformedMoveError, Rules
from draft_fusion.adapters import ACTIONS
from draft_fusion.adapters.pettingzoo import env
from tests.decks import PLAIN


def play_out(table):
    """Each agent's last reward."""
    rewards = {}
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, _ = table.last()
        table.step(None if over else int(seen["action_mask"].argmax()))
    return rewards


@pytest.mark.filterwarnings("ignore:Observation (space|is not a NumPy)")  # said of any Dict space
@pytest.mark.parametrize("mode", ["standard", "simple"])
def test_pettingzoos_own_checks_pass(mode):
    api_test(env(rules=Rules(mode=mode)))
    seed_test(lambda: env(rules=Rules(mode=mode)))
    render_test(lambda render_mode: env(rules=Rules(mode=mode), render_mode=render_mode))


def test_the_winner_gets_one_and_the_loser_minus_one():
    table, rewards = env(PLAIN, Rules(mode="simple", baskets=2)), {}
    for seed in range(20):
        table.reset(seed=seed)
        last = play_out(table)
        rewards[table.unwrapped.game.result] = last["player_0"], last["player_1"]
    assert rewards == {"home": (1, -1), "away": (-1, 1), "draw": (0, 0)}


def test_a_seed_deals_as_a_game_does_and_fixes_later_deals():
    def deals(*seeds):
        table = env(PLAIN)
        return [table.reset(seed=seed) or table.unwrapped.game.chance() for seed in seeds]

    first, second = deals(np.int64(9), None)
    assert first == Game(PLAIN, seed=9).chance() != second
    assert deals(9, None) == [first, second]
    assert deals(None) != deals(None)


def test_a_bad_action_raises_and_changes_nothing():
    table = env(PLAIN)
    table.reset(seed=1)
    with pytest.raises(IllegalMoveError):
        table.step(ACTIONS.index("shoot"))
    with pytest.raises(MalformedMoveError):
        table.step(None)
    assert table.unwrapped.game.moves == () and table.last()[0]["action_mask"].any()


def test_human_rendering_prints_each_line_once(capsys):
    texts = []
    for mode in ("human", "ansi"):
        table = env(PLAIN, render_mode=mode)
        table.reset(seed=1)
        play_out(table)
        texts.append(table.render() or capsys.readouterr().out.rstrip())
    assert texts[0] == texts[1] and "ball goes to" in texts[0]


def test_a_missing_library_names_its_extra():
    script = """
import importlib, sys
sys.modules.update(pettingzoo=None, gymnasium=None, pyspiel=None)
from draft_fusion.adapters import BatchEnv
for name in ("pettingzoo", "openspiel"):
    try:
        importlib.import_module(f"draft_fusion.adapters.{name}")
    except ModuleNotFoundError as error:
        print(str(error).split()[-1])
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["[pettingzoo]", "[openspiel]"]
