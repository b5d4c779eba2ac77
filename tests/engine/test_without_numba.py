"""Where Numba is missing, the same source plays the same games as plain Python."""

import subprocess
import sys

# Uncompiled arithmetic on a record's small fields can overflow, and NumPy then warns.
GAMES = """
import warnings
warnings.simplefilter("error", RuntimeWarning)

from draft_fusion import Game, Rules
from draft_fusion.bots import make_bot

for home, away, rules in [
    ("playbook", "rookie", Rules()),
    ("random", "playbook", Rules(baskets=3, draft=False, head_start=(9, 0))),
    ("rookie", "random", Rules(mode="simple")),
]:
    game, bots = Game(rules=rules, seed=1), {"home": make_bot(home, 2), "away": make_bot(away, 3)}
    while game.to_move:
        view = game.view(game.to_move[0])
        game.play(bots[view.side].choose(view))
        print(view.to_json(), game.events_of(len(game.moves), view.side))
    print("result:", game.result)

# WebAssembly is compiled for the native layouts, and is handed the uncompiled ones.
from draft_fusion.engine.sight import SIGHT
from draft_fusion.engine.state import STATE
print(STATE.descr, SIGHT.descr)
"""


def output_of(program):
    return subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], encoding="utf-8")


def test_heuristic_bots_play_the_same_games_without_numba():
    uncompiled = output_of("import sys; sys.modules.update(numba=None, llvmlite=None)" + GAMES)
    assert uncompiled.count("result:") == 3
    assert uncompiled == output_of(GAMES)
