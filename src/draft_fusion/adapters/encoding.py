"""Between a bot's View and Move, and a policy's observation, mask and action."""

from operator import index
from typing import Any, SupportsIndex, cast

import numpy as np
from numpy.typing import NDArray

from draft_fusion.adapters.actions import ACTION_COUNT, ACTIONS, CHOICES, ILLEGAL, list_choices
from draft_fusion.adapters.observations import OBSERVATION, OBSERVATION_SIZE, observe
from draft_fusion.engine.runtime.compiler import entry
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.errors import excerpt
from draft_fusion.game.arguments import expect
from draft_fusion.game.moves import IllegalMoveError, MalformedMoveError, Move
from draft_fusion.game.view import View
from draft_fusion.locales import Text

ENCODING_VERSION = 1
# What PettingZoo and OpenSpiel call the game.
NAME = f"draft_fusion_v{ENCODING_VERSION}"


def encode(view: View) -> tuple[NDArray[np.uint8], NDArray[np.bool_]]:
    """A seat's observation, and the mask of its legal actions."""
    observation, moves = _encoded(view)
    return observation, moves != ILLEGAL


def move_for(view: View, action: SupportsIndex) -> Move:
    """The move that a legal action stands for."""
    number = checked_action(action)
    code = int(_encoded(view)[1][number])
    if code == ILLEGAL:
        raise illegal_action(number)
    return view.engine.move(code)


def action_for(view: View, move: Move | str) -> int:
    """The action of one of this seat's legal moves."""
    moves, move = _encoded(view)[1].tolist(), Move.checked(move)
    if refusal := view.refusal(move):
        raise IllegalMoveError(refusal)
    return int(moves.index(view.engine.code(move)))


def split(observations: NDArray[Any]) -> dict[str, NDArray[Any]]:
    """The fields by name, as views in their own shapes. Leading axes are kept."""
    if observations.shape[-1:] != (OBSERVATION_SIZE,):
        raise ValueError(f"an observation has {OBSERVATION_SIZE} numbers: {observations.shape}")
    leading = observations.shape[:-1]
    return {
        name: observations[..., start : start + kind.itemsize].reshape(leading + kind.shape)
        for name, (kind, start) in cast(Any, OBSERVATION).fields.items()
    }


def checked_action(action: object) -> int:
    try:
        number = index(cast(SupportsIndex, action))
    except TypeError:
        number = -1
    if not 0 <= number < ACTION_COUNT:
        raise MalformedMoveError(
            Text(
                "“{action}” is not an action: use a whole number from 0 to {last}.",
                action=excerpt(action),
                last=ACTION_COUNT - 1,
            )
        )
    return number


def illegal_action(number: int) -> IllegalMoveError:
    return IllegalMoveError(
        Text("Action {action} ({name}) is not legal now.", action=number, name=ACTIONS[number])
    )


def _encoded(view: View) -> tuple[Array, Array]:
    if expect("view", view, View, "use game.view(side)").side is None:
        raise ValueError("a spectator has no observation or actions: use a side's view")
    seen, choices = allocate(OBSERVATION), allocate(CHOICES)
    _encode(view.engine.sight, view.engine.codec.configs, seen, choices)
    return np.frombuffer(seen, np.uint8), np.frombuffer(choices, np.uint16, ACTION_COUNT)


@entry
def _encode(sights: Array, configs: Array, seen: Array, choices: Array) -> None:
    sight = sights[0]
    observe(sight, configs[0], seen[0])
    list_choices(sight.public, sight.seat, configs[0], sight.side, choices[0])
