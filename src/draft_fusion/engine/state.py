"""A position, split by who knows it: everybody, one seat, or nobody (the pile)."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from draft_fusion.cards.card import MAX_BONUSES, MAX_ROOKIES
from draft_fusion.engine.numbers import (
    COLOURS,
    FIRST_STAR,
    HAND_LIMIT,
    OFFER,
    PICKS,
    REJECTS,
    ROLLS,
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


class When(IntEnum):
    ALWAYS = 0
    AHEAD = 1
    BEHIND = 2
    AFTER_PASS = 3
    COLOURS = 4


PLAYERS = FIRST_STAR + COLOURS
# A set of Rookies is a bit for each, in words that leave the sign alone.
SET_WORDS = 2
WORD_CARDS = MAX_ROOKIES // SET_WORDS


class Icons:
    """Two Coaches' bonuses can take a value past a byte."""

    shot: Short
    defence: Short
    dribble: Short
    passing: Short


class Bonus:
    icons: Icons
    opponent: Flag
    when: Byte
    # For When.COLOURS: how many players of which colour.
    count: Byte
    colour: Byte
    # 1 or 0, by card and whether on a wing. Numba takes no array of flags in a record.
    fits: Annotated[list[list[int]], np.int8, PLAYERS, 2]


class Config:
    """The deck and the house rules: what never changes in a game."""

    rookies: Short
    # 0 for a Star.
    ball: Annotated[list[int], np.int8, PLAYERS]
    roll: Annotated[list[int], np.int8, PLAYERS]
    # The set of Rookies with each ball number less one, and with each roll.
    with_ball: Annotated[list[list[int]], np.int64, SLOTS, SET_WORDS]
    with_roll: Annotated[list[list[int]], np.int64, ROLLS, SET_WORDS]
    # No bonus has a condition or changes the opponent, so `icons` is the whole answer.
    plain_bonuses: Flag
    simple: Flag
    baskets: Byte
    draft: Flag
    refill_at_zero: Flag
    head_start: Annotated[list[int], np.int8, 2]
    roll_off: Flag
    # By Coach, card and whether on a wing, with the plain bonuses in.
    icons: Annotated[list[list[list[Icons]]], Icons, COLOURS, PLAYERS, 2]
    printed: Annotated[list[Icons], Icons, PLAYERS]
    colours: Annotated[list[int], np.int8, PLAYERS]
    bonus_counts: Annotated[list[int], np.int8, COLOURS]
    bonuses: Annotated[list[list[Bonus]], Bonus, COLOURS, MAX_BONUSES]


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
    # For each of the Coach's bonuses, 1 if it has a condition that holds.
    conditions: Annotated[list[int], np.int8, MAX_BONUSES]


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
    attack: Short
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
    lines: Annotated[Array, np.int16, 8, 8]


class State:
    log: Log
    public: PublicState
    seats: Annotated[list[PrivateState], PrivateState, 2]
    pile: Annotated[list[int], np.int8, MAX_ROOKIES + REJECTS]


CONFIG = layout(Config)
PUBLIC_STATE = layout(PublicState)
STATE = layout(State)
