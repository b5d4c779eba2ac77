"""A possession, from the first refill to the last card handed out. Moves arrive checked."""

from draft_fusion.engine import bonuses, court
from draft_fusion.engine.ending import end_possession
from draft_fusion.engine.log import LogKind, log
from draft_fusion.engine.numbers import BENCHED, HAND_LIMIT, NOBODY
from draft_fusion.engine.piles import discard, draw, flip, give, reshuffle_if_empty, take_from_hand
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.state import Chance, Config, Stage, State


@inlined
def refill(state: State, config: Config, side: int, card: int) -> None:
    team = state.public.teams[side]
    gained = court.refill_gain(config, team.tactics, card)
    take_from_hand(state, side, card)
    discard(state.public, card)
    team.tactics += gained
    state.public.refilled = True
    log(state, LogKind.REFILLED, side, card, gained, team.tactics)


@inlined
def substitute(state: State, config: Config, side: int, slot: int, incoming: int) -> None:
    team = state.public.teams[side]
    outgoing, cost = team.court[slot], court.leaving_cost(team, slot)
    team.tactics -= cost
    take_from_hand(state, side, incoming)
    bonuses.note_sub(state.public, config, side, slot, incoming)
    give(state, side, outgoing)
    state.public.hidden_since[outgoing] = BENCHED
    log(state, LogKind.SUBSTITUTED, side, slot, incoming, outgoing, cost)


@inlined
def swap(state: State, config: Config, side: int, slot: int) -> None:
    team = state.public.teams[side]
    origin, cost = team.star, court.leaving_cost(team, team.star)
    star, teammate = team.court[origin], team.court[slot]
    team.tactics -= cost
    bonuses.stand(state.public, config, side, origin, teammate)
    bonuses.stand(state.public, config, side, slot, star)
    team.star = slot
    log(state, LogKind.SWAPPED, side, origin, slot, star, teammate, cost)


@inlined
def flip_for_ball(state: State, config: Config, side: int) -> None:
    public = state.public
    card = flip(state)
    public.ball = config.ball[card] - 1
    public.stage = Stage.ATTACK
    log(state, LogKind.BALL, side, card, public.ball, public.teams[side].court[public.ball])
    reshuffle_if_empty(state, config)


@inlined
def pass_to(state: State, config: Config, side: int, slot: int) -> None:
    public, team = state.public, state.public.teams[side]
    origin = public.ball
    cost = team.icons[origin].passing
    team.tactics -= cost
    public.ball = slot
    bonuses.note_pass(public, config)
    log(state, LogKind.PASSED, side, origin, slot, team.court[origin], team.court[slot], cost)


@inlined
def shoot(state: State, config: Config, side: int) -> None:
    _attack(state, config, side, LogKind.SHOT, flip(state), 0)
    reshuffle_if_empty(state, config)


@inlined
def dribble(state: State, config: Config, side: int, card: int) -> None:
    team = state.public.teams[side]
    cost = team.icons[state.public.ball].dribble
    team.tactics -= cost
    take_from_hand(state, side, card)
    discard(state.public, card)
    _attack(state, config, side, LogKind.DRIBBLED, card, cost)


@inlined
def _attack(state: State, config: Config, side: int, how: int, card: int, cost: int) -> None:
    public, team = state.public, state.public.teams[side]
    slot, share = public.ball, 0
    if not config.plain_bonuses:
        share = bonuses.opponents_share(public, config, side, team.court[slot], slot).shot
    public.attack, public.attack_card = config.roll[card] + team.icons[slot].shot, card
    public.stage = Stage.DEFEND
    log(state, how, side, slot, card, team.court[slot], public.attack, cost, share)


@inlined
def defend(state: State, config: Config, side: int) -> None:
    public, team = state.public, state.public.teams[side]
    slot, cost = court.facing(public.ball), court.defending_cost(config)
    team.tactics -= cost
    card = flip(state)
    defence = config.roll[card] + court.defence_against(public, public.ball)
    share = 0
    if not config.plain_bonuses:
        share = bonuses.opponents_share(public, config, side, team.court[slot], slot).defence
    log(state, LogKind.DEFENDED, side, slot, card, team.court[slot], defence, cost, share)
    reshuffle_if_empty(state, config)
    if court.stops(defence, public.attack):
        log(state, LogKind.STOPPED, side, slot, team.court[slot], public.attack, defence)
        public.owed = min(court.stop_reward(config, public.ball), HAND_LIMIT - team.hand_size)
        public.owed_as_points = False
    else:
        _score(state, config, defence)
    hand_out(state, config)


@inlined
def allow(state: State, config: Config, side: int) -> None:
    log(
        state,
        LogKind.ALLOWED,
        side,
        court.defending_cost(config) > state.public.teams[side].tactics,
    )
    _score(state, config, NOBODY)
    hand_out(state, config)


@inlined
def _score(state: State, config: Config, defence: int) -> None:
    public = state.public
    team, slot = public.teams[public.turn], public.ball
    points = court.basket_points(config, slot)
    team.points += points
    public.baskets += 1
    public.owed, public.owed_as_points = points, True
    log(state, LogKind.SCORED, public.turn, slot, team.court[slot], points, public.attack, defence)


@compiled
def hand_out(state: State, config: Config) -> None:
    """Take the cards that the shot earned. A reshuffle pauses this until the pile is shuffled."""
    public = state.public
    public.stage = Stage.HANDING_OUT
    if public.awaiting == Chance.NOTHING and public.owed > 0:
        count = min(public.owed, public.top)
        public.owed -= count
        if public.owed_as_points:
            public.top -= count
        else:
            draw(state, 1 - public.turn, count)
        reshuffle_if_empty(state, config)
    if public.awaiting == Chance.NOTHING:
        end_possession(state, config)
