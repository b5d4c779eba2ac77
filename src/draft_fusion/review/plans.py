"""What a seat's moves are worth to the network, each with the line that earns its figure."""

from collections.abc import Sequence

from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.network.weights import network_for
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.game.moves import Move
from draft_fusion.game.view import View
from draft_fusion.review.counting import PLAN, rate_plans
from draft_fusion.review.lines import NETWORK_ERROR, STEPS, Gap, Steps, has_begun, steps_after

BUDGET = 900
# The least at which a line is counted out through the possession.
LEAST_BUDGET = 300
# So that of two equal lines the shorter comes first.
_A_STEP = 2e-4


def is_counted(view: View) -> bool:
    """Whether the network rates this position by exact expectation, with nothing sampled."""
    return has_begun(view) and network_for(view.engine.codec) is not None


def rated_plans(view: View, moves: Sequence[Move], budget: int, rival: View | None = None) -> Array:
    """A Plan for each move. With the `rival`'s view, both seats rate how the possession ends."""
    codec, plans = view.engine.codec, allocate(PLAN, len(moves))
    plans["move"] = [view.engine.code(move) for move in moves]
    sights = allocate(view.engine.sight.dtype, 2 if rival else 1)
    sights[1:], sights[:1] = (rival or view).engine.sight, view.engine.sight
    networks = network_for(codec)
    assert networks is not None
    rate_plans(networks, sights, codec.configs, analyse_deck(codec), budget, plans)
    return plans


class Plans:
    """All of a view's moves. `moves` has the best first."""

    def __init__(self, view: View, budget: int) -> None:
        plans = rated_plans(view, view.legal_moves, budget)
        plans["value"] -= _A_STEP * (plans["length"] + [m.verb in STEPS for m in view.legal_moves])
        self._view, self._plans = view, dict(zip(view.legal_moves, plans, strict=True))
        self.moves = sorted(view.legal_moves, key=self.chance, reverse=True)

    def chance(self, move: Move) -> float:
        return float(self._plans[move]["value"])

    def gap(self, better: Move, worse: Move) -> Gap:
        return Gap(self.chance(better) - self.chance(worse), NETWORK_ERROR)

    def steps(self, move: Move) -> Steps:
        codes = iter(self._codes(move))

        def following(view: View) -> Move | None:
            code = next(codes, None)
            return None if code is None else view.engine.move(code)

        return steps_after(self._view, move, following)

    def distinct(self, count: int) -> list[Move]:
        """The best few. A line that only reorders a better one comes in if no other is left."""
        firsts: dict[tuple[int, ...], Move] = {}
        for move in self.moves:
            firsts.setdefault(
                tuple(sorted([self._view.engine.code(move), *self._codes(move)])), move
            )
        chosen = list(dict.fromkeys([*firsts.values(), *self.moves]))[:count]
        return sorted(chosen, key=self.moves.index)

    def _codes(self, move: Move) -> list[int]:
        plan = self._plans[move]
        codes: list[int] = plan["then"][: plan["length"]].tolist()
        return codes
