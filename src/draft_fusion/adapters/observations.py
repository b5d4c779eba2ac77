"""A seat's sight as one row of bytes. Trained policies rely on the layout: change nothing.

Only a Sight comes in, so nothing can leak. Cards are given by their values, never their ids, so
that one policy can play any deck.
"""

from typing import Annotated, Any, cast

import numpy as np

from draft_fusion.engine.court import icons_at
from draft_fusion.engine.moves import ORDERS
from draft_fusion.engine.piles import add_sorted
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import Array, blank, layout
from draft_fusion.engine.sight import CARDS, Sight
from draft_fusion.engine.state import (
    CENTRE,
    COLOURS,
    FIRST_STAR,
    HAND_LIMIT,
    NOBODY,
    OFFER,
    PICKS,
    SLOTS,
    Box,
    Icons,
    Stage,
)

_PHASES = 7
_ROLLS = 31
_UPCOMING = 6
# Ball, roll, then shot, defence, dribble and pass: where a player stands, or inside and on a wing.
_ON_COURT, _OFF_COURT = 6, 10

_Number = Annotated[int, np.uint8]
_Pair = Annotated[Array, np.uint8, 2]


class Observation:
    """A pair is the seat's own, then the other side's. docs/learning.md explains each field."""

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
    unseen_rolls: Annotated[Array, np.uint8, _ROLLS]


OBSERVATION = layout(Observation)
OBSERVATION_SIZE: int = cast(Any, OBSERVATION).itemsize


@compiled
def observe(sight: Sight, box: Box, seen: Observation) -> None:
    """Fill a blank observation."""
    table = sight.table
    seen.away, seen.own_turn = sight.side, table.turn == sight.side
    if table.stage < _PHASES:
        seen.phase[table.stage] = 1
    seen.baskets_left = box.baskets - table.baskets
    seen.possessions, seen.reshuffles = table.possessions, min(table.reshuffles, 255)
    seen.draw_pile, seen.discards = table.top - table.floor, table.discarded
    seen.refilled, seen.passed = table.refilled, table.passed
    if table.stage == Stage.DEFEND:
        seen.attack = table.attack
    if table.ball != NOBODY:
        seen.ball[table.ball] = 1
    for other in range(2):
        _team(sight, box, other, seen)
    _own_cards(sight, box, seen)
    _pile(sight, box, seen)


@inlined
def _team(sight: Sight, box: Box, other: int, seen: Observation) -> None:
    team, glimpse = sight.table.teams[sight.side ^ other], sight.hands[sight.side ^ other]
    seen.tactics[other], seen.points[other] = team.tactics, team.points
    seen.hand_sizes[other], seen.pick_counts[other] = team.hand_size, team.picks
    seen.owes_lineup[other] = team.owes_lineup
    seen.stars[other, team.star] = 1
    if team.coach != NOBODY:
        seen.coaches[other, team.coach] = 1
    if team.court[0] != NOBODY:
        for slot in range(SLOTS):
            player, card = seen.court[other, slot], team.court[slot]
            if card < FIRST_STAR:
                player[0], player[1] = box.ball[card], box.roll[card]
            _icons(team.icons[slot], player, 2)
    hand = seen.other_hand if other else seen.hand
    _off_court(box, team.coach, glimpse.cards, glimpse.known, hand)


@inlined
def _own_cards(sight: Sight, box: Box, seen: Observation) -> None:
    table, seat, team = sight.table, sight.seat, sight.table.teams[sight.side]
    if table.stage == Stage.DRAFT and table.turn == sight.side:
        offer = blank(CARDS).cards
        for index in range(OFFER):
            add_sorted(offer, index, seat.offer[index])
        _off_court(box, team.coach, offer, OFFER, seen.offer)
    if table.stage == Stage.DRAFT or table.stage == Stage.LINEUP:
        _off_court(box, team.coach, seat.rookies, team.picks, seen.picks)
    if table.stage == Stage.LINEUP and not team.owes_lineup:
        for index in range(PICKS):
            seen.lineup[index] = ORDERS[seat.order, index] + 1


@inlined
def _pile(sight: Sight, box: Box, seen: Observation) -> None:
    for depth in range(min(_UPCOMING, sight.table.top - sight.table.floor)):
        card = sight.pile[sight.table.top - 1 - depth]
        if card != NOBODY:
            seen.upcoming[depth, 0], seen.upcoming[depth, 1] = box.ball[card], box.roll[card]
    for index in range(sight.fresh):
        card = sight.unseen.cards[index]
        seen.unseen_balls[box.ball[card] - 1] += 1
        seen.unseen_rolls[box.roll[card]] += 1


@inlined
def _off_court(box: Box, coach: int, cards: list[int], count: int, rows: Array) -> None:
    for rank in range(count):
        row, card = rows[rank], cards[rank]
        row[0], row[1] = box.ball[card], box.roll[card]
        _icons(icons_at(box, coach, card, CENTRE), row, 2)
        _icons(icons_at(box, coach, card, 0), row, _ON_COURT)


@inlined
def _icons(icons: Icons, row: Array, at: int) -> None:
    row[at], row[at + 1] = icons.shot, icons.defence
    row[at + 2], row[at + 3] = icons.dribble, icons.passing
