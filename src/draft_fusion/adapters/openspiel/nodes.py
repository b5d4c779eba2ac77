"""The engine as a game tree: a node is a move, a die, or one card of a shuffle, top card first.

A step is what happens at a node: a move's code, a die's value or a card's number.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np

from draft_fusion.adapters.actions import Choices, list_choices, number_of
from draft_fusion.cards.card import MAX_ROOKIES
from draft_fusion.engine.legal import mover
from draft_fusion.engine.piles import add_sorted
from draft_fusion.engine.runtime.compiler import compiled, entry, inlined
from draft_fusion.engine.runtime.layout import Array, Byte, layout
from draft_fusion.engine.setup import set_out
from draft_fusion.engine.state import DIE_FACES, Box, Chance, Stage, State
from draft_fusion.engine.steps import play, rolled, shuffled
from draft_fusion.game.position import LINE_LENGTH


class Actor(IntEnum):
    HOME = 0
    AWAY = 1
    SHUFFLE = 2
    DIE = 3
    NOBODY = 4


class Node:
    # Python reads these three as plain bytes, so they come first.
    actor: Byte
    count: Byte
    legal: Annotated[list[int], np.int8, MAX_ROOKIES]
    # How many cards of the awaited shuffle have their places.
    placed: Byte
    choices: Choices
    state: State


NODE = layout(Node)
ACTOR, COUNT, LEGAL = range(3)
# The lines that one step can log.
MOST_LINES = 8


@entry
def plant(nodes: Array, boxes: Array) -> None:
    """Make a blank node the root."""
    set_out(nodes[0].state, boxes[0])
    _list_actions(nodes[0], boxes[0])


@entry
def follow(nodes: Array, boxes: Array, steps: Array, actions: Array, log: Array) -> int:
    """Take legal steps. Write down the action of each, and what they log, and count those bytes."""
    node, box, logged = nodes[0], boxes[0], 0
    state = node.state
    for number in range(len(steps)):
        step = actions[number] = int(steps[number])
        state.log.length = 0
        if state.table.awaiting == Chance.SHUFFLE:
            _place(node, box, step)
        elif state.table.awaiting == Chance.DIE:
            rolled(state, box, step)
        else:
            side = mover(state.table)
            actions[number] = number_of(state.table, state.seats[side], side, step)
            play(state, box, side, step)
        for line in range(state.log.length):
            for column in range(LINE_LENGTH):
                log[logged] = state.log.lines[line, column]
                logged += 1
    _list_actions(node, box)
    return logged


@inlined
def _place(node: Node, box: Box, card: int) -> None:
    table, pile = node.state.table, node.state.pile
    place = table.top - 1 - node.placed
    for index in range(table.floor, place):
        if pile[index] == card:
            pile[index], pile[place] = pile[place], card
    node.placed += 1
    if place == table.floor:
        node.placed = 0
        shuffled(node.state, box)


@compiled
def _list_actions(node: Node, box: Box) -> None:
    table, count = node.state.table, 0
    if table.awaiting == Chance.SHUFFLE:
        node.actor = Actor.SHUFFLE
        for index in range(table.floor, table.top - node.placed):
            add_sorted(node.legal, count, node.state.pile[index])
            count += 1
    elif table.awaiting == Chance.DIE:
        node.actor, count = Actor.DIE, DIE_FACES
        for face in range(DIE_FACES):
            node.legal[face] = face
    elif table.stage == Stage.OVER:
        node.actor = Actor.NOBODY
    else:
        side = node.actor = mover(table)
        list_choices(table, node.state.seats[side], box, side, node.choices)
        count = node.choices.count
        for index in range(count):
            add_sorted(node.legal, index, node.choices.actions[index])
    node.count = count
