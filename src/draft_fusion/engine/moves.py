"""A move as one integer: an action, a place and a card."""

from enum import IntEnum
from itertools import permutations
from typing import Annotated

import numpy as np

from draft_fusion.engine.numbers import PICKS
from draft_fusion.engine.runtime.compiler import inlined
from draft_fusion.engine.runtime.layout import layout


class Action(IntEnum):
    COACH = 0
    PICK = 1
    LINEUP = 2
    REFILL = 3
    SUB = 4
    SWAP = 5
    BALL = 6
    PASS = 7
    SHOOT = 8
    DRIBBLE = 9
    DEFEND = 10
    ALLOW = 11


# A line-up's place is its row here: the order of the seat's sorted Rookies, left to right.
ORDERS = np.array(list(permutations(range(PICKS))), np.int8)
LINEUPS = len(ORDERS)
# Five refills, twenty substitutions, four swaps and the ball.
MOST_MOVES = 30

PLACE_SHIFT, CARD_SHIFT, MOVE_BITS = 4, 9, 16
# Fit the code, and are never legal.
NO_PLACE, NO_CARD = 31, 127


class Moves:
    codes: Annotated[list[int], np.uint16, MOST_MOVES]


MOVES = layout(Moves)


@inlined
def move_of(action: int, place: int, card: int) -> int:
    """`place` is a slot, a Coach's colour or a line-up's order. What a move lacks is 0."""
    return int(action) | int(place) << PLACE_SHIFT | int(card) << CARD_SHIFT


@inlined
def action_of(move: int) -> int:
    return move & (1 << PLACE_SHIFT) - 1


@inlined
def place_of(move: int) -> int:
    return move >> PLACE_SHIFT & NO_PLACE


@inlined
def card_of(move: int) -> int:
    return move >> CARD_SHIFT & NO_CARD
