"""Finds the best line of refills, substitutions and swaps before the ball is flipped.

A beam search rates each line with the network. The leaders are then counted out through the whole
possession.
"""

from typing import Annotated

import numpy as np

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.network.beliefs import Beliefs, advance
from draft_fusion.bots.network.layers import Network
from draft_fusion.bots.network.planner import Planner, Value, rate
from draft_fusion.bots.network.possession import A_STEP, ball_value
from draft_fusion.engine.legal import list_moves
from draft_fusion.engine.moves import MOVES, Action, action_of
from draft_fusion.engine.numbers import SLOTS
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import Short, blank, layout, overwrite
from draft_fusion.engine.state import STATE, Config, State

LONGEST = 4
_KEPT = 24
_SEEN = 2048


class Line:
    value: Value
    length: Short
    # Advice puts a move of its own before the best line that can follow.
    moves: Annotated[list[int], np.uint16, LONGEST + 1]


class Lines:
    """The best so far, best first."""

    count: Short
    lines: Annotated[list[Line], Line, _KEPT]


class _Seen:
    keys: Annotated[list[int], np.int32, _SEEN]


LINE, LINES, _SEEN_KEYS = layout(Line), layout(Lines), layout(_Seen)


@compiled
def search_lines(
    planner: Planner, network: Network, config: Config, stats: DeckStats, state: State, best: Lines
) -> None:
    """Fill `best`, which is blank. The line of no moves flips for the ball at once."""
    effort, side = planner.effort, int(planner.beliefs.side)
    beam, longer, seen, line = blank(LINES), blank(LINES), blank(_SEEN_KEYS), blank(LINE)
    moves, start, after = blank(MOVES), blank(STATE), blank(STATE)
    kept = int(effort.kept)
    line.value = rate(planner, network, config, stats, state, True)
    offer(best, line, kept)
    offer(beam, line, 1)
    for length in range(1, LONGEST + 1):
        longer.count = 0
        for index in range(beam.count):
            overwrite(line, beam.lines[index])
            follow(line, state, config, planner.beliefs, start)
            line.length = length
            for each in range(list_moves(start.public, start.seats[side], config, side, moves)):
                move = line.moves[length - 1] = moves.codes[each]
                if action_of(move) == Action.BALL:
                    continue
                overwrite(after, start)
                advance(after, config, planner.beliefs, side, int(move))
                if _is_new(seen, after, side):
                    value = rate(planner, network, config, stats, after, True)
                    line.value = value - length * A_STEP
                    offer(best, line, kept)
                    offer(longer, line, int(effort.width))
        overwrite(beam, longer)
        if not effort.checked and best.lines[0].length < length - 1:
            break  # the quickest play gives up after two steps that gained nothing
    if effort.checked:
        overwrite(beam, best)
        best.count = 0
        for index in range(min(beam.count, effort.checked)):
            overwrite(line, beam.lines[index])
            follow(line, state, config, planner.beliefs, after)
            line.value = ball_value(planner, network, config, stats, after) - line.length * A_STEP
            offer(best, line, kept)


@compiled
def follow(line: Line, state: State, config: Config, beliefs: Beliefs, after: State) -> None:
    overwrite(after, state)
    for step in range(line.length):
        advance(after, config, beliefs, int(beliefs.side), int(line.moves[step]))


@compiled
def offer(best: Lines, line: Line, room: int) -> None:
    at = int(best.count)
    while at > 0 and line.value > best.lines[at - 1].value:
        if at < room:
            overwrite(best.lines[at], best.lines[at - 1])
        at -= 1
    if at < room:
        overwrite(best.lines[at], line)
        best.count = min(room, best.count + 1)


@inlined
def _is_new(seen: _Seen, state: State, side: int) -> bool:
    """False for most positions that another order of the same moves has reached."""
    team, key = state.public.teams[side], 0
    for held in range(team.hand_size):
        card = int(state.seats[side].hand[held]) + 1
        key += card * card * card
    key = key * 16 + int(team.tactics)
    for slot in range(SLOTS):
        key = (key * 131 + int(team.court[slot])) % 2_147_483_629
    known = seen.keys[key % _SEEN] == key + 1
    seen.keys[key % _SEEN] = key + 1
    return not known
