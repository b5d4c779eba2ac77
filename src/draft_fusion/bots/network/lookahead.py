"""The network's move for a seat, from its sight alone. With a budget it looks ahead.

The network is least sure where the order of the pile matters: among a seat's own rejects, and
around a reshuffle. So the best few lines are played out in sampled worlds.
"""

from typing import Annotated

import numpy as np

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.network.beliefs import Beliefs, advance, believe, card_at
from draft_fusion.bots.network.choice import choose
from draft_fusion.bots.network.layers import Network
from draft_fusion.bots.network.planner import PLANNER, Planner, set_effort
from draft_fusion.bots.network.playouts import PLAYOUT, play_out_line
from draft_fusion.bots.network.possession import (
    A_STEP,
    ATTACKS,
    ENDINGS,
    attack_value,
    defended,
    rate_endings,
)
from draft_fusion.bots.network.preparing import LINE, LINES, Line, Lines, offer, search_lines
from draft_fusion.engine.court import is_wing
from draft_fusion.engine.legal import list_moves
from draft_fusion.engine.moves import MOVES, Action, action_of, move_of
from draft_fusion.engine.numbers import NOBODY
from draft_fusion.engine.rng import Rng, next_seed
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import Array, blank, layout, overwrite
from draft_fusion.engine.sight import Sight, sample_whole_world
from draft_fusion.engine.state import STATE, Config, Stage, State

_RACED = 6
# A line further behind is not played out: with a known card within reach, and without one.
_DOUBT_KNOWN, _DOUBT = 0.12, 0.045
_REACH = 10
# Lines that are rated so alike are the same in all that matters, such as mirror images.
_ALIKE = 1e-4
_WORLDS_A_CHECK = 4
# The network's own rating counts as so many worlds.
_TRUST = 3
# A line drops out when it is unlikely, by so many standard errors, to be this much the better.
_SURE, _WORTH_HAVING = 1.5, 0.003
# In an even game, one world's difference that may not have come up yet.
_UNSEEN = 0.06


class _Race:
    dropped: Annotated[list[int], np.uint8, _RACED]
    latest: Annotated[list[float], np.float64, _RACED]
    sums: Annotated[list[float], np.float64, _RACED]
    # Of the differences between two lines.
    squares: Annotated[Array, np.float64, _RACED, _RACED]


_RACE = layout(_Race)


@compiled
def network_move(
    network: Network, sight: Sight, config: Config, stats: DeckStats, budget: int, rng: Rng
) -> int:
    """`budget` is a bot's playouts, as `set_effort` reads them."""
    moves = blank(MOVES)
    if list_moves(sight.public, sight.seat, config, sight.side, moves) == 1:
        return int(moves.codes[0])
    planner, state, line = blank(PLANNER), blank(STATE), blank(LINE)
    set_effort(planner.effort, budget)
    believe(sight, config, planner.beliefs, state)
    if not planner.effort.playouts or state.public.stage < Stage.PREPARE:
        return choose(planner, network, config, stats, sight, state, rng)[0]
    find_best_line(planner, network, config, stats, sight, state, rng, line)
    return int(line.moves[0]) if line.length else move_of(Action.BALL, 0, 0)


@compiled
def find_best_line(
    planner: Planner,
    network: Network,
    config: Config,
    stats: DeckStats,
    sight: Sight,
    state: State,
    rng: Rng,
    best: Line,
) -> None:
    """Within a possession. The line keeps the worth that the network gave it."""
    found, close = blank(LINES), blank(LINES)
    _find_lines(planner, network, config, stats, state, found)
    least = found.lines[0].value - _doubt(state, planner.beliefs)
    for index in range(found.count):
        value = found.lines[index].value
        if value > least and (index == 0 or value < found.lines[index - 1].value - _ALIKE):
            offer(close, found.lines[index], _RACED)
    playouts = int(planner.effort.playouts)
    overwrite(best, close.lines[_race(network, config, stats, sight, close, playouts, rng)])


@inlined
def _find_lines(
    planner: Planner, network: Network, config: Config, stats: DeckStats, state: State, lines: Lines
) -> None:
    if state.public.stage == Stage.PREPARE:
        search_lines(planner, network, config, stats, state, lines)
    elif state.public.stage == Stage.ATTACK:
        _find_attacks(planner, network, config, stats, state, lines)
    else:
        line, endings = blank(LINE), blank(ENDINGS)
        rate_endings(planner, network, config, stats, state, endings)
        line.length, line.moves[0], line.value = 1, move_of(Action.ALLOW, 0, 0), endings.allowed
        offer(lines, line, _RACED)
        line.moves[0] = move_of(Action.DEFEND, 0, 0)
        line.value = defended(state, config, planner.beliefs, endings, int(state.public.attack))
        line.value -= A_STEP
        offer(lines, line, _RACED)


@inlined
def _find_attacks(
    planner: Planner, network: Network, config: Config, stats: DeckStats, state: State, lines: Lines
) -> None:
    """The best shot and the two best dribbles, from a wing and from inside.

    Each of the four kinds takes another number of cards from the pile.
    """
    side, attacks, line, passed = (
        int(planner.beliefs.side),
        blank(ATTACKS),
        blank(LINE),
        blank(STATE),
    )
    firsts, seconds, seat = blank(MOVES), blank(MOVES), state.seats[planner.beliefs.side]
    count = list_moves(state.public, seat, config, side, firsts)
    for kind in range(4):
        best, dribbles = blank(LINES), kind % 2 == 1
        # The step before the first stands for making no pass.
        for step in range(-1, count):
            line.length = 1
            overwrite(passed, state)
            if step >= 0:
                line.length, line.moves[0] = 2, firsts.codes[step]
                if action_of(line.moves[0]) != Action.PASS:
                    continue
                advance(passed, config, planner.beliefs, side, int(line.moves[0]))
            if is_wing(passed.public.ball) != (kind > 1):
                continue
            for index in range(list_moves(passed.public, seat, config, side, seconds)):
                move = int(seconds.codes[index])
                if action_of(move) == (Action.DRIBBLE if dribbles else Action.SHOOT):
                    line.moves[line.length - 1] = move
                    line.value = attack_value(
                        planner, network, config, stats, passed, attacks, move
                    )
                    line.value -= (line.length + dribbles) * A_STEP
                    offer(best, line, 1 + dribbles)
        for index in range(best.count):
            offer(lines, best.lines[index], _RACED)


@inlined
def _race(
    network: Network,
    config: Config,
    stats: DeckStats,
    sight: Sight,
    lines: Lines,
    playouts: int,
    rng: Rng,
) -> int:
    """The index of the line that does best, when all meet the same worlds."""
    tally, playout, world = blank(_RACE), blank(PLAYOUT), blank(STATE)
    count, chance = int(lines.count), lines.lines[0].value
    running, leader, worlds, unseen = count, 0, _TRUST, _UNSEEN * 4 * chance * (1 - chance)
    for index in range(count):
        tally.sums[index] = _TRUST * lines.lines[index].value
    while running > 1 and playouts >= running * _WORLDS_A_CHECK:
        for _ in range(_WORLDS_A_CHECK):
            sample_whole_world(sight, config, rng, world)
            seed = next_seed(rng)
            for index in range(count):
                if not tally.dropped[index]:
                    line = lines.lines[index]
                    worth = play_out_line(playout, network, config, stats, world, line, seed)
                    _add(tally, index, worth)
        worlds, playouts = worlds + _WORLDS_A_CHECK, playouts - running * _WORLDS_A_CHECK
        for index in range(count):
            if not tally.dropped[index] and tally.sums[index] > tally.sums[leader]:
                leader = index
        for index in range(count):
            is_open = index != leader and not tally.dropped[index]
            if is_open and _is_beaten(tally, index, leader, worlds, unseen):
                tally.dropped[index] = 1
                running -= 1
    return leader


@inlined
def _doubt(state: State, beliefs: Beliefs) -> float:
    for depth in range(_REACH):
        if card_at(state, beliefs, depth) != NOBODY:
            return _DOUBT_KNOWN
    return _DOUBT


@inlined
def _add(tally: _Race, index: int, worth: float) -> None:
    tally.latest[index] = worth
    tally.sums[index] += worth
    for other in range(index):
        gap = worth - tally.latest[other]
        tally.squares[other, index] += gap * gap


@inlined
def _is_beaten(tally: _Race, index: int, leader: int, worlds: int, unseen: float) -> bool:
    gap = (tally.sums[leader] - tally.sums[index]) / worlds
    squares = tally.squares[min(index, leader), max(index, leader)] - worlds * gap * gap
    margin = gap + _WORTH_HAVING
    return bool(
        margin * margin > _SURE * _SURE * (squares + unseen * unseen) / (worlds * (worlds - 1))
    )
