"""Cards on the move: the draw pile, the discards, hands, and the reshuffle."""

from draft_fusion.engine.log import Happening, note
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import FULL_TACTICS, NOBODY, SHOWN, Box, Chance, State, Table


@inlined
def add_sorted(values: list[int], count: int, value: int) -> None:
    """Add to the first `count` values, keeping them sorted."""
    while count > 0 and values[count - 1] > value:
        values[count] = values[count - 1]
        count -= 1
    values[count] = value


@inlined
def take_top(state: State) -> int:
    state.table.top -= 1
    return int(state.pile[state.table.top])


@inlined
def discard(table: Table, card: int) -> None:
    table.discards[table.discarded] = card
    table.discarded += 1
    table.trail[card] = SHOWN


@inlined
def flip(state: State) -> int:
    card = take_top(state)
    discard(state.table, card)
    return card


@inlined
def give(state: State, side: int, card: int) -> None:
    team = state.table.teams[side]
    state.seats[side].hand[team.hand_size] = card
    team.hand_size += 1


@inlined
def take_from_hand(state: State, side: int, card: int) -> None:
    team, hand = state.table.teams[side], state.seats[side].hand
    team.hand_size -= 1
    last = hand[team.hand_size]
    for held in range(team.hand_size):
        hand[held] = last if hand[held] == card else hand[held]


@compiled
def draw(state: State, side: int, count: int) -> None:
    """One or two cards into a hand. The pile must hold them."""
    first, second = take_top(state), NOBODY
    give(state, side, first)
    if count == 2:
        second = take_top(state)
        give(state, side, second)
    note(state, Happening.DRAWN, side, count, first, second)


@inlined
def reshuffle_if_empty(state: State, box: Box) -> None:
    if state.table.top == 0:
        _reshuffle(state, box)


@compiled
def _reshuffle(state: State, box: Box) -> None:
    """The discards become the pile. Nothing is drawn from it until chance has ordered it."""
    table = state.table
    table.reshuffles += 1
    for index in range(table.discarded):
        card = state.pile[index] = table.discards[index]
        table.trail[card] = table.reshuffles
    table.top, table.discarded = table.discarded, 0
    table.awaiting = Chance.SHUFFLE
    half_time = table.reshuffles == 1 and not box.simple
    if half_time:
        table.teams[0].tactics = table.teams[1].tactics = FULL_TACTICS
        table.rearrange = True
    note(state, Happening.RESHUFFLED, NOBODY, table.top, 1 if half_time else 0)
