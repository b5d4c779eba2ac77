"""Brings outlying Rookies into their band.

The whole deck shows what a point of each value is worth, and one run of games tests a change to
every outlier at once.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import cast

import numpy as np

from draft_fusion.cards import Deck, Rookie
from draft_fusion.cards.card import ICONS
from draft_fusion.workshop.balance.estimates import RISK, Estimate
from draft_fusion.workshop.balance.findings import FAIR_WORTH
from draft_fusion.workshop.tuning.cells import Cell, Plan, changes_of, cost_of, originals_of
from draft_fusion.workshop.tuning.changes import apply_changes
from draft_fusion.workshop.tuning.curves import Curves, Observation
from draft_fusion.workshop.tuning.simulator import Simulator

# The games that pin down one Rookie's worth, as a share of the simulator's.
CLOSE_LOOK = 0.2
_BAND = FAIR_WORTH[1]
# A changed Rookie is aimed this far inside the band, and accepted this far.
_AIM, _ACCEPT = _BAND - 0.012, _BAND - 0.006
# The cost, in cells, of a whole unit of worth beyond those.
_OFF_AIM = 200
_WORTH_TRYING = 0.5
_ROUNDS = 6
# First guesses at the worth of a point.
_SLOPES = {"shot": 0.011, "defence": 0.015, "dribble": -0.003, "pass": -0.011}
# How far a worth lies from the curves: for its colour, for the card, and for each change to it.
_OF_COLOUR, _OF_CARD, _OF_CHANGE = 0.01, 0.015, 0.004


class RookieSearch:
    def __init__(self, deck: Deck, cells: Sequence[Cell], simulator: Simulator) -> None:
        self._deck, self._simulator = deck, simulator
        self._copies = Counter(originals_of(deck).values())
        self._cells: dict[str, list[Cell]] = {}
        for cell in cells:
            self._cells.setdefault(cell.card.id, []).append(cell)
        self._seen: list[Observation[str]] = []

    def run(self, whole: Plan, worths: Mapping[str, Estimate]) -> Plan:
        """The best plan found. `worths` are those under this one, whose other cells stay."""
        plan = {cell: value for cell, value in whole.items() if cell.card.id in self._cells}
        others = {cell: value for cell, value in whole.items() if cell not in plan}
        worths = {card_id: worths[card_id] for card_id in self._copies}
        self._learn(plan, worths)
        watched = {card_id: worths[card_id] for card_id in self._cells}
        # An unchanged Rookie is left alone unless its whole interval lies outside the band.
        limits = {card_id: _BAND + worth.reach(RISK) for card_id, worth in watched.items()}
        now = {card_id: worth.value for card_id, worth in watched.items()}
        best, least = plan, _loss(plan, now, limits)
        for _ in range(_ROUNDS):
            proposal, expected = self._propose(plan, now, limits)
            if _loss(proposal, expected, limits) > least - _WORTH_TRYING:
                break
            plan, changed = proposal, {cell.card.id for cell in (*plan, *proposal)}
            deck = apply_changes(self._deck, changes_of(others | plan))
            ids = [key for key, worth in expected.items() if key in changed or abs(worth) > _BAND]
            measured = self._simulator.worths(deck, ids, CLOSE_LOOK)
            self._learn(plan, measured)
            now = expected | {card_id: worth.value for card_id, worth in measured.items()}
            if (loss := _loss(plan, now, limits)) < least:
                best, least = plan, loss
        return others | best

    def _learn(self, plan: Plan, worths: Mapping[str, Estimate]) -> None:
        run = len(self._seen)
        for card_id, worth in worths.items():
            rookie = cast(Rookie, self._deck[card_id])
            values = rookie.icons.to_json()
            values |= {cell.column: plan[cell] for cell in plan if cell.card is rookie}
            offsets: dict[Hashable, float] = {
                "mean": 1.0,
                ("run", run): 0.01,
                ("colour", rookie.colour): _OF_COLOUR,
                ("card", card_id): _OF_CARD,
                (card_id, *values.values()): _OF_CHANGE,
            }
            terms = {icon: (values[icon], 1.0) for icon in ICONS}
            self._seen.append(Observation(terms, offsets, worth.value, worth.error**2))

    def _propose(
        self, known: Plan, worths: dict[str, float], limits: dict[str, float]
    ) -> tuple[Plan, dict[str, float]]:
        """A plan and the worths expected of it, reckoned from one that was played.

        Worth is measured from the mean, which each change moves. So the worst Rookie goes first,
        and may take others back into the band with it.
        """
        curves = Curves(_SLOPES, self._seen)
        plans: dict[str, Plan] = {card_id: {} for card_id in worths}
        now, settled = dict(worths), set()

        def move(card_id: str, gain: float) -> None:
            now[card_id] += gain
            for other in now:
                now[other] -= gain * self._copies[card_id] / len(self._deck.rookies)

        def gain_of(plan: Plan) -> float:
            return sum(curves.gain(cell.column, cell.value, value) for cell, value in plan.items())

        for cell, value in known.items():
            move(cell.card.id, -gain_of({cell: value}))
        for _ in range(4 * len(now)):
            off = [k for k in now if abs(now[k]) > (_ACCEPT if plans[k] else limits[k])]
            if not (off := [card_id for card_id in off if card_id not in settled]):
                break
            worst = max(off, key=lambda card_id: abs(now[card_id]))
            before = gain_of(plans[worst])
            plan = _cheapest(self._cells[worst], now[worst] - before, curves)
            if plan == plans[worst]:
                settled.add(worst)
            plans[worst] = plan
            move(worst, gain_of(plan) - before)
        return {cell: value for plan in plans.values() for cell, value in plan.items()}, now


def _cheapest(cells: Sequence[Cell], printed: float, curves: Curves[str]) -> Plan:
    """Of every mix of one Rookie's values. `printed` is its worth with no change."""
    gains = np.ix_(*([curves.gain(c.column, c.value, v) for v in c.costs] for c in cells))
    costs = np.ix_(*(list(cell.costs.values()) for cell in cells))
    losses = sum(costs) + _OFF_AIM * np.maximum(0, np.abs(printed + sum(gains)) - _AIM)
    places = np.unravel_index(np.argmin(losses), losses.shape)
    values = {cell: list(cell.costs)[place] for cell, place in zip(cells, places, strict=True)}
    return {cell: value for cell, value in values.items() if value != cell.value}


def _loss(plan: Plan, worths: dict[str, float], limits: dict[str, float]) -> float:
    changed = {cell.card.id for cell in plan}
    off = [
        abs(worth) - _AIM
        for card_id, worth in worths.items()
        if abs(worth) > (_ACCEPT if card_id in changed else limits[card_id])
    ]
    return cost_of(plan) + _OFF_AIM * sum(off)
