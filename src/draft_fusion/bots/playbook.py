"""How `legend` expects a game to be played out: each option priced in points, with no search.

It sees only the table and the mover's seat, so that a playout cannot use the world's secrets.
"""

from draft_fusion.bots.deck_stats import EDGE, HORIZON, MARGIN, DeckStats, scoring, stopping
from draft_fusion.bots.rookie import random_move
from draft_fusion.engine.court import facing, icons_at, is_wing, leaving_cost, stop_reward
from draft_fusion.engine.legal import Refusal, why_no_refill
from draft_fusion.engine.moves import LINEUPS, ORDERS, Action, move_of
from draft_fusion.engine.rng import Rng, below
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import (
    CENTRE,
    FULL_TACTICS,
    OFFER,
    PICKS,
    SLOTS,
    Config,
    Icons,
    PrivateState,
    PublicState,
    Stage,
)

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
    if public.stage == Stage.PREPARE:
        return _prepare(public, seat, config, stats, side)
    if public.stage == Stage.ATTACK:
        return _attack(public, seat, config, stats, side)
    return _answer(public, config, stats, side)


@inlined
def lead_index(public: PublicState) -> int:
    """The attacker's lead, as an index into the lore's tables."""
    lead = int(public.teams[public.turn].points) - int(public.teams[1 - public.turn].points)
    return MARGIN + max(-MARGIN, min(MARGIN, lead))


@inlined
def _possessions_left(public: PublicState, config: Config) -> int:
    return min(HORIZON, (int(config.baskets) - int(public.baskets)) * 3 // 2)


@inlined
def _horizon(public: PublicState, config: Config) -> int:
    """The possessions that tactic points must last: the first reshuffle restores them."""
    left = _possessions_left(public, config)
    return min(left, int(public.top) // _CARDS_A_POSSESSION) if public.reshuffles == 0 else left


@inlined
def _card_use(public: PublicState, config: Config) -> float:
    """How much of a hand card's worth there is still time to get."""
    return min(1.0, _possessions_left(public, config) / 6)


@inlined
def _stake(public: PublicState, config: Config, stats: DeckStats, slot: int) -> float:
    """What the attacker gains if a shot from this slot scores rather than is stopped."""
    basket: float = stats.stake[
        config.baskets - public.baskets, lead_index(public), int(is_wing(slot))
    ]
    return basket + stats.reward * stop_reward(config, slot) * _card_use(public, config)


@inlined
def _answer(public: PublicState, config: Config, stats: DeckStats, side: int) -> int:
    team = public.teams[side]
    if team.tactics > 0:
        worth = stats.tactics[_horizon(public, config)]
        chance = stopping(stats, public.attack, team.icons[facing(public.ball)].defence)
        price = worth[team.tactics] - worth[team.tactics - 1]
        if chance * _stake(public, config, stats, public.ball) > price:
            return move_of(Action.DEFEND, 0, 0)
    return move_of(Action.ALLOW, 0, 0)


@inlined
def _attack(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int
) -> int:
    """Weigh a shot and each dribble from each slot, and take the first step towards the best."""
    team, rivals = public.teams[side], public.teams[1 - side]
    worth, card_use = stats.tactics[_horizon(public, config)], _card_use(public, config)
    open_basket = rivals.tactics == 0
    best, best_value = 0, -1e9
    for slot in range(SLOTS):
        tactics = int(team.tactics)
        if slot != public.ball:
            tactics -= team.icons[public.ball].passing
            if public.passed or tactics < 0:
                continue
        icons, defence = team.icons[slot], rivals.icons[facing(slot)].defence
        stake = _stake(public, config, stats, slot)
        chance = 1.0 if open_basket else scoring(stats, icons.shot, defence)
        # The stake counts from a stop, whose reward differs by slot.
        stopped = -stats.reward * stop_reward(config, slot) * card_use
        move, value = move_of(Action.SHOOT, 0, 0), chance * stake + worth[tactics]
        if icons.dribble <= tactics and not open_basket:
            for held in range(team.hand_size):
                card = seat.hand[held]
                chance = 1 - stopping(stats, int(config.roll[card]) + int(icons.shot), defence)
                other = (
                    chance * stake + worth[tactics - icons.dribble] - stats.card[card] * card_use
                )
                if other > value:
                    move, value = move_of(Action.DRIBBLE, 0, card), other
        if slot != public.ball:
            move, value = move_of(Action.PASS, slot, 0), value - 0.001
        if value + stopped > best_value:
            best, best_value = move, value + stopped
    return best


@inlined
def _duel(public: PublicState, stats: DeckStats, side: int, slot: int, icons: Icons) -> float:
    """What a player at a slot brings in a possession, against the one facing."""
    rivals = public.teams[1 - side]
    rival, star = rivals.icons[facing(slot)], rivals.icons[rivals.star]
    wing = int(is_wing(slot))
    edge = stats.threat[wing, EDGE + int(icons.shot) - int(rival.defence)]
    edge -= stats.weakness[wing, EDGE + int(rival.shot) - int(icons.defence)]
    edge -= stats.star_fear * stats.weakness[wing, EDGE + int(star.shot) - int(icons.defence)]
    edge -= stats.pass_cost * icons.passing
    return float(edge)


@inlined
def _prepare(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int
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
            gain = worth[min(FULL_TACTICS, tactics + config.ball[card])] - worth[tactics]
            gain -= stats.card[card] * card_use
            # A refill can wait until the points are needed, and may then not be.
            if gain > best_gain and tactics < stats.refill_below:
                best, best_gain = move_of(Action.REFILL, 0, card), gain
    star, star_cost = team.star, leaving_cost(team, team.star)
    for slot in range(SLOTS):
        if slot == star:
            continue
        now, cost = _duel(public, stats, side, slot, team.icons[slot]), leaving_cost(team, slot)
        for held in range(team.hand_size if cost <= tactics else 0):
            card = seat.hand[held]
            then = _duel(public, stats, side, slot, icons_at(config, team.coach, card, slot))
            gain = (
                (then - now) * min(left, stats.sub_lasts) + worth[tactics - cost] - worth[tactics]
            )
            gain += (stats.card[team.court[slot]] - stats.card[card]) * card_use
            if gain > best_gain:
                best, best_gain = move_of(Action.SUB, slot, card), gain
        if star_cost <= tactics:
            now += _duel(public, stats, side, star, team.icons[star])
            then = _duel(
                public, stats, side, slot, icons_at(config, team.coach, team.court[star], slot)
            )
            then += _duel(
                public, stats, side, star, icons_at(config, team.coach, team.court[slot], star)
            )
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
        icons = icons_at(config, public.teams[side].coach, seat.offer[index], CENTRE)
        value = icons.shot + stats.pick_defence * icons.defence
        if not config.simple:
            value -= stats.pick_dribble * icons.dribble + stats.pick_pass * icons.passing
        if value > best_value:
            best, best_value = int(seat.offer[index]), value
    return move_of(Action.PICK, 0, best)


@inlined
def _wing_value(config: Config, stats: DeckStats, coach: int, card: int) -> float:
    icons = icons_at(config, coach, card, 0)
    return icons.shot + stats.wing_defence * icons.defence


@inlined
def _line_up(
    public: PublicState, seat: PrivateState, config: Config, stats: DeckStats, side: int, rng: Rng
) -> int:
    """The best on the wings, left and right by chance."""
    team = public.teams[side]
    a, b = seat.rookies[0], seat.rookies[1]
    c, d = seat.rookies[2], seat.rookies[3]
    values = (
        _wing_value(config, stats, team.coach, a) + below(rng, 1000) / 1000,
        _wing_value(config, stats, team.coach, b) + below(rng, 1000) / 1000,
        _wing_value(config, stats, team.coach, c) + below(rng, 1000) / 1000,
        _wing_value(config, stats, team.coach, d) + below(rng, 1000) / 1000,
    )
    best, best_value, ties = 0, -1e9, 0
    for order in range(LINEUPS):
        value = 0.0 if team.star == 0 else values[ORDERS[order, 0]]
        value += 0.0 if team.star == SLOTS - 1 else values[ORDERS[order, PICKS - 1]]
        if value > best_value:
            best, best_value, ties = order, value, 1
        elif value == best_value:
            ties += 1
            best = order if below(rng, ties) == 0 else best
    return move_of(Action.LINEUP, best, 0)
