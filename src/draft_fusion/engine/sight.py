"""All that one seat may know, and the worlds that fit it.

Everybody can follow a card until it goes into a shuffle, and can tell which shuffle each hidden
place was filled from. So a world is any way of dealing the cards that the seat cannot place, each
to a place of its own shuffle. The draw pile is of the latest; the cards left over are points.
"""

from typing import Annotated

import numpy as np

from draft_fusion.cards.card import MAX_ROOKIES
from draft_fusion.engine.moves import LINEUPS
from draft_fusion.engine.numbers import BENCHED, HAND_LIMIT, NOBODY, OFFER, PICKS, REJECTS
from draft_fusion.engine.piles import add_sorted, rejects_in_pile
from draft_fusion.engine.rng import Rng, below, shuffle
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import Byte, Short, blank, layout, overwrite
from draft_fusion.engine.setup import reject_place, slot_around
from draft_fusion.engine.state import WORD_CARDS, Config, PrivateState, PublicState, Stage, State


class KnownHand:
    """A hand as one seat knows it: the cards known to be in it, and the shuffles of the rest."""

    known: Byte
    cards: Annotated[list[int], np.int8, HAND_LIMIT]
    shuffles: Annotated[list[int], np.int16, HAND_LIMIT]


class Cards:
    cards: Annotated[list[int], np.int8, MAX_ROOKIES]


class Sight:
    # NOBODY for a spectator, whose seat is blank.
    side: Byte
    public: PublicState
    seat: PrivateState
    hands: Annotated[list[KnownHand], KnownHand, 2]
    # The seat's own rejects where they lie, and NOBODY elsewhere.
    pile: Annotated[list[int], np.int8, MAX_ROOKIES + REJECTS]
    # 1 for each hidden card that the seat can place: its own, and the rejects that it follows.
    placed: Annotated[list[int], np.int8, MAX_ROOKIES]
    # The cards that it cannot place: `fresh` of the latest shuffle, then the older, `total` in all.
    unseen: Cards
    fresh: Short
    total: Short


CARDS = layout(Cards)
SIGHT = layout(Sight)


@compiled
def fill_sight(state: State, config: Config, side: int, sight: Sight) -> None:
    """Fill a blank sight for a side, or for NOBODY."""
    fill_brief_sight(state, config, side, sight)
    _list_unseen(config, sight)


@inlined
def fill_brief_sight(state: State, config: Config, side: int, sight: Sight) -> None:
    """Without the list of unseen cards: enough to look at, but not to deal a world."""
    public = state.public
    sight.side = side
    overwrite(sight.public, public)
    for index in range(MAX_ROOKIES + REJECTS):
        sight.pile[index] = NOBODY
    if side != NOBODY:
        overwrite(sight.seat, state.seats[side])
        _mark_own(public, state.seats[side], side, sight.placed)
        _follow_rejects(public, state.seats[side], config, side, sight)
    for holder in range(2):  # sorted, since a hand's order would tell which card came when
        hand, known = sight.hands[holder], 0
        for index in range(public.teams[holder].hand_size):
            card = state.seats[holder].hand[index]
            if sight.placed[card] or public.hidden_since[card] == BENCHED:
                add_sorted(hand.cards, known, card)
                known += 1
            else:
                add_sorted(hand.shuffles, index - known, public.hidden_since[card])
        hand.known = known


@inlined
def _mark_own(public: PublicState, seat: PrivateState, side: int, placed: list[int]) -> None:
    team = public.teams[side]
    for index in range(HAND_LIMIT):  # a loop of one length is quicker
        placed[seat.hand[index]] |= index < team.hand_size
    if team.court[0] == NOBODY:
        for index in range(team.picks):
            placed[seat.rookies[index]] = 1
    if public.stage == Stage.DRAFT and public.turn == side:
        for index in range(OFFER):
            placed[seat.offer[index]] = 1


@inlined
def _follow_rejects(
    public: PublicState, seat: PrivateState, config: Config, side: int, sight: Sight
) -> None:
    """The draft's pile is not shuffled, so a reject can be followed until it is."""
    lying = rejects_in_pile(public, config)
    for index in range(REJECTS // 2):
        card = seat.rejects[index]
        if card != NOBODY:
            sight.placed[card] |= public.hidden_since[card] == 0
            place = reject_place(side, index)
            sight.pile[place] = card if place < lying else NOBODY


@inlined
def _is_fresh(sight: Sight, card: int) -> bool:
    """Whether it went into the latest shuffle, and the seat cannot place it."""
    return (sight.public.hidden_since[card] == sight.public.reshuffles) & (sight.placed[card] == 0)


@inlined
def fresh_set(sight: Sight, config: Config, word: int) -> int:
    """One word of the set of fresh cards."""
    bits, first = 0, word * WORD_CARDS
    for bit in range(min(WORD_CARDS, config.rookies - first)):
        bits |= (1 if _is_fresh(sight, first + bit) else 0) << bit
    return bits


@inlined
def _list_unseen(config: Config, sight: Sight) -> None:
    """Every card is written, and kept only by counting it: a branch is four times as slow."""
    public, unseen, count = sight.public, sight.unseen.cards, 0
    for card in range(config.rookies):
        unseen[count] = card
        count += _is_fresh(sight, card)
    sight.fresh = count
    for card in range(config.rookies if public.reshuffles else 0):
        unseen[count] = card
        count += (
            (public.hidden_since[card] >= 0)
            & (public.hidden_since[card] < public.reshuffles)
            & (sight.placed[card] == 0)
        )
    sight.total = count


@compiled
def sample_world(sight: Sight, rng: Rng, world: State) -> None:
    """Deal one of the worlds that fit a sight, each as likely as any other.

    The other side's memory of its own rejects is not dealt: it has forgotten them.
    """
    pool = blank(CARDS).cards
    dealt = deal_pile(sight, rng, world, pool)
    for side in range(2):
        if side == sight.side:
            overwrite(world.seats[side], sight.seat)
        else:
            dealt = _deal_seat(sight, rng, side, world.seats[side], pool, dealt)


@compiled
def sample_whole_world(sight: Sight, config: Config, rng: Rng, world: State) -> None:
    """As `sample_world`, but the other side knows its rejects in the pile, as in a real game."""
    sample_world(sight, rng, world)
    lying = rejects_in_pile(world.public, config)
    for side in range(2):
        for index in range(0 if side == sight.side else REJECTS // 2):
            place = reject_place(side, index)
            if place < lying:
                world.seats[side].rejects[index] = world.pile[place]


@inlined
def deal_pile(sight: Sight, rng: Rng, world: State, pool: list[int]) -> int:
    """Set a world's table and draw pile. Returns how many of `pool`, the unseen cards, it took."""
    overwrite(world.public, sight.public)
    public = world.public
    for index in range(sight.total):
        pool[index] = sight.unseen.cards[index]
    shuffle(rng, pool, 0, sight.fresh)
    dealt = 0
    for index in range(public.top):
        if index >= public.floor or index < public.rejects:
            card = sight.pile[index]
            if card == NOBODY:
                card, dealt = pool[dealt], dealt + 1
            world.pile[index] = card
    return dealt


@inlined
def _deal_seat(
    sight: Sight, rng: Rng, side: int, seat: PrivateState, pool: list[int], dealt: int
) -> int:
    public, team, hand = sight.public, sight.public.teams[side], sight.hands[side]
    for index in range(team.hand_size):
        if index < hand.known:
            seat.hand[index] = hand.cards[index]
        elif hand.shuffles[index - hand.known] == public.reshuffles:
            seat.hand[index], dealt = pool[dealt], dealt + 1
        else:
            seat.hand[index] = _take_older(sight, rng, pool, hand.shuffles[index - hand.known])
    if team.court[0] == NOBODY:
        for index in range(team.picks):
            add_sorted(seat.rookies, index, pool[dealt])
            dealt += 1
    elif public.stage == Stage.LINEUP:
        for index in range(PICKS):
            add_sorted(seat.rookies, index, team.court[slot_around(team.star, index)])
    if public.stage == Stage.LINEUP:
        seat.order = below(rng, LINEUPS)
    if public.stage == Stage.DRAFT and public.turn == side:
        for index in range(OFFER):
            seat.offer[index], dealt = pool[dealt], dealt + 1
    for index in range(REJECTS // 2):
        seat.rejects[index] = NOBODY
    return dealt


@inlined
def _take_older(sight: Sight, rng: Rng, pool: list[int], shuffle_number: int) -> int:
    while True:
        index = sight.fresh + below(rng, sight.total - sight.fresh)
        card = pool[index]
        if card != NOBODY and sight.public.hidden_since[card] == shuffle_number:
            pool[index] = NOBODY
            return int(card)
