"""How `legend` expects a game to be played out: each option priced in points, with no search.

It sees only the table and the mover's seat, so that a playout cannot use the world's secrets.
"""

from draft_fusion.bots.deck_stats import EDGE, HORIZON, MARGIN, Lore, scoring, stopping
from draft_fusion.bots.rookie import random_move
from draft_fusion.engine.court import (
    facing,
    icons_at,
    is_wing,
    leaving_cost,
    stop_reward,
)
from draft_fusion.engine.legal import Refusal, why_no_refill
from draft_fusion.engine.moves import LINEUPS, ORDERS, Action, move_of
from draft_fusion.engine.rng import Luck, below
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import (
    CENTRE,
    FULL_TACTICS,
    OFFER,
    PICKS,
    SLOTS,
    Box,
    Icons,
    Seat,
    Stage,
    Table,
)

_CARDS_A_POSSESSION = 5


@compiled
def playbook_move(table: Table, seat: Seat, box: Box, lore: Lore, side: int, luck: Luck) -> int:
    if table.stage == Stage.DRAFT:
        return _pick(table, seat, box, lore, side)
    if table.stage == Stage.LINEUP:
        return _line_up(table, seat, box, lore, side, luck)
    if table.stage == Stage.COACH or box.simple:
        return random_move(table, seat, box, side, luck)
    if table.stage == Stage.PREPARE:
        return _prepare(table, seat, box, lore, side)
    if table.stage == Stage.ATTACK:
        return _attack(table, seat, box, lore, side)
    return _answer(table, box, lore, side)


@inlined
def standing(table: Table) -> int:
    """The attacker's lead, as an index into the lore's tables."""
    lead = int(table.teams[table.turn].points) - int(table.teams[1 - table.turn].points)
    return MARGIN + max(-MARGIN, min(MARGIN, lead))


@inlined
def _possessions_left(table: Table, box: Box) -> int:
    return min(HORIZON, (int(box.baskets) - int(table.baskets)) * 3 // 2)


@inlined
def _horizon(table: Table, box: Box) -> int:
    """The possessions that tactic points must last: the first reshuffle restores them."""
    left = _possessions_left(table, box)
    return min(left, int(table.top) // _CARDS_A_POSSESSION) if table.reshuffles == 0 else left


@inlined
def _card_use(table: Table, box: Box) -> float:
    """How much of a hand card's worth there is still time to get."""
    return min(1.0, _possessions_left(table, box) / 6)


@inlined
def _stake(table: Table, box: Box, lore: Lore, slot: int) -> float:
    """What the attacker gains if a shot from this slot scores rather than is stopped."""
    basket: float = lore.stake[box.baskets - table.baskets, standing(table), int(is_wing(slot))]
    return basket + lore.reward * stop_reward(box, slot) * _card_use(table, box)


@inlined
def _answer(table: Table, box: Box, lore: Lore, side: int) -> int:
    team = table.teams[side]
    if team.tactics > 0:
        worth = lore.tactics[_horizon(table, box)]
        chance = stopping(lore, table.attack, team.icons[facing(table.ball)].defence)
        price = worth[team.tactics] - worth[team.tactics - 1]
        if chance * _stake(table, box, lore, table.ball) > price:
            return move_of(Action.DEFEND, 0, 0)
    return move_of(Action.ALLOW, 0, 0)


@inlined
def _attack(table: Table, seat: Seat, box: Box, lore: Lore, side: int) -> int:
    """Weigh a shot and each dribble from each slot, and take the first step towards the best."""
    team, rivals = table.teams[side], table.teams[1 - side]
    worth, card_use = lore.tactics[_horizon(table, box)], _card_use(table, box)
    open_basket = rivals.tactics == 0
    best, best_value = 0, -1e9
    for slot in range(SLOTS):
        tactics = int(team.tactics)
        if slot != table.ball:
            tactics -= team.icons[table.ball].passing
            if table.passed or tactics < 0:
                continue
        icons, defence = team.icons[slot], rivals.icons[facing(slot)].defence
        stake = _stake(table, box, lore, slot)
        chance = 1.0 if open_basket else scoring(lore, icons.shot, defence)
        # The stake counts from a stop, whose reward differs by slot.
        stopped = -lore.reward * stop_reward(box, slot) * card_use
        move, value = move_of(Action.SHOOT, 0, 0), chance * stake + worth[tactics]
        if icons.dribble <= tactics and not open_basket:
            for held in range(team.hand_size):
                card = seat.hand[held]
                chance = 1 - stopping(lore, int(box.roll[card]) + int(icons.shot), defence)
                other = chance * stake + worth[tactics - icons.dribble] - lore.card[card] * card_use
                if other > value:
                    move, value = move_of(Action.DRIBBLE, 0, card), other
        if slot != table.ball:
            move, value = move_of(Action.PASS, slot, 0), value - 0.001
        if value + stopped > best_value:
            best, best_value = move, value + stopped
    return best


@inlined
def _duel(table: Table, lore: Lore, side: int, slot: int, icons: Icons) -> float:
    """What a player at a slot brings in a possession, against the one facing."""
    rivals = table.teams[1 - side]
    rival, star = rivals.icons[facing(slot)], rivals.icons[rivals.star]
    wing = int(is_wing(slot))
    edge = lore.threat[wing, EDGE + int(icons.shot) - int(rival.defence)]
    edge -= lore.weakness[wing, EDGE + int(rival.shot) - int(icons.defence)]
    edge -= lore.star_fear * lore.weakness[wing, EDGE + int(star.shot) - int(icons.defence)]
    edge -= lore.dear_pass * icons.passing
    return float(edge)


@inlined
def _prepare(table: Table, seat: Seat, box: Box, lore: Lore, side: int) -> int:
    team = table.teams[side]
    worth, card_use = lore.tactics[_horizon(table, box)], _card_use(table, box)
    soon, tactics = _horizon(table, box), int(team.tactics)
    # The reshuffle's rearranging undoes some of what a change brings.
    left = soon + lore.past_reshuffle * (_possessions_left(table, box) - soon)
    best, best_gain = move_of(Action.BALL, 0, 0), 0.0
    if why_no_refill(table, team, box) == Refusal.NONE:
        for held in range(team.hand_size):
            card = seat.hand[held]
            gain = worth[min(FULL_TACTICS, tactics + box.ball[card])] - worth[tactics]
            gain -= lore.card[card] * card_use
            # A refill can wait until the points are needed, and may then not be.
            if gain > best_gain and tactics < lore.refill_below:
                best, best_gain = move_of(Action.REFILL, 0, card), gain
    star, star_cost = team.star, leaving_cost(team, team.star)
    for slot in range(SLOTS):
        if slot == star:
            continue
        now, cost = _duel(table, lore, side, slot, team.icons[slot]), leaving_cost(team, slot)
        for held in range(team.hand_size if cost <= tactics else 0):
            card = seat.hand[held]
            then = _duel(table, lore, side, slot, icons_at(box, team.coach, card, slot))
            gain = (then - now) * min(left, lore.sub_lasts) + worth[tactics - cost] - worth[tactics]
            gain += (lore.card[team.court[slot]] - lore.card[card]) * card_use
            if gain > best_gain:
                best, best_gain = move_of(Action.SUB, slot, card), gain
        if star_cost <= tactics:
            now += _duel(table, lore, side, star, team.icons[star])
            then = _duel(table, lore, side, slot, icons_at(box, team.coach, team.court[star], slot))
            then += _duel(
                table, lore, side, star, icons_at(box, team.coach, team.court[slot], star)
            )
            gain = (then - now) * min(left, lore.swap_lasts)
            gain += worth[tactics - star_cost] - worth[tactics]
            if gain > best_gain:
                best, best_gain = move_of(Action.SWAP, slot, 0), gain
    return best


@inlined
def _pick(table: Table, seat: Seat, box: Box, lore: Lore, side: int) -> int:
    best, best_value = 0, -1e9
    for index in range(OFFER):
        icons = icons_at(box, table.teams[side].coach, seat.offer[index], CENTRE)
        value = icons.shot + lore.pick_defence * icons.defence
        if not box.simple:
            value -= lore.pick_dribble * icons.dribble + lore.pick_pass * icons.passing
        if value > best_value:
            best, best_value = int(seat.offer[index]), value
    return move_of(Action.PICK, 0, best)


@inlined
def _wing_value(box: Box, lore: Lore, coach: int, card: int) -> float:
    icons = icons_at(box, coach, card, 0)
    return icons.shot + lore.wing_defence * icons.defence


@inlined
def _line_up(table: Table, seat: Seat, box: Box, lore: Lore, side: int, luck: Luck) -> int:
    """The best on the wings, left and right by chance."""
    team = table.teams[side]
    a, b = seat.rookies[0], seat.rookies[1]
    c, d = seat.rookies[2], seat.rookies[3]
    values = (
        _wing_value(box, lore, team.coach, a) + below(luck, 1000) / 1000,
        _wing_value(box, lore, team.coach, b) + below(luck, 1000) / 1000,
        _wing_value(box, lore, team.coach, c) + below(luck, 1000) / 1000,
        _wing_value(box, lore, team.coach, d) + below(luck, 1000) / 1000,
    )
    best, best_value, ties = 0, -1e9, 0
    for order in range(LINEUPS):
        value = 0.0 if team.star == 0 else values[ORDERS[order, 0]]
        value += 0.0 if team.star == SLOTS - 1 else values[ORDERS[order, PICKS - 1]]
        if value > best_value:
            best, best_value, ties = order, value, 1
        elif value == best_value:
            ties += 1
            best = order if below(luck, ties) == 0 else best
    return move_of(Action.LINEUP, best, 0)
