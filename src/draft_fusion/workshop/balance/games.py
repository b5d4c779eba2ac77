"""Plays games between built-in bots and counts what happens, with no Python in the loop."""

from draft_fusion.bots.deck_stats import Lore
from draft_fusion.bots.dispatch import MIND, Mind, decide
from draft_fusion.engine.court import defending_cost
from draft_fusion.engine.legal import mover
from draft_fusion.engine.moves import Action, action_of, card_of, move_of
from draft_fusion.engine.rng import LUCK, Seed, branch, supply, supply_one
from draft_fusion.engine.runtime.compiler import compiled, inlined, long_entry
from draft_fusion.engine.runtime.layout import Array, blank, overwrite
from draft_fusion.engine.setup import set_out
from draft_fusion.engine.state import (
    AWAY,
    DRAW,
    HOME,
    NOBODY,
    OFFER,
    PICKS,
    STATE,
    Box,
    Stage,
    State,
    Table,
)
from draft_fusion.engine.steps import play
from draft_fusion.workshop.balance.tally import GROUPS, WIDEST, Tally


@long_entry
def play_games(
    boxes: Array,
    lores: Array,
    minds: Array,
    gifts: bool,
    seed: Seed,
    start: int,
    stop: int,
    tallies: Array,
) -> None:
    """Each game has its own deal. With `gifts`, a deal is played with each Rookie on each side."""
    box, home, away = boxes[0], blank(MIND), blank(MIND)
    overwrite(home, minds[HOME])
    overwrite(away, minds[AWAY])
    for game in range(start, stop):
        deal, gift = game, NOBODY
        if gifts:
            deal, gift = game // 2 // box.rookies, game // 2 % box.rookies
        chance = branch(seed, deal)
        home.luck.counter, away.luck.counter = branch(chance, 1), branch(chance, 2)
        _play(box, lores[0], home, away, branch(chance, 0), gift, game % 2, tallies[deal % GROUPS])


@compiled
def _play(
    box: Box, lore: Lore, home: Mind, away: Mind, deal: Seed, gift: int, taker: int, tally: Tally
) -> None:
    state, luck = blank(STATE), blank(LUCK)
    table, last_lead = state.table, 0
    luck.counter = deal
    set_out(state, box)
    supply_one(state, box, luck)
    if gift != NOBODY:
        _stack(state, box, gift, taker)
    supply(state, box, luck)
    while table.stage != Stage.OVER:
        side = mover(table)
        if table.stage == Stage.DRAFT and side == taker and state.seats[side].offer[0] == gift:
            move = move_of(Action.PICK, 0, gift)
        else:
            move = decide(home if side == HOME else away, state, box, lore, side)
        _count_move(state, box, side, move, tally)
        slot, baskets, lead = int(table.ball), int(table.baskets), _lead(table)
        play(state, box, side, move)
        supply(state, box, luck)
        if table.baskets > baskets:
            last_lead = lead if lead != 0 else last_lead
            tally.baskets[slot] += 1
            tally.points += abs(_lead(table) - lead)
            tally.lead_changes += 1 if _lead(table) * last_lead < 0 else 0
    _count_game(table, box, gift, taker, tally)


@inlined
def _stack(state: State, box: Box, card: int, side: int) -> None:
    """Move a card of the shuffled pile to where it is the first that this side is dealt."""
    pile, place = state.pile, state.table.top - 1 - side * (OFFER if box.draft else PICKS)
    for index in range(state.table.floor, state.table.top):
        if pile[index] == card:
            pile[index], pile[place] = pile[place], pile[index]
            break


@inlined
def _lead(table: Table) -> int:
    return int(table.teams[HOME].points) - int(table.teams[AWAY].points)


@inlined
def _count_move(state: State, box: Box, side: int, move: int, tally: Tally) -> None:
    table, action = state.table, action_of(move)
    tally.moves += 1
    tally.actions[action] += 1
    if action == Action.PICK:
        tally.picked[card_of(move)] += 1
        for index in range(OFFER):
            tally.offered[state.seats[side].offer[index]] += 1
    elif table.stage == Stage.DEFEND:
        tally.shots[table.ball] += 1
        if action == Action.ALLOW and table.teams[side].tactics >= defending_cost(box):
            tally.declined += 1


@inlined
def _count_game(table: Table, box: Box, gift: int, taker: int, tally: Tally) -> None:
    halves = 1 if table.result == DRAW else 2 if table.result == HOME else 0
    home, away, lead = table.teams[HOME].coach, table.teams[AWAY].coach, _lead(table)
    tally.games += 1
    tally.halves += halves
    tally.draws += halves % 2
    tally.unfinished += 1 if table.baskets < box.baskets else 0
    tally.reshuffles += table.reshuffles
    tally.margin += abs(lead)
    tally.lengths[table.possessions] += 1
    tally.leads[WIDEST + max(-WIDEST, min(WIDEST, lead))] += 1
    tally.meetings[home, away] += 1
    tally.meeting_halves[home, away] += halves
    if gift != NOBODY:
        tally.given[gift] += 1
        tally.given_halves[gift] += halves if taker == HOME else 2 - halves
