"""From the first shuffle to the line-ups: Coach dice, the draft, and secret placing."""

from draft_fusion.engine.bonuses import bring_on, judge, stand
from draft_fusion.engine.log import LogKind, log
from draft_fusion.engine.moves import ORDERS
from draft_fusion.engine.numbers import (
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
)
from draft_fusion.engine.piles import add_sorted, draw, take_top
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import Chance, Config, PrivateState, PublicState, Stage, State


@compiled
def set_up(state: State, config: Config) -> None:
    """Begin a game on a blank state. It then awaits the first shuffle."""
    public = state.public
    floor = REJECTS if config.draft else 0
    public.floor, public.top = floor, floor + config.rookies
    for card in range(config.rookies):
        state.pile[floor + card] = card
    for side in range(2):
        team = public.teams[side]
        team.coach, team.star = NOBODY, CENTRE
        team.tactics = 0 if config.simple else FULL_TACTICS
        team.points = config.head_start[side]
        for slot in range(SLOTS):
            team.court[slot] = NOBODY
        for index in range(REJECTS // 2):
            state.seats[side].rejects[index] = NOBODY
    public.result = public.ball = NOBODY
    public.awaiting = Chance.SHUFFLE


@inlined
def call_for_dice(public: PublicState) -> None:
    public.dice[0] = public.dice[1] = public.dice[2] = NOBODY
    public.awaiting = Chance.DIE


@inlined
def is_highest(public: PublicState, colour: int) -> bool:
    return public.dice[colour] == max(public.dice[0], public.dice[1], public.dice[2])


@inlined
def _next_die(public: PublicState) -> int:
    for colour in range(COLOURS):
        if public.dice[colour] == NOBODY and colour != public.teams[HOME].coach:
            return colour
    return NOBODY


@compiled
def coach_die(state: State, config: Config, value: int) -> None:
    public = state.public
    public.dice[_next_die(public)] = value
    if _next_die(public) != NOBODY:
        return
    public.awaiting = Chance.NOTHING
    log(state, LogKind.DICE, public.turn, public.dice[0], public.dice[1], public.dice[2])
    highest, tied = 0, 0
    for colour in range(COLOURS):
        if is_highest(public, colour):
            highest, tied = colour, tied + 1
    if tied == 1:
        take_coach(state, config, highest)


@compiled
def take_coach(state: State, config: Config, colour: int) -> None:
    public = state.public
    side = public.turn
    public.teams[side].coach = colour
    log(state, LogKind.COACH, side, colour)
    public.turn = 1 - side
    if side == HOME:
        call_for_dice(public)
    elif config.draft:
        public.stage = Stage.DRAFT
        _offer(state)
    else:
        _deal(state)


@inlined
def _keep(state: State, side: int, card: int) -> None:
    team = state.public.teams[side]
    add_sorted(state.seats[side].rookies, team.picks, card)
    team.picks += 1


@inlined
def _offer(state: State) -> None:
    side, cards = state.public.turn, (take_top(state), take_top(state), take_top(state))
    offer = state.seats[side].offer
    offer[0], offer[1], offer[2] = cards
    log(state, LogKind.OFFERED, side, cards[0], cards[1], cards[2])


@compiled
def _deal(state: State) -> None:
    for side in range(2):
        for _ in range(PICKS):
            _keep(state, side, take_top(state))
        four = state.seats[side].rookies
        log(state, LogKind.DEALT, side, four[0], four[1], four[2], four[3])
    _call_for_lineups(state.public)


@inlined
def first_card_depth(config: Config, side: int) -> int:
    """How far down the first shuffle lies the first card that a side is offered or dealt."""
    return side * (OFFER if config.draft else PICKS)


@inlined
def first_reject(side: int, picks: int) -> int:
    """Where in `pile` the rejects go that a side lays down after so many earlier picks."""
    return (2 * picks + side) * (OFFER - 1)


@inlined
def reject_place(side: int, index: int) -> int:
    """Where in `pile` a side's reject goes, by its index in the side's `rejects`."""
    return first_reject(side, index // (OFFER - 1)) + index % (OFFER - 1)


@compiled
def pick(state: State, card: int) -> None:
    public = state.public
    side = public.turn
    seat = state.seats[side]
    rejected = public.teams[side].picks * (OFFER - 1)
    first, second, third = seat.offer[0], seat.offer[1], seat.offer[2]
    others = (second if card == first else first), (second if card == third else third)
    state.pile[public.rejects], state.pile[public.rejects + 1] = others
    seat.rejects[rejected], seat.rejects[rejected + 1] = others
    public.rejects += len(others)
    _keep(state, side, card)
    log(state, LogKind.PICKED, side, card)
    public.turn = 1 - side
    if public.rejects < REJECTS:
        _offer(state)
    else:
        public.floor = public.rejects = 0  # the draw pile goes on top of the rejects
        _call_for_lineups(public)


@inlined
def _call_for_lineups(public: PublicState) -> None:
    public.stage = Stage.LINEUP
    public.teams[HOME].owes_lineup = public.teams[AWAY].owes_lineup = True


@compiled
def begin_rearranging(state: State) -> None:
    for side in range(2):
        team = state.public.teams[side]
        for index in range(PICKS):
            add_sorted(state.seats[side].rookies, index, team.court[slot_around(team.star, index)])
    state.public.rearrange = False
    log(state, LogKind.REARRANGING, NOBODY)
    _call_for_lineups(state.public)


@inlined
def slot_around(star: int, index: int) -> int:
    """Where the Rookie at this index of a line-up stands."""
    return index if index < star else index + 1


@inlined
def lined_up(seat: PrivateState, order: int, index: int) -> int:
    return int(seat.rookies[ORDERS[order, index]])


@compiled
def line_up(state: State, config: Config, side: int, order: int) -> None:
    public, seat = state.public, state.seats[side]
    seat.order = order
    public.teams[side].owes_lineup = False
    a, b = lined_up(seat, order, 0), lined_up(seat, order, 1)
    log(state, LogKind.PLACED, side, a, b, lined_up(seat, order, 2), lined_up(seat, order, 3))
    if public.teams[1 - side].owes_lineup:
        return
    for each in range(2):
        _show_lineup(state, config, each)
    judge(public, config)
    if public.possessions == 0 and not config.simple:
        for each in range(2):
            draw(state, each, FIRST_HAND)
    public.stage = Stage.PREPARE


@inlined
def _show_lineup(state: State, config: Config, side: int) -> None:
    team, seat = state.public.teams[side], state.seats[side]
    stand(state.public, config, side, team.star, FIRST_STAR + team.coach)
    for index in range(PICKS):
        rookie = lined_up(seat, seat.order, index)
        bring_on(state.public, config, side, slot_around(team.star, index), rookie)
    five = team.court
    log(state, LogKind.SHOWN, side, five[0], five[1], five[2], five[3], five[4])
