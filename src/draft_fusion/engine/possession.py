"""A possession, from the first refill to the last card handed out. Moves arrive checked."""

from draft_fusion.engine.court import (
    basket_points,
    bring_on,
    defending_cost,
    facing,
    leaving_cost,
    stand,
    stop_reward,
)
from draft_fusion.engine.ending import end_possession
from draft_fusion.engine.log import Happening, note
from draft_fusion.engine.piles import discard, draw, flip, give, reshuffle_if_empty, take_from_hand
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import (
    BENCHED,
    FULL_TACTICS,
    HAND_LIMIT,
    NOBODY,
    Box,
    Chance,
    Stage,
    State,
)


@inlined
def refill(state: State, box: Box, side: int, card: int) -> None:
    team = state.table.teams[side]
    gained = min(box.ball[card], FULL_TACTICS - team.tactics)
    take_from_hand(state, side, card)
    discard(state.table, card)
    team.tactics += gained
    state.table.refilled = True
    note(state, Happening.REFILLED, side, card, gained, team.tactics)


@inlined
def substitute(state: State, box: Box, side: int, slot: int, incoming: int) -> None:
    team = state.table.teams[side]
    outgoing, cost = team.court[slot], leaving_cost(team, slot)
    team.tactics -= cost
    take_from_hand(state, side, incoming)
    bring_on(state.table, box, side, slot, incoming)
    give(state, side, outgoing)
    state.table.trail[outgoing] = BENCHED
    note(state, Happening.SUBSTITUTED, side, slot, incoming, outgoing, cost)


@inlined
def swap(state: State, box: Box, side: int, slot: int) -> None:
    team = state.table.teams[side]
    origin, cost = team.star, leaving_cost(team, team.star)
    star, teammate = team.court[origin], team.court[slot]
    team.tactics -= cost
    stand(team, box, origin, teammate)
    stand(team, box, slot, star)
    team.star = slot
    note(state, Happening.SWAPPED, side, origin, slot, star, teammate, cost)


@inlined
def flip_for_ball(state: State, box: Box, side: int) -> None:
    table = state.table
    card = flip(state)
    table.ball = box.ball[card] - 1
    table.stage = Stage.ATTACK
    note(state, Happening.BALL, side, card, table.ball, table.teams[side].court[table.ball])
    reshuffle_if_empty(state, box)


@inlined
def pass_to(state: State, side: int, slot: int) -> None:
    table, team = state.table, state.table.teams[side]
    origin = table.ball
    cost = team.icons[origin].passing
    team.tactics -= cost
    table.ball, table.passed = slot, True
    note(state, Happening.PASSED, side, origin, slot, team.court[origin], team.court[slot], cost)


@inlined
def shoot(state: State, box: Box, side: int) -> None:
    _attack(state, box, side, Happening.SHOT, flip(state), 0)
    reshuffle_if_empty(state, box)


@inlined
def dribble(state: State, box: Box, side: int, card: int) -> None:
    team = state.table.teams[side]
    cost = team.icons[state.table.ball].dribble
    team.tactics -= cost
    take_from_hand(state, side, card)
    discard(state.table, card)
    _attack(state, box, side, Happening.DRIBBLED, card, cost)


@inlined
def _attack(state: State, box: Box, side: int, how: int, card: int, cost: int) -> None:
    table, team = state.table, state.table.teams[side]
    slot = table.ball
    table.attack, table.attack_card = box.roll[card] + team.icons[slot].shot, card
    table.stage = Stage.DEFEND
    note(
        state, how, side, slot, card, team.court[slot], table.attack, cost, basket_points(box, slot)
    )


@inlined
def stops(defence: int, attack: int) -> bool:
    """Equal totals score."""
    return defence > attack


@inlined
def defend(state: State, box: Box, side: int) -> None:
    table, team = state.table, state.table.teams[side]
    slot, cost = facing(table.ball), defending_cost(box)
    team.tactics -= cost
    card = flip(state)
    defence = box.roll[card] + team.icons[slot].defence
    note(state, Happening.DEFENDED, side, slot, card, team.court[slot], defence, cost)
    reshuffle_if_empty(state, box)
    if stops(defence, table.attack):
        note(state, Happening.STOPPED, side, slot, team.court[slot], table.attack, defence)
        table.owed = min(stop_reward(box, table.ball), HAND_LIMIT - team.hand_size)
        table.owed_as_points = False
    else:
        _score(state, box, defence)
    hand_out(state, box)


@inlined
def allow(state: State, box: Box, side: int) -> None:
    note(state, Happening.ALLOWED, side)
    _score(state, box, NOBODY)
    hand_out(state, box)


@inlined
def _score(state: State, box: Box, defence: int) -> None:
    table = state.table
    team, slot = table.teams[table.turn], table.ball
    points = basket_points(box, slot)
    team.points += points
    table.baskets += 1
    table.owed, table.owed_as_points = points, True
    note(state, Happening.SCORED, table.turn, slot, team.court[slot], points, table.attack, defence)


@compiled
def hand_out(state: State, box: Box) -> None:
    """Take the cards that the shot earned. A reshuffle pauses this until chance has had its say."""
    table = state.table
    table.stage = Stage.HANDING_OUT
    if table.awaiting == Chance.NOTHING and table.owed > 0:
        count = min(table.owed, table.top)
        table.owed -= count
        if table.owed_as_points:
            table.top -= count
        else:
            draw(state, 1 - table.turn, count)
        reshuffle_if_empty(state, box)
    if table.awaiting == Chance.NOTHING:
        end_possession(state, box)
