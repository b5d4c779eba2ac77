"""A rule is changed in the engine alone, and everything else follows.

The package is copied, three lines of `engine/court.py` are edited, and `changed_rules.py` checks
the copy, uncompiled.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import draft_fusion
from draft_fusion import Deck, Game, Rules
from draft_fusion.cards.checks import baskets_that_fit
from draft_fusion.engine.numbers import PICKS

ROOT = Path(__file__).parents[2]
EDITS = {
    "return 0 if config.simple else 1\n": "return 0\n",
    "else 2 if is_wing(slot) else 1\n": "else 3\n",
    "return 3 if is_wing(slot)": "return 4 if is_wing(slot)",
}


def test_free_defence_three_cards_for_a_stop_and_four_points_from_a_wing(tmp_path):
    copy = tmp_path / "draft_fusion"
    shutil.copytree(Path(draft_fusion.__file__).parent, copy)
    source = (copy / "engine/court.py").read_text(encoding="utf-8")
    for old, new in EDITS.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    (copy / "engine/court.py").write_text(source, encoding="utf-8")
    checks = Path(__file__).with_name("changed_rules.py")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-o", "pythonpath=", checks],
        cwd=ROOT,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("mode", ["standard", "simple"])
def test_the_longest_game_that_a_deck_allows_leaves_cards_to_flip(mode):
    """Decks are checked without the engine, so their limit must be kept in step with it."""
    deck, rules = Deck.builtin(), Rules(mode=mode)
    facts = Game(deck, rules).view().engine.facts
    hands = 2 * facts.hand_limit if max(facts.stop_reward.values()) else 0
    for rookies in range(30, 121):
        points = baskets_that_fit(rookies, simple=rules.simple) * max(facts.basket_points.values())
        assert 2 * PICKS + hands + points < rookies
