"""The compiled half of the batch environment. A lane plays one game after another.

A lane's chance comes from its own seed alone, so it does not matter which thread steps it.
"""

from typing import Annotated

import numpy as np

from draft_fusion.adapters.actions import ACTION_COUNT, ILLEGAL, Choices, list_choices
from draft_fusion.adapters.observations import OBSERVATION, observe
from draft_fusion.engine.legal import mover
from draft_fusion.engine.rng import Luck, Seed, below, branch, supply
from draft_fusion.engine.runtime.compiler import compiled, entry, inlined, long_entry
from draft_fusion.engine.runtime.layout import Array, blank, layout, overwrite
from draft_fusion.engine.setup import set_out
from draft_fusion.engine.sight import SIGHT, look
from draft_fusion.engine.state import DRAW, STATE, Box, Stage, State
from draft_fusion.engine.steps import play


class Lane:
    seed: Annotated[Seed, np.uint64]
    # Games begun. A lane with none has yet to be dealt its first.
    games: Annotated[int, np.int64]
    luck: Luck
    # For random actions, apart so that asking for them changes no deal.
    whim: Luck
    # Kept here, since the caller may write on the mask that it was given.
    choices: Choices
    state: State


LANE = layout(Lane)


@entry
def seed_lanes(lanes: Array, seed: Seed) -> None:
    for number in range(len(lanes)):
        lane = lanes[number]
        lane.seed, lane.games = branch(seed, number), 0
        lane.whim.counter = branch(lane.seed, 0)


@long_entry
def first_illegal(lanes: Array, actions: Array) -> int:
    """The first lane whose action is not legal, or -1."""
    for number in range(len(lanes)):
        action = actions[number]
        if not 0 <= action < ACTION_COUNT or lanes[number].choices.moves[action] == ILLEGAL:
            return number
    return -1


@long_entry
def pick_at_random(lanes: Array, actions: Array) -> None:
    for number in range(len(lanes)):
        lane = lanes[number]
        actions[number] = lane.choices.actions[below(lane.whim, lane.choices.count)]


@long_entry
def step_lanes(
    lanes: Array,
    boxes: Array,
    start: int,
    stop: int,
    actions: Array,
    seen: Array,
    masks: Array,
    sides: Array,
    rewards: Array,
    dones: Array,
) -> None:
    """Make legal actions, and write every part of these lanes' rows."""
    box = boxes[0]
    for number in range(start, stop):
        lane = lanes[number]
        state, table = lane.state, lane.state.table
        if lane.games > 0:
            play(state, box, mover(table), lane.choices.moves[actions[number]])
            supply(state, box, lane.luck)
        done = dones[number] = lane.games > 0 and table.stage == Stage.OVER
        for side in range(2):
            decided = done and table.result != DRAW
            rewards[number, side] = (1 if table.result == side else -1) if decided else 0
        if done or lane.games == 0:
            _deal(lane, box)
        sides[number] = mover(table)
        _show(lane, box, seen, masks, number)


@compiled
def _deal(lane: Lane, box: Box) -> None:
    lane.games += 1
    lane.luck.counter = branch(lane.seed, lane.games)
    overwrite(lane.state, blank(STATE))
    set_out(lane.state, box)
    supply(lane.state, box, lane.luck)


@inlined
def _show(lane: Lane, box: Box, seen: Array, masks: Array, number: int) -> None:
    sight, observation, side = blank(SIGHT), blank(OBSERVATION), mover(lane.state.table)
    look(lane.state, box, side, sight)
    observe(sight, box, observation)
    overwrite(seen[number], observation)
    list_choices(sight.table, sight.seat, box, side, lane.choices)
    mask = masks[number]
    for action in range(ACTION_COUNT):
        mask[action] = False
    for index in range(lane.choices.count):
        mask[lane.choices.actions[index]] = True
