"""A position, split by who knows it: everybody, one seat, or nobody (the pile)."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from draft_fusion.cards.card import MAX_ROOKIES
from draft_fusion.engine.numbers import (
    COLOURS,
    FIRST_STAR,
    HAND_LIMIT,
    OFFER,
    PICKS,
    REJECTS,
    SLOTS,
)
from draft_fusion.engine.runtime.layout import Array, Byte, Flag, Short, layout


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
