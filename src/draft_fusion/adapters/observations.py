"""A seat's sight as one row of bytes. Trained policies rely on the layout: change nothing.

Only a Sight comes in, so nothing can leak. Cards are given by their values, never their ids, so
that one policy can play any deck.
"""

from typing import Annotated, Any, cast

import numpy as np

from draft_fusion.engine.bonuses import Values, icons_at
from draft_fusion.engine.moves import ORDERS
from draft_fusion.engine.numbers import (
    CENTRE,
    COLOURS,
    HAND_LIMIT,
    LEFT_WING,
    NOBODY,
    OFFER,
    PICKS,
    ROLLS,
    SLOTS,
)
from draft_fusion.engine.piles import add_sorted
from draft_fusion.engine.runtime.compiler import inlined
from draft_fusion.engine.runtime.layout import Array, blank, count_bits, layout
from draft_fusion.engine.sight import CARDS, Sight, fresh_set
from draft_fusion.engine.state import WORD_CARDS, Config, Icons, Stage

_PHASES = 7
_UPCOMING = 6
# Ball, roll, then shot, defence, dribble and pass: where a player stands, or inside and on a wing.
_ON_COURT, _OFF_COURT = 6, 10

_Number = Annotated[int, np.uint8]
_Pair = Annotated[Array, np.uint8, 2]


class Observation:
    """A pair is the seat's own, then the other side's.

    docs/reference/environments.md explains each field.
    """

    away: _Number
    own_turn: _Number
    phase: Annotated[Array, np.uint8, _PHASES]
    baskets_left: _Number
    possessions: _Number
    reshuffles: _Number
    draw_pile: _Number
    discards: _Number
    refilled: _Number
    passed: _Number
    attack: _Number
    ball: Annotated[Array, np.uint8, SLOTS]
    tactics: _Pair
    points: _Pair
    hand_sizes: _Pair
    pick_counts: _Pair
    owes_lineup: _Pair
    coaches: Annotated[Array, np.uint8, 2, COLOURS]
    stars: Annotated[Array, np.uint8, 2, SLOTS]
    court: Annotated[Array, np.uint8, 2, SLOTS, _ON_COURT]
    hand: Annotated[Array, np.uint8, HAND_LIMIT, _OFF_COURT]
    other_hand: Annotated[Array, np.uint8, HAND_LIMIT, _OFF_COURT]
    offer: Annotated[Array, np.uint8, OFFER, _OFF_COURT]
    picks: Annotated[Array, np.uint8, PICKS, _OFF_COURT]
    lineup: Annotated[Array, np.uint8, PICKS]
    upcoming: Annotated[Array, np.uint8, _UPCOMING, 2]
    unseen_balls: Annotated[Array, np.uint8, SLOTS]
    unseen_rolls: Annotated[Array, np.uint8, ROLLS]


OBSERVATION = layout(Observation)
OBSERVATION_SIZE: int = cast(Any, OBSERVATION).itemsize


@inlined
def observe(sight: Sight, config: Config, seen: Observation) -> None:
    """Fill a blank observation. A brief sight is enough."""
    public = sight.public
    seen.away, seen.own_turn = sight.side, public.turn == sight.side
    if public.stage < _PHASES:
        seen.phase[public.stage] = 1
    seen.baskets_left = config.baskets - public.baskets
    seen.possessions, seen.reshuffles = public.possessions, min(public.reshuffles, 255)
    seen.draw_pile, seen.discards = public.top - public.floor, public.discarded
    seen.refilled, seen.passed = public.refilled, public.passed
    if public.stage == Stage.DEFEND:
        seen.attack = public.attack
    if public.ball != NOBODY:
        seen.ball[public.ball] = 1
    for other in range(2):
        _team(sight, config, other, seen)
    _own_cards(sight, config, seen)
    _pile(sight, config, seen)


@inlined
def _team(sight: Sight, config: Config, other: int, seen: Observation) -> None:
    side = sight.side ^ other
    team, hand_seen = sight.public.teams[side], sight.hands[side]
    seen.tactics[other], seen.points[other] = team.tactics, team.points
    seen.hand_sizes[other], seen.pick_counts[other] = team.hand_size, team.picks
    seen.owes_lineup[other] = team.owes_lineup
    seen.stars[other, team.star] = 1
    if team.coach != NOBODY:
        seen.coaches[other, team.coach] = 1
    if team.court[0] != NOBODY:
        for slot in range(SLOTS):
            player, card = seen.court[other, slot], team.court[slot]
            player[0], player[1] = config.ball[card], config.roll[card]
            _icons(team.icons[slot], player, 2)
    hand = seen.other_hand if other else seen.hand
    _off_court(sight, config, side, hand_seen.cards, hand_seen.known, hand)


@inlined
def _own_cards(sight: Sight, config: Config, seen: Observation) -> None:
    public, seat, team = sight.public, sight.seat, sight.public.teams[sight.side]
    if public.stage == Stage.DRAFT and public.turn == sight.side:
        offer = blank(CARDS).cards
        for index in range(OFFER):
            add_sorted(offer, index, seat.offer[index])
        _off_court(sight, config, sight.side, offer, OFFER, seen.offer)
    if public.stage == Stage.DRAFT or public.stage == Stage.LINEUP:
        _off_court(sight, config, sight.side, seat.rookies, team.picks, seen.picks)
    if public.stage == Stage.LINEUP and not team.owes_lineup:
        for index in range(PICKS):
            seen.lineup[index] = ORDERS[seat.order, index] + 1


@inlined
def _pile(sight: Sight, config: Config, seen: Observation) -> None:
    for depth in range(min(_UPCOMING, sight.public.top - sight.public.floor)):
        card = sight.pile[sight.public.top - 1 - depth]
        if card != NOBODY:
            seen.upcoming[depth, 0], seen.upcoming[depth, 1] = config.ball[card], config.roll[card]
    for word in range(1 + (config.rookies > WORD_CARDS)):
        fresh = fresh_set(sight, config, word)
        for slot in range(SLOTS):
            seen.unseen_balls[slot] += count_bits(fresh & config.with_ball[slot][word])
        for roll in range(ROLLS):
            cards = config.with_roll[roll][word]
            if cards:  # Most rolls are on no card, and skipping them is quicker.
                seen.unseen_rolls[roll] += count_bits(fresh & cards)


@inlined
def _off_court(
    sight: Sight, config: Config, side: int, cards: list[int], count: int, rows: Array
) -> None:
    for rank in range(count):
        row, card = rows[rank], cards[rank]
        row[0], row[1] = config.ball[card], config.roll[card]
        _icons(icons_at(sight.public, config, side, card, CENTRE), row, 2)
        _icons(icons_at(sight.public, config, side, card, LEFT_WING), row, _ON_COURT)


@inlined
def _icons(icons: Icons | Values, row: Array, at: int) -> None:
    row[at], row[at + 1] = icons.shot, icons.defence
    row[at + 2], row[at + 3] = icons.dribble, icons.passing
