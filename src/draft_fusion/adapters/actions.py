"""Moves as the numbers that a policy picks from. Trained policies rely on them: change nothing.

An action names a card by its rank in the hand or offer, in the deck's order. So the numbers are
the same for every deck, and tell nothing of which card came when.
"""

from typing import Annotated

import numpy as np

from draft_fusion.cards import TEAM_COLOURS
from draft_fusion.engine.legal import list_moves, may_move
from draft_fusion.engine.moves import (
    MOST_MOVES,
    MOVES,
    ORDERS,
    Action,
    action_of,
    card_of,
    place_of,
)
from draft_fusion.engine.numbers import HAND_LIMIT, OFFER, SLOTS
from draft_fusion.engine.runtime.compiler import inlined
from draft_fusion.engine.runtime.layout import Byte, blank, layout
from draft_fusion.engine.sight import CARDS
from draft_fusion.engine.state import Chance, Config, PrivateState, PublicState, Stage

_POSITIONS, _HAND = range(1, SLOTS + 1), [f"hand[{rank}]" for rank in range(HAND_LIMIT)]
_NAMES = {
    Action.COACH: [f"coach {colour}" for colour in TEAM_COLOURS],
    Action.PICK: [f"pick offer[{rank}]" for rank in range(OFFER)],
    Action.LINEUP: [f"lineup picks{order}" for order in ORDERS.tolist()],
    Action.REFILL: [f"refill {card}" for card in _HAND],
    Action.SUB: [f"sub {position} {card}" for position in _POSITIONS for card in _HAND],
    Action.SWAP: [f"swap {position}" for position in _POSITIONS],
    Action.BALL: ["ball"],
    Action.PASS: [f"pass {position}" for position in _POSITIONS],
    Action.SHOOT: ["shoot"],
    Action.DRIBBLE: [f"dribble {card}" for card in _HAND],
    Action.DEFEND: ["defend"],
    Action.ALLOW: ["allow"],
}
ACTIONS = tuple(name for names in _NAMES.values() for name in names)
ACTION_COUNT = len(ACTIONS)
_FIRST = np.array([ACTIONS.index(_NAMES[verb][0]) for verb in sorted(Action)])
_STRIDE = np.array([HAND_LIMIT if verb == Action.SUB else 1 for verb in sorted(Action)])
ILLEGAL = 0xFFFF


class Choices:
    # For each action, its move's code or ILLEGAL. Python reads it as plain bytes, so it is first.
    moves: Annotated[list[int], np.uint16, ACTION_COUNT]
    # The legal actions, in the order of the engine's moves.
    count: Byte
    actions: Annotated[list[int], np.int8, MOST_MOVES]


CHOICES = layout(Choices)


@inlined
def _rank(card: int, cards: list[int], count: int, room: int) -> int:
    """It looks at all the room for cards, since a loop of one length is far quicker."""
    rank = 0
    for index in range(room):
        rank += (index < count) & (cards[index] < card)
    return rank


@inlined
def number_of(public: PublicState, seat: PrivateState, side: int, move: int) -> int:
    """The action of a legal move."""
    ranks = blank(CARDS).cards
    _rank_cards(public, seat, side, ranks)
    return _number(move, ranks)


@inlined
def _rank_cards(public: PublicState, seat: PrivateState, side: int, ranks: list[int]) -> None:
    """Each card that a move can name gets its rank."""
    if public.stage == Stage.DRAFT:
        for index in range(OFFER):
            ranks[seat.offer[index]] = _rank(seat.offer[index], seat.offer, OFFER, OFFER)
    elif public.stage == Stage.PREPARE or public.stage == Stage.ATTACK:
        size = public.teams[side].hand_size
        for index in range(size):
            ranks[seat.hand[index]] = _rank(seat.hand[index], seat.hand, size, HAND_LIMIT)


@inlined
def _number(move: int, ranks: list[int]) -> int:
    """A move without a card has card 0, whose rank is 0."""
    verb = action_of(move)
    return int(_FIRST[verb] + place_of(move) * _STRIDE[verb] + ranks[card_of(move)])


@inlined
def list_choices(
    public: PublicState, seat: PrivateState, config: Config, side: int, choices: Choices
) -> None:
    for action in range(ACTION_COUNT):
        choices.moves[action] = ILLEGAL
    moves, count = blank(MOVES), 0
    if public.awaiting == Chance.NOTHING and may_move(public, side):
        count = list_moves(public, seat, config, side, moves)
    choices.count = count
    ranks = blank(CARDS).cards
    _rank_cards(public, seat, side, ranks)
    for index in range(count):
        move = int(moves.codes[index])
        action = choices.actions[index] = _number(move, ranks)
        choices.moves[action] = move
