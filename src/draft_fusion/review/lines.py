"""What both ways of rating moves share: lines of moves, gaps, and what is certain."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from draft_fusion.bots.network.planner import is_out_of_reach
from draft_fusion.bots.network.weights import network_for
from draft_fusion.game.game import sampled_game
from draft_fusion.game.moves import Move, Side, Verb
from draft_fusion.game.odds import scoring_chance, stopping_chance
from draft_fusion.game.view import Phase, View

# A gap counts from so many standard errors: chance alone passes that once in 740 times.
SURE = 3.0
# After these the same side moves again, and has learnt nothing.
STEPS = (Verb.REFILL, Verb.SUB, Verb.SWAP, Verb.PASS)
# The network is not exact. This stands for its standard error in a gap between two moves.
NETWORK_ERROR = 0.008
# No estimate comes nearer to a certainty.
_DOUBT = 0.001
# What a rival's secrets cost in log odds, as fitted, and over how many last baskets that fades.
_SECRETS, _SECRETS_BASKETS = 0.15, 4

# The rest of a line: each move, with the view in which it is made.
Steps = list[tuple[View, Move]]


@dataclass(frozen=True, slots=True)
class Gap:
    """How much more winning chance one move has than another, with its standard error."""

    size: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.size > SURE * self.error


class Rated(Protocol):
    """Some moves of one view."""

    def chance(self, move: Move) -> float: ...

    def gap(self, better: Move, worse: Move) -> Gap: ...

    def steps(self, move: Move) -> Steps: ...


def has_begun(view: View) -> bool:
    """Whether the first line-ups are shown."""
    return view.court[Side.HOME] is not None


def steps_after(view: View, move: Move, following: Callable[[View], Move | None]) -> Steps:
    """The moves that `following` gives, up to the flip for the ball or through the attack."""
    steps: Steps = []
    game = sampled_game(view, 0) if move.verb in STEPS else None
    while game and move.verb in STEPS:
        game.play(move)
        then = game.view(move.side)
        if (found := following(then)) is None or found.verb is Verb.BALL:
            break
        steps.append((then, move := found))
    return steps


def cost_of_secrets(view: View, chance: float) -> float:
    """How much less a seat wins after a move than the `chance` that the network gives it.

    Sampled worlds deal the other side's secrets at random, but a real rival chose its picks and its
    hand, and steers its rejects. The better of two moves stays the better.
    """
    if network_for(view.engine.codec) is None:
        return 0
    later = min(1, (view.rules.baskets - view.baskets - 1) / _SECRETS_BASKETS)
    return _SECRETS * later * uncertain(chance) * (1 - uncertain(chance))


def uncertain(chance: float) -> float:
    return min(1 - _DOUBT, max(_DOUBT, chance))


def sure_winner(view: View, move: Move | None = None) -> Side | None:
    """The side that wins whatever cards come and whatever anybody chooses, once `move` is made."""
    points, baskets = dict(view.points), view.baskets
    if _must_score(view, move):
        assert view.attacker and view.ball
        points[view.attacker] += view.engine.facts.basket_points[view.ball]
        baskets += 1
    if is_out_of_reach(view.engine.config, points[Side.HOME] - points[Side.AWAY], baskets):
        return max(points, key=points.__getitem__)
    return None


def _must_score(view: View, move: Move | None) -> bool:
    if view.phase is Phase.DEFEND:
        verbs = {each.verb for each in ([move] if move else view.legal_moves)}
        return Verb.DEFEND not in verbs or stopping_chance(view) == 0
    if move and move.verb in (Verb.SHOOT, Verb.DRIBBLE):
        return scoring_chance(view, move) == 1
    return False
