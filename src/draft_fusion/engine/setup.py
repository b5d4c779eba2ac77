"""From the first shuffle to the line-ups: Coach dice, the draft, and secret placing."""

from draft_fusion.engine.court import bring_on, stand
from draft_fusion.engine.log import Happening, note
from draft_fusion.engine.moves import ORDERS
from draft_fusion.engine.piles import add_sorted, draw, take_top
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import (
    AWAY,
    CENTRE,
    COLOURS,
    FIRST_HAND,
    FIRST_STAR,
    FULL_TACTICS,
    HOME,
    NOBODY,
    OFFER,
    PICKS,
    REJECTS,
    SLOTS,
    Box,
    Chance,
    Seat,
    Stage,
    State,
    Table,
)


@compiled
def set_out(state: State, box: Box) -> None:
    """Begin a game on a blank state. It then awaits the first shuffle."""
    table = state.table
    table.floor = REJECTS if box.draft else 0
    table.top = table.floor + box.rookies
    for card in range(box.rookies):
        state.pile[table.floor + card] = card
    for side in range(2):
        team = table.teams[side]
        team.coach, team.star = NOBODY, CENTRE
        team.tactics = 0 if box.simple else FULL_TACTICS
        team.points = box.head_start[side]
        for slot in range(SLOTS):
            team.court[slot] = NOBODY
        for index in range(REJECTS // 2):
            state.seats[side].rejects[index] = NOBODY
    table.result = table.ball = NOBODY
    table.awaiting = Chance.SHUFFLE


@inlined
def call_for_dice(table: Table) -> None:
    table.dice[0] = table.dice[1] = table.dice[2] = NOBODY
    table.awaiting = Chance.DIE


@inlined
def is_highest(table: Table, colour: int) -> bool:
    return table.dice[colour] == max(table.dice[0], table.dice[1], table.dice[2])


@inlined
def _next_die(table: Table) -> int:
    for colour in range(COLOURS):
        if table.dice[colour] == NOBODY and colour != table.teams[HOME].coach:
            return colour
    return NOBODY


@compiled
def coach_die(state: State, box: Box, value: int) -> None:
    table = state.table
    table.dice[_next_die(table)] = value
    if _next_die(table) != NOBODY:
        return
    table.awaiting = Chance.NOTHING
    note(state, Happening.DICE, table.turn, table.dice[0], table.dice[1], table.dice[2])
    highest, tied = 0, 0
    for colour in range(COLOURS):
        if is_highest(table, colour):
            highest, tied = colour, tied + 1
    if tied == 1:
        take_coach(state, box, highest)


@compiled
def take_coach(state: State, box: Box, colour: int) -> None:
    table = state.table
    side = table.turn
    table.teams[side].coach = colour
    note(state, Happening.COACH, side, colour)
    table.turn = 1 - side
    if side == HOME:
        call_for_dice(table)
    elif box.draft:
        table.stage = Stage.DRAFT
        _offer(state)
    else:
        _deal(state)


@inlined
def _keep(state: State, side: int, card: int) -> None:
    team = state.table.teams[side]
    add_sorted(state.seats[side].rookies, team.picks, card)
    team.picks += 1


@inlined
def _offer(state: State) -> None:
    offer = state.seats[state.table.turn].offer
    for index in range(OFFER):
        offer[index] = take_top(state)
    note(state, Happening.OFFERED, state.table.turn, offer[0], offer[1], offer[2])


@compiled
def _deal(state: State) -> None:
    for side in range(2):
        for _ in range(PICKS):
            _keep(state, side, take_top(state))
        four = state.seats[side].rookies
        note(state, Happening.DEALT, side, four[0], four[1], four[2], four[3])
    _call_for_lineups(state.table)


@compiled
def pick(state: State, card: int) -> None:
    table = state.table
    side = table.turn
    seat = state.seats[side]
    rejected = table.teams[side].picks * (OFFER - 1)
    for index in range(OFFER):
        if seat.offer[index] != card:
            state.pile[table.rejects] = seat.rejects[rejected] = seat.offer[index]
            table.rejects += 1
            rejected += 1
    _keep(state, side, card)
    note(state, Happening.PICKED, side, card)
    table.turn = 1 - side
    if table.rejects < REJECTS:
        _offer(state)
    else:
        table.floor = table.rejects = 0  # the draw pile goes on top of the rejects
        _call_for_lineups(table)


@inlined
def _call_for_lineups(table: Table) -> None:
    table.stage = Stage.LINEUP
    table.teams[HOME].owes_lineup = table.teams[AWAY].owes_lineup = True


@compiled
def begin_rearranging(state: State) -> None:
    for side in range(2):
        team = state.table.teams[side]
        for index in range(PICKS):
            add_sorted(state.seats[side].rookies, index, team.court[slot_around(team.star, index)])
    state.table.rearrange = False
    note(state, Happening.REARRANGING, NOBODY)
    _call_for_lineups(state.table)


@inlined
def slot_around(star: int, index: int) -> int:
    """Where the Rookie at this index of a line-up stands."""
    return index if index < star else index + 1


@inlined
def lined_up(seat: Seat, order: int, index: int) -> int:
    return int(seat.rookies[ORDERS[order, index]])


@compiled
def line_up(state: State, box: Box, side: int, order: int) -> None:
    table, seat = state.table, state.seats[side]
    seat.order = order
    table.teams[side].owes_lineup = False
    a, b = lined_up(seat, order, 0), lined_up(seat, order, 1)
    note(state, Happening.PLACED, side, a, b, lined_up(seat, order, 2), lined_up(seat, order, 3))
    if table.teams[1 - side].owes_lineup:
        return
    for each in range(2):
        _show_lineup(state, box, each)
    if table.possessions == 0 and not box.simple:
        for each in range(2):
            draw(state, each, FIRST_HAND)
    table.stage = Stage.PREPARE


@inlined
def _show_lineup(state: State, box: Box, side: int) -> None:
    team, seat = state.table.teams[side], state.seats[side]
    stand(team, box, team.star, FIRST_STAR + team.coach)
    for index in range(PICKS):
        rookie = lined_up(seat, seat.order, index)
        bring_on(state.table, box, side, slot_around(team.star, index), rookie)
    five = team.court
    note(state, Happening.SHOWN, side, five[0], five[1], five[2], five[3], five[4])
