"""What each position of a seat's game turned out to be worth: TD(λ) returns, less the luck.

With the luck of the flips left out, a target is several times steadier than a game's result.
"""

from typing import Annotated

import numpy as np

from draft_fusion.bots.network.planner import Value
from draft_fusion.engine.numbers import NOBODY
from draft_fusion.engine.runtime.compiler import inlined
from draft_fusion.engine.runtime.layout import Array, Flag

# A longer game is cut short, at the network's own estimate.
MOST_POSSESSIONS = 60
# The share of an expectation's surprise that stays in, so that no bias can build up.
_SURPRISE_KEPT = 0.15


class _Step:
    value: Value
    # The change from this value to the next, less `luck`, counts by the share `kept`.
    luck: Value
    kept: Value
    # Where its inputs are, or NOBODY for a step that only passes its value on.
    row: Annotated[int, np.int32]
    is_expectation: Flag


class Trace:
    """A seat's values through one game."""

    count: Annotated[int, np.int32]
    steps: Annotated[list[_Step], _Step, 6 * MOST_POSSESSIONS]


@inlined
def add_position(trace: Trace, value: float, row: int) -> None:
    step = trace.steps[trace.count]
    step.value, step.row, step.kept = value, row, 1.0
    trace.count += 1


@inlined
def add_expectation(trace: Trace, value: float) -> None:
    """A value that is the mean of those that may come next."""
    step = trace.steps[trace.count]
    step.value, step.row, step.kept, step.is_expectation = value, NOBODY, _SURPRISE_KEPT, True
    trace.count += 1


@inlined
def remove_luck(trace: Trace, luck: float) -> None:
    """Of a flip since the latest step."""
    trace.steps[trace.count - 1].luck += luck


@inlined
def keep_luck(trace: Trace) -> None:
    """The latest expectation went by wrong odds, so what really follows it counts, unless cut."""
    step = trace.steps[trace.count - 1]
    step.kept = 1.0 if step.kept else 0.0


@inlined
def cut(trace: Trace) -> None:
    """What follows the latest step is not how the network plays, and does not count."""
    if trace.count:
        trace.steps[trace.count - 1].kept = 0.0


@inlined
def set_targets(trace: Trace, decay: float, targets: Array) -> None:
    following = target = trace.steps[trace.count - 1].value
    for index in range(trace.count - 1, -1, -1):
        step = trace.steps[index]
        later = (decay if step.is_expectation else 1.0) * (target - following)
        target = step.value + step.kept * (following - step.value - step.luck) + later
        following = step.value
        if step.row >= 0:
            targets[step.row] = target


def balance(targets: Array, of_both_seats: Array) -> None:
    """Shift the targets so that the two seats' chances add up to 1 on average.

    Each seat picks the lines that it rates too high, and would learn to favour itself.
    """
    doubt = targets * (1 - targets)
    excess = np.sum(targets[of_both_seats] - 0.5) / (1 + np.abs(doubt[of_both_seats]).sum())
    targets -= excess * np.maximum(doubt, 0)
