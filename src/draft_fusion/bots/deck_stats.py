"""Odds and values that the bots work out from a deck before the game. All of it is public."""

from typing import Annotated

import numpy as np

from draft_fusion.cards.card import MAX_BONUSES, MAX_ROOKIES
from draft_fusion.engine.numbers import COLOURS, FULL_TACTICS, SLOTS
from draft_fusion.engine.runtime.compiler import inlined
from draft_fusion.engine.runtime.layout import Array, Flag, layout
from draft_fusion.engine.state import When

Real = Annotated[float, np.float32]

# Tables by a difference are indexed from its negative limit.
EDGE = 200
MARGIN = 32
MOST_BASKETS = 54
HORIZON = 16
CONDITIONS = len(When)
DECK_TRAITS = 8


class Scales:
    """What the network measures a card against, so that it reads every deck alike."""

    # Whether the deck and rules are like those that it was trained on.
    familiar: Flag
    # One over the standard deviation of the rolls.
    unit: Real
    usual_shot: Real
    usual_defence: Real
    ball_shares: Annotated[list[float], np.float32, SLOTS]
    traits: Annotated[list[float], np.float32, DECK_TRAITS]
    # By Coach and condition: what its bonuses add to a usual attack, and to a usual defence.
    bonuses: Annotated[Array, np.float32, COLOURS, CONDITIONS, 2]


class DeckStats:
    scales: Scales
    usual_roll: Real
    # The chance that a flip stops an attack that leads the defender's own value by so much.
    stopping: Annotated[list[float], np.float32, 2 * EDGE]
    # The chance that a shot scores, by the shooter's value less the defender's.
    scoring: Annotated[list[float], np.float32, 2 * EDGE]
    # What a basket from inside or a wing is worth to the attacker, by baskets left and its lead:
    # in winning chance, and in points of an even game.
    swing: Annotated[Array, np.float32, MOST_BASKETS + 1, 2 * MARGIN + 1, 2]
    stake: Annotated[Array, np.float32, MOST_BASKETS + 1, 2 * MARGIN + 1, 2]
    # What so many tactic points are worth, by the possessions that they must last.
    tactics: Annotated[Array, np.float32, HORIZON + 1, FULL_TACTICS + 1]
    card: Annotated[list[float], np.float32, MAX_ROOKIES]
    # The points a possession that a player brings, inside or on a wing: by its shot less the
    # defence that faces it, and by the shot that faces it less its defence.
    threat: Annotated[Array, np.float32, 2, 2 * EDGE]
    weakness: Annotated[Array, np.float32, 2, 2 * EDGE]
    # The share of Rookies and positions that each bonus of each Coach fits.
    reach: Annotated[Array, np.float32, COLOURS, MAX_BONUSES]
    reward: Real
    pass_cost: Real
    star_fear: Real
    sub_lasts: Real
    swap_lasts: Real
    past_reshuffle: Real
    refill_below: Real
    pick_defence: Real
    pick_dribble: Real
    pick_pass: Real
    wing_defence: Real


DECK_STATS = layout(DeckStats)


@inlined
def stopping(stats: DeckStats, attack: int, defence: int) -> float:
    return stats.stopping[EDGE + int(attack) - int(defence)]


@inlined
def scoring(stats: DeckStats, shot: int, defence: int) -> float:
    return stats.scoring[EDGE + int(shot) - int(defence)]
