"""A position, split by who knows it: everybody, one seat, or nobody (the pile).

A side is 0 (home) or 1 (away). A slot is a position less one. A card is a Rookie's index in the
deck, or FIRST_STAR plus a colour (red 0, blue 1, green 2).
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from draft_fusion.cards.card import MAX_ROOKIES
from draft_fusion.engine.runtime.layout import Array, Byte, Flag, Short, layout

HOME, AWAY, DRAW = 0, 1, 2
NOBODY = -1
FIRST_STAR = MAX_ROOKIES

COLOURS = 3
SLOTS = 5
LEFT_WING, CENTRE = 0, 2
OFFER = 3
PICKS = 4
REJECTS = 2 * PICKS * (OFFER - 1)
FIRST_HAND = 2
HAND_LIMIT = 5
FULL_TACTICS = 9
DIE_FACES = 10
POSSESSION_LIMIT = 200

# In `PublicState.hidden_since`, for a card that everybody can place.
SHOWN = -1
BENCHED = -2


class Stage(IntEnum):
    COACH = 0
    DRAFT = 1
    LINEUP = 2
    PREPARE = 3
    ATTACK = 4
    DEFEND = 5
    OVER = 6
    # These two wait for chance, never for a player.
    HANDING_OUT = 7
    ROLL_OFF = 8


class Chance(IntEnum):
    NOTHING = 0
    SHUFFLE = 1
    DIE = 2


class Icons:
    shot: Byte
    defence: Byte
    dribble: Byte
    passing: Byte


class Config:
    """The deck and the house rules: what never changes in a game."""

    rookies: Short
    ball: Annotated[list[int], np.int8, MAX_ROOKIES]
    roll: Annotated[list[int], np.int8, MAX_ROOKIES]
    # By Coach, card and whether on a wing, with the bonuses in.
    icons: Annotated[list[list[list[Icons]]], Icons, COLOURS, FIRST_STAR + COLOURS, 2]
    simple: Flag
    baskets: Byte
    draft: Flag
    refill_at_zero: Flag
    head_start: Annotated[list[int], np.int8, 2]
    roll_off: Flag


class Team:
    coach: Byte
    tactics: Byte
    points: Byte
    picks: Byte
    hand_size: Byte
    star: Byte
    owes_lineup: Flag
    court: Annotated[list[int], np.int8, SLOTS]
    icons: Annotated[list[Icons], Icons, SLOTS]


class PublicState:
    stage: Byte
    awaiting: Byte
    # Who chooses a Coach, picks or attacks.
    turn: Byte
    result: Byte
    baskets: Byte
    refilled: Flag
    passed: Flag
    rearrange: Flag
    ball: Byte
    attack: Byte
    attack_card: Byte
    # Cards still to leave the pile after a shot: as points, or into the defender's hand.
    owed: Byte
    owed_as_points: Flag
    dice: Annotated[list[int], np.int8, COLOURS]
    teams: Annotated[list[Team], Team, 2]
    possessions: Short
    reshuffles: Short
    # The draw pile is `pile[floor:top]`, top card last. The draft's rejects fill the room below.
    floor: Short
    top: Short
    rejects: Short
    discarded: Short
    discards: Annotated[list[int], np.int8, MAX_ROOKIES]
    # For each Rookie, the shuffle in which it went out of sight, or SHOWN or BENCHED.
    hidden_since: Annotated[list[int], np.int16, MAX_ROOKIES]


class PrivateState:
    offer: Annotated[list[int], np.int8, OFFER]
    # The Rookies to line up, sorted, and the order chosen for them.
    rookies: Annotated[list[int], np.int8, PICKS]
    order: Byte
    hand: Annotated[list[int], np.int8, HAND_LIMIT]
    rejects: Annotated[list[int], np.int8, REJECTS // 2]


class Log:
    """What the latest step brought about; see `log.LogKind`."""

    length: Byte
    lines: Annotated[Array, np.int8, 8, 8]


class State:
    log: Log
    public: PublicState
    seats: Annotated[list[PrivateState], PrivateState, 2]
    pile: Annotated[list[int], np.int8, MAX_ROOKIES + REJECTS]


CONFIG = layout(Config)
STATE = layout(State)
