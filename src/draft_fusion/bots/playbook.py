"""How `veteran` expects a game to be played out: each option priced in points, with no search.

It sees only what the mover knows, so that a playout cannot use the world's secrets.
"""

from typing import Annotated

import numpy as np

from draft_fusion.bots.deck_stats import EDGE, HORIZON, MARGIN, DeckStats, scoring, stopping
from draft_fusion.bots.prospects import prospect
from draft_fusion.bots.rookie import random_move
from draft_fusion.engine import bonuses, court
from draft_fusion.engine.bonuses import Values
from draft_fusion.engine.legal import Refusal, why_no_refill
from draft_fusion.engine.moves import LINEUPS, ORDERS, Action, move_of
from draft_fusion.engine.numbers import CENTRE, LEFT_WING, NOBODY, OFFER, PICKS, SLOTS
from draft_fusion.engine.rng import Rng, below
from draft_fusion.engine.runtime.compiler import compiled, inlined, rare
from draft_fusion.engine.runtime.layout import blank, layout, overwrite
from draft_fusion.engine.setup import slot_around
from draft_fusion.engine.state import PUBLIC_STATE, Config, Icons, PrivateState, PublicState, Stage

_CARDS_A_POSSESSION = 5


@compiled
def playbook_move(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int, rng: Rng
) -> int:
    if public.stage == Stage.DRAFT:
        return _pick(public, seat, config, stats, side)
    if public.stage == Stage.LINEUP:
        return _line_up(public, seat, config, stats, side, rng)
    if public.stage == Stage.COACH or config.simple:
        return random_move(public, seat, config, side, rng)
    if public.stage == Stage.DEFEND:
        return _answer(public, config, stats, side)
    if not config.plain_bonuses:
        return _under_conditions(public, seat, config, stats, side)
    if public.stage == Stage.PREPARE:
        return _prepare(public, seat, config, stats, side, True)
    return _attack(public, public, seat, config, stats, side)


@rare
def _under_conditions(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int
) -> int:
    """A second copy of the hot loops, so that a deck with plain bonuses pays nothing in them."""
    if public.stage == Stage.PREPARE:
        return _prepare(public, seat, config, stats, side, False)
    passed = blank(PUBLIC_STATE)
    overwrite(passed, public)
    bonuses.note_pass(passed, config)
    return _attack(public, passed, seat, config, stats, side)


@inlined
def lead_index(public: PublicState) -> int:
    """The attacker's lead, as an index into the tables of DeckStats."""
    lead = int(public.teams[public.turn].points) - int(public.teams[1 - public.turn].points)
    return MARGIN + max(-MARGIN, min(MARGIN, lead))


@inlined
def _possessions_left(public: PublicState, config: Config) -> int:
    return min(HORIZON, (int(config.baskets) - int(public.baskets)) * 3 // 2)


@inlined
def _horizon(public: PublicState, config: Config) -> int:
    """The possessions that tactic points must last: half-time restores them."""
    left = _possessions_left(public, config)
    to_reshuffle = int(public.top) // _CARDS_A_POSSESSION
    return min(left, to_reshuffle) if court.before_half_time(public, config) else left


@inlined
def _card_use(public: PublicState, config: Config) -> float:
    """How much of a hand card's worth there is still time to get."""
    return min(1.0, _possessions_left(public, config) / 6)


@inlined
def _stake(public: PublicState, config: Config, stats: DeckStats, slot: int) -> float:
    """What the attacker gains if a shot from this slot scores rather than is stopped."""
    left = config.baskets - public.baskets
    basket: float = stats.stake[left, lead_index(public), int(court.is_wing(slot))]
    return basket + stats.reward * court.stop_reward(config, slot) * _card_use(public, config)


@inlined
def _answer(public: PublicState, config: Config, stats: DeckStats, side: int) -> int:
    team = public.teams[side]
    if court.can_defend(config, team.tactics):
        worth = stats.tactics[_horizon(public, config)]
        chance = stopping(stats, public.attack, court.defence_against(public, public.ball))
        price = worth[team.tactics] - worth[team.tactics - court.defending_cost(config)]
        if (
            chance * _stake(public, config, stats, public.ball) > price
            or court.defending_cost(config) == 0
        ):
            return move_of(Action.DEFEND, 0, 0)
    return move_of(Action.ALLOW, 0, 0)


@inlined
def _attack(
    public: PublicState,
    passed: PublicState,
    seat: PrivateState,
    config: Config,
    stats: DeckStats,
    side: int,
) -> int:
    """Weigh a shot and each dribble from each slot, and take the first step towards the best.

    `passed` has the values as a pass would leave them.
    """
    team, rivals = public.teams[side], public.teams[1 - side]
    worth, card_use = stats.tactics[_horizon(public, config)], _card_use(public, config)
    open_basket = not court.can_defend(config, rivals.tactics)
    best, best_value = 0, -1e9
    for slot in range(SLOTS):
        tactics = int(team.tactics)
        if slot != public.ball:
            tactics -= team.icons[public.ball].passing
            if public.passed or tactics < 0:
                continue
        then = public if slot == public.ball else passed
        icons, defence = then.teams[side].icons[slot], court.defence_against(then, slot)
        stake = _stake(public, config, stats, slot)
        chance = 1.0 if open_basket else scoring(stats, icons.shot, defence)
        # The stake counts from a stop, whose reward differs by slot.
        stopped = -stats.reward * court.stop_reward(config, slot) * card_use
        move, value = move_of(Action.SHOOT, 0, 0), chance * stake + worth[tactics]
        if icons.dribble <= tactics and not open_basket:
            for held in range(team.hand_size):
                card = seat.hand[held]
                chance = 1 - stopping(stats, int(config.roll[card]) + int(icons.shot), defence)
                other = chance * stake + worth[tactics - icons.dribble]
                other -= stats.card[card] * card_use
                if other > value:
                    move, value = move_of(Action.DRIBBLE, 0, card), other
        if slot != public.ball:
            move, value = move_of(Action.PASS, slot, 0), value - 0.001
        if value + stopped > best_value:
            best, best_value = move, value + stopped
    return best


@inlined
def _duel(
    public: PublicState, stats: DeckStats, side: int, slot: int, icons: Icons | Values
) -> float:
    """What a player at a slot brings in a possession, against the one opposite."""
    rivals = public.teams[1 - side]
    rival, star = rivals.icons[court.facing(slot)], rivals.icons[rivals.star]
    wing = int(court.is_wing(slot))
    edge = stats.threat[wing, EDGE + int(icons.shot) - int(rival.defence)]
    edge -= stats.weakness[wing, EDGE + int(rival.shot) - int(icons.defence)]
    edge -= stats.star_fear * stats.weakness[wing, EDGE + int(star.shot) - int(icons.defence)]
    edge -= stats.pass_cost * icons.passing
    return float(edge)


@rare
def _team_gain(
    public: PublicState, config: Config, stats: DeckStats, side: int, slot: int, card: int
) -> float:
    """What a substitution brings in a possession, where it changes more players than one."""
    after, gain = blank(PUBLIC_STATE), 0.0
    overwrite(after, public)
    bonuses.note_sub(after, config, side, slot, card)
    for each in range(SLOTS):
        gain += _duel(after, stats, side, each, after.teams[side].icons[each])
        gain -= _duel(public, stats, side, each, public.teams[side].icons[each])
    return gain


@inlined
def _icons_at(
    public: PublicState, config: Config, side: int, card: int, slot: int, plain: bool
) -> Values:
    if plain:
        return bonuses.plain_icons_at(public, config, side, card, slot)
    return bonuses.icons_at(public, config, side, card, slot)


@inlined
def _prepare(
    public: PublicState,
    seat: PrivateState,
    config: Config,
    stats: DeckStats,
    side: int,
    plain: bool,
) -> int:
    team = public.teams[side]
    worth, card_use = stats.tactics[_horizon(public, config)], _card_use(public, config)
    soon, tactics = _horizon(public, config), int(team.tactics)
    # The reshuffle's rearranging undoes some of what a change brings.
    left = soon + stats.past_reshuffle * (_possessions_left(public, config) - soon)
    best, best_gain = move_of(Action.BALL, 0, 0), 0.0
    if why_no_refill(public, team, config) == Refusal.NONE:
        for held in range(team.hand_size):
            card = seat.hand[held]
            gain = worth[tactics + court.refill_gain(config, tactics, card)] - worth[tactics]
            gain -= stats.card[card] * card_use
            # A refill can wait until the points are needed, and may then not be.
            if gain > best_gain and tactics < stats.refill_below:
                best, best_gain = move_of(Action.REFILL, 0, card), gain
    star, star_cost = team.star, court.leaving_cost(team, team.star)
    for slot in range(SLOTS):
        if slot == star:
            continue
        now, cost = (
            _duel(public, stats, side, slot, team.icons[slot]),
            court.leaving_cost(team, slot),
        )
        for held in range(team.hand_size if cost <= tactics else 0):
            card = seat.hand[held]
            then = _duel(
                public, stats, side, slot, _icons_at(public, config, side, card, slot, plain)
            )
            if not plain and bonuses.sub_switches(public, config, side, slot, card):
                then = now + _team_gain(public, config, stats, side, slot, card)
            gain = (then - now) * min(left, stats.sub_lasts) + worth[tactics - cost]
            gain -= worth[tactics]
            gain += (stats.card[team.court[slot]] - stats.card[card]) * card_use
            if gain > best_gain:
                best, best_gain = move_of(Action.SUB, slot, card), gain
        if star_cost <= tactics:
            now += _duel(public, stats, side, star, team.icons[star])
            star_there = _icons_at(public, config, side, team.court[star], slot, plain)
            mate_here = _icons_at(public, config, side, team.court[slot], star, plain)
            then = _duel(public, stats, side, slot, star_there)
            then += _duel(public, stats, side, star, mate_here)
            gain = (then - now) * min(left, stats.swap_lasts)
            gain += worth[tactics - star_cost] - worth[tactics]
            if gain > best_gain:
                best, best_gain = move_of(Action.SWAP, slot, 0), gain
    return best


@inlined
def _pick(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int
) -> int:
    best, best_value = 0, -1e9
    for index in range(OFFER):
        icons = bonuses.icons_at(public, config, side, seat.offer[index], CENTRE)
        value = icons.shot + stats.pick_defence * icons.defence
        if not config.simple:
            value -= stats.pick_dribble * icons.dribble + stats.pick_pass * icons.passing
        if not config.plain_bonuses:
            value += prospect(public, seat, config, stats, side, seat.offer[index], CENTRE)
        if value > best_value:
            best, best_value = int(seat.offer[index]), value
    return move_of(Action.PICK, 0, best)


class _WingValues:
    rookies: Annotated[list[float], np.float64, PICKS]


_WING_VALUES = layout(_WingValues)


@inlined
def _line_up(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int, rng: Rng
) -> int:
    """The best on the wings, left and right by chance."""
    star, values = public.teams[side].star, blank(_WING_VALUES).rookies
    for rank in range(PICKS):
        icons = bonuses.icons_at(public, config, side, seat.rookies[rank], LEFT_WING)
        values[rank] = icons.shot + stats.wing_defence * icons.defence + below(rng, 1000) / 1000
        if not config.plain_bonuses and public.teams[side].court[0] == NOBODY:
            card = seat.rookies[rank]
            values[rank] += prospect(public, seat, config, stats, side, card, LEFT_WING)
    best, best_value, ties = 0, -1e9, 0
    for order in range(LINEUPS):
        value = 0.0
        for index in range(PICKS):
            value += (
                values[ORDERS[order, index]] if court.is_wing(slot_around(star, index)) else 0.0
            )
        if value > best_value:
            best, best_value, ties = order, value, 1
        elif value == best_value:
            ties += 1
            best = order if below(rng, ties) == 0 else best
    return move_of(Action.LINEUP, best, 0)
