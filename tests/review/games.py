"""Games whose lessons are known."""

from pathlib import Path

from draft_fusion import Game
from draft_fusion.bots import make_bot
from tests.decks import PLAIN
from tests.scenes import play, roll, scene

ADVICE = Path(__file__).parents[1] / "data" / "advice"


def last_basket():
    """Home's Star has the ball. Its shot is always stopped, and away's next always scores.

    A dribble with HA wins for certain.
    """
    game = scene(rules={"baskets": 1}, HA=roll(16), AS={"defence": 6}, HS={"dribble": 1, "pass": 9})
    return play(game, "ball")


def thrown_away():
    """Home shoots at move 4, and loses."""
    return play(last_basket(), "shoot", "defend", "ball", "shoot", "defend")


def between_bots(seed, home="playbook", away="playbook", rules=None):
    game = Game(PLAIN, rules, seed=seed, players=("Anna", "Bence"))
    bots = {"home": make_bot(home, 2 * seed), "away": make_bot(away, 2 * seed + 1)}
    while game.to_move:
        game.play(bots[game.to_move[0]].choose(game.view(game.to_move[0])))
    return game
