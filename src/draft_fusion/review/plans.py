"""What a seat's moves are worth to the network, each with the line that earns its figure."""

from collections.abc import Sequence
from math import ceil, hypot

import numpy as np

from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.network.preparing import LINE
from draft_fusion.bots.network.weights import network_for
from draft_fusion.engine.numbers import NOBODY
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.engine.sight import SIGHT
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.view import Phase, View
from draft_fusion.review.counting import find_favourite, measure_plan, rate_plans
from draft_fusion.review.lines import (
    NETWORK_ERROR,
    STEPS,
    Gap,
    Steps,
    cost_of_secrets,
    has_begun,
    steps_after,
)

# As a bot's playouts: to count out every move, and to choose among the best.
_COUNTING_BUDGET, _CHOOSING_BUDGET = 900, 2400
# The least at which a line is counted out through the possession.
LEAST_BUDGET = 300
_MEASURING_WORLDS, _FEWEST_WORLDS = 28, 4
# So that of two equal lines the shorter comes first.
_A_STEP = 2e-4


def is_counted(view: View) -> bool:
    """Whether the network rates this position by counting out the possession."""
    return has_begun(view) and network_for(view.engine.codec) is not None


def _known(view: View, sights: Array) -> tuple[Array, Array, Array, Array]:
    codec = view.engine.codec
    networks = network_for(codec)
    assert networks is not None
    return networks, sights, codec.configs, analyse_deck(codec)


def rated_plans(view: View, moves: Sequence[Move], budget: int) -> Array:
    """A Line for each move."""
    return _rated(view, moves, budget, view.engine.sight)


def onlookers_chance(view: View, rival: View, moves: Sequence[Move]) -> float:
    """The mover's, with its choice among these moves. Both seats rate how the possession ends."""
    sights = allocate(SIGHT, 2)
    sights[:1], sights[1:] = view.engine.sight, rival.engine.sight
    values = _rated(view, moves, LEAST_BUDGET, sights)["value"]
    best, top = moves[values.argmax()], sights["public"]["top"][0] - 1
    if best.verb is Verb.DEFEND and (reject := sights["pile"][1, top]) != NOBODY:
        # The attack may have counted on this flip being its own reject. The defender has chosen
        # without knowing that, but an onlooker must not forget it.
        sights["pile"][0, top] = reject
        values = _rated(view, [best], LEAST_BUDGET, sights)["value"]
    return float(values.max())


def _rated(view: View, moves: Sequence[Move], budget: int, sights: Array) -> Array:
    plans = allocate(LINE, len(moves))
    plans["length"], plans["moves"][:, 0] = 1, [view.engine.code(move) for move in moves]
    rate_plans(*_known(view, sights), budget, plans)
    return plans


class Plans:
    """All of a view's moves, with this `share` of the usual work.

    `moves` begins with the search's choice. The rest follow as the network alone rates them, and
    each is played out only when its chance is asked for.
    """

    def __init__(self, view: View, seed: int, share: float) -> None:
        self._view, self._seed, self._share = view, as_seed(seed), share
        plans = rated_plans(view, view.legal_moves, self._budget(_COUNTING_BUDGET))
        self._plans = {move: plans[at : at + 1] for at, move in enumerate(view.legal_moves)}
        self._worths: dict[Move, Array] = {}
        self.moves = sorted(view.legal_moves, key=self._counted, reverse=True)
        if view.phase is not Phase.LINEUP and len(self.moves) > 1:
            line = self._favourite(view)
            first = next(move for move in self.moves if _begins(line, view, move))
            if line["length"][0]:
                self._plans[first] = line
            self.moves.sort(key=lambda move: move != first)

    def follow_up(self, move: Move, then: View) -> None:
        """Let a move that leads to the view `then` go on as the search would from there."""
        line, plan = self._favourite(then), self._plans[move]
        plan["value"], plan["length"] = line["value"], 1 + line["length"]
        plan["moves"][:, 1:] = line["moves"][:, :-1]
        self._worths.pop(move, None)

    def chance(self, move: Move) -> float:
        return float(self._measured(move).mean())

    def gap(self, better: Move, worse: Move) -> Gap:
        gaps = self._measured(better) - self._measured(worse)
        return Gap(float(gaps.mean()), hypot(NETWORK_ERROR, gaps.std(ddof=1) / len(gaps) ** 0.5))

    def known_gap(self, better: Move, worse: Move) -> Gap:
        """As far as it is known without playing anything more out."""
        if better in self._worths and worse in self._worths:
            return self.gap(better, worse)
        return Gap(self._counted(better) - self._counted(worse), NETWORK_ERROR)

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
        return sorted(chosen, key=self.chance, reverse=True)

    def _codes(self, move: Move) -> list[int]:
        """Of the moves that follow."""
        plan = self._plans[move][0]
        codes: list[int] = plan["moves"][1 : plan["length"]].tolist()
        return codes

    def _budget(self, usual: int) -> int:
        return max(LEAST_BUDGET, round(self._share * usual))

    def _counted(self, move: Move) -> float:
        steps = len(self._codes(move)) + (move.verb in STEPS)
        return float(self._plans[move]["value"][0]) - _A_STEP * steps

    def _favourite(self, view: View) -> Array:
        line, budget = allocate(LINE), self._budget(_CHOOSING_BUDGET)
        find_favourite(*_known(view, view.engine.sight), budget, self._seed, line)
        return line

    def _measured(self, move: Move) -> Array:
        """Its worth in each world. All moves meet the same ones."""
        if move not in self._worths:
            view, plan = self._view, self._plans[move]
            worlds = max(_FEWEST_WORLDS, ceil(self._share * _MEASURING_WORLDS))
            worths = np.empty(worlds)
            measure_plan(*_known(view, view.engine.sight), self._seed, plan, worths)
            worths += self._counted(move) - plan["value"][0]
            self._worths[move] = worths - cost_of_secrets(view, worths.mean())
        return self._worths[move]


def _begins(line: Array, view: View, move: Move) -> bool:
    if not line["length"][0]:
        return move.verb is Verb.BALL
    return bool(line["moves"][0, 0] == view.engine.code(move))
