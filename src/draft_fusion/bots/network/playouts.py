"""Corrects a line's worth by playing a few more possessions, with the network in both seats.

Each possession adds what counting it out gives, less what the network had made of it beforehand.
So the luck of the flips stays out, and a few playouts are enough.
"""

from typing import Annotated

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.network.beliefs import believe, card_at
from draft_fusion.bots.network.choice import choose
from draft_fusion.bots.network.layers import Network
from draft_fusion.bots.network.planner import Planner, is_settled, rate, set_effort
from draft_fusion.bots.network.possession import ENDINGS, answered, ball_value, rate_endings
from draft_fusion.bots.network.preparing import LINES, Line, follow, search_lines
from draft_fusion.engine.legal import mover
from draft_fusion.engine.moves import Action, action_of, move_of
from draft_fusion.engine.numbers import NOBODY
from draft_fusion.engine.rng import Rng, Seed, supply
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import blank, layout, overwrite
from draft_fusion.engine.sight import SIGHT, Sight, fill_sight
from draft_fusion.engine.state import STATE, Config, Stage, State
from draft_fusion.engine.steps import play

# After the one in hand.
_POSSESSIONS = 2


class Seat:
    """A side in a game that is being played out. It plans from its own sight."""

    planner: Planner
    sight: Sight
    state: State


class Playout:
    seats: Annotated[list[Seat], Seat, 2]
    world: State
    rng: Rng


PLAYOUT = layout(Playout)


@compiled
def look(seat: Seat, state: State, config: Config, side: int) -> None:
    overwrite(seat.sight, blank(SIGHT))
    fill_sight(state, config, side, seat.sight)
    believe(seat.sight, config, seat.planner.beliefs, seat.state)


@compiled
def play_out_line(
    playout: Playout,
    network: Network,
    config: Config,
    stats: DeckStats,
    world: State,
    line: Line,
    seed: Seed,
) -> float:
    """The line's worth to the mover in this world. A line before the ball ends with its flip."""
    side, public = int(mover(world.public)), playout.world.public
    own, after, worth = playout.seats[side], blank(STATE), float(line.value)
    overwrite(playout.world, world)
    playout.rng.counter = seed
    for each in range(2):
        set_effort(playout.seats[each].planner.effort, 0)
    _play_line(playout, config, side, line)
    while public.stage == Stage.ATTACK or public.stage == Stage.DEFEND:
        _play_best(playout, network, config, stats)
    for _ in range(_POSSESSIONS):
        if is_settled(public, config):
            break
        look(own, playout.world, config, side)
        worth -= rate(own.planner, network, config, stats, own.state, False)
        while public.stage == Stage.LINEUP:
            _play_best(playout, network, config, stats)
        attacker, lines = int(public.turn), blank(LINES)
        seat = playout.seats[attacker]
        look(seat, playout.world, config, attacker)
        search_lines(seat.planner, network, config, stats, seat.state, lines)
        follow(lines.lines[0], seat.state, config, seat.planner.beliefs, after)
        expected = ball_value(seat.planner, network, config, stats, after)
        if attacker == side:
            worth += expected
            _play_line(playout, config, side, lines.lines[0])
            while public.stage == Stage.ATTACK or public.stage == Stage.DEFEND:
                _play_best(playout, network, config, stats)
        else:
            worth += _defend(playout, network, config, stats, lines.lines[0], expected)
    return worth


@inlined
def _defend(
    playout: Playout, network: Network, config: Config, stats: DeckStats, line: Line, rivals: float
) -> float:
    """Play the rival's possession, of which it expects so much. Returns the defender's worth.

    The attacker's luck is the defender's with the other sign, unless the defender knew the card.
    """
    public, endings = playout.world.public, blank(ENDINGS)
    attacker, luck = int(public.turn), 0.0
    seat, own = playout.seats[attacker], playout.seats[1 - attacker]
    knew_ball = card_at(own.state, own.planner.beliefs, 0) != NOBODY
    knew_shot = card_at(own.state, own.planner.beliefs, 1) != NOBODY
    _play_line(playout, config, attacker, line)
    move, with_ball = _play_best(playout, network, config, stats)
    if public.stage == Stage.ATTACK:
        move, _ = _play_best(playout, network, config, stats)
    if not knew_ball:
        luck += rivals - with_ball
    if not knew_shot and action_of(move) == Action.SHOOT:
        look(seat, playout.world, config, attacker)
        rate_endings(seat.planner, network, config, stats, seat.state, endings)
        luck += with_ball
        luck -= answered(seat.state, config, seat.planner.beliefs, endings, int(public.attack))
    return _play_best(playout, network, config, stats)[1] - luck


@compiled
def _play_best(
    playout: Playout, network: Network, config: Config, stats: DeckStats
) -> tuple[int, float]:
    """Returns the move, and its worth to the mover."""
    side = int(mover(playout.world.public))
    seat = playout.seats[side]
    look(seat, playout.world, config, side)
    move, worth = choose(seat.planner, network, config, stats, seat.sight, seat.state, playout.rng)
    _make(playout, config, side, move)
    return move, worth


@compiled
def _play_line(playout: Playout, config: Config, side: int, line: Line) -> None:
    prepares = playout.world.public.stage == Stage.PREPARE
    for step in range(line.length):
        _make(playout, config, side, int(line.moves[step]))
    if prepares and playout.world.public.stage == Stage.PREPARE:
        _make(playout, config, side, move_of(Action.BALL, 0, 0))


@compiled
def _make(playout: Playout, config: Config, side: int, move: int) -> None:
    play(playout.world, config, side, move)
    supply(playout.world, config, playout.rng)
