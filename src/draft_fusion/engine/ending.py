"""How a possession ends, and with the last one the game."""

from draft_fusion.engine.log import Decider, Happening, note
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.setup import begin_rearranging, call_for_dice
from draft_fusion.engine.state import (
    AWAY,
    DRAW,
    HOME,
    NOBODY,
    POSSESSION_LIMIT,
    Box,
    Chance,
    Stage,
    State,
)


@inlined
def end_possession(state: State, box: Box) -> None:
    table = state.table
    table.possessions += 1
    table.turn = 1 - table.turn
    table.refilled = table.passed = False
    table.ball = NOBODY
    table.stage = Stage.PREPARE
    if table.baskets == box.baskets or table.possessions == POSSESSION_LIMIT:
        _compare(state, box)
    elif table.rearrange:
        begin_rearranging(state)


@compiled
def _compare(state: State, box: Box) -> None:
    home, away = state.table.teams[HOME], state.table.teams[AWAY]
    if home.points != away.points:
        _end(state, box, HOME if home.points > away.points else AWAY, Decider.POINTS)
    elif home.hand_size != away.hand_size:
        _end(state, box, HOME if home.hand_size > away.hand_size else AWAY, Decider.HAND)
    elif box.roll_off:
        state.table.stage = Stage.ROLL_OFF
        call_for_dice(state.table)
    else:
        _end(state, box, DRAW, Decider.LEVEL)


@compiled
def roll_off_die(state: State, box: Box, value: int) -> None:
    table = state.table
    home = table.dice[HOME]
    if home == NOBODY:
        table.dice[HOME] = value
        return
    note(state, Happening.ROLLED_OFF, NOBODY, home, value)
    if home == value:
        call_for_dice(table)
    else:
        _end(state, box, HOME if home > value else AWAY, Decider.DICE)


@compiled
def _end(state: State, box: Box, result: int, decider: int) -> None:
    table = state.table
    table.stage, table.awaiting, table.result = Stage.OVER, Chance.NOTHING, result
    home, away = table.teams[HOME].points, table.teams[AWAY].points
    out_of_time = 1 if table.baskets < box.baskets else 0
    note(state, Happening.ENDED, NOBODY, result, decider, home, away, out_of_time)
