"""What one seat plans with, and the worth of a position to it."""

from typing import Annotated

import numpy as np

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.network.beliefs import Beliefs
from draft_fusion.bots.network.inputs import describe
from draft_fusion.bots.network.layers import Evaluator, Network, evaluate
from draft_fusion.engine.court import basket_points
from draft_fusion.engine.numbers import CENTRE, DRAW, LEFT_WING
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import Short, layout
from draft_fusion.engine.state import Config, PublicState, Stage, State

Value = Annotated[float, np.float64]

# So much of a value goes by the lead alone, which keeps play natural once the result is certain.
_FOR_THE_LEAD = 0.002


class Effort:
    # Deals in which a Coach, a pick or a first line-up is tried.
    worlds: Short
    # Lines that are carried on at each step of preparing.
    width: Short
    # The best lines that are kept, and how many of those are counted out through the possession.
    kept: Short
    checked: Short


class Planner:
    evaluator: Evaluator
    beliefs: Beliefs
    effort: Effort
    rated: Annotated[int, np.int64]


PLANNER = layout(Planner)


@inlined
def set_effort(effort: Effort, budget: int) -> None:
    """`budget` is a bot's playouts: none for the quickest play. It counts up to a limit."""
    effort.worlds = 6 + min(budget, 32_000) // 20
    effort.width = 2 + min(budget // 300, 22)
    effort.checked = min(budget // 300, 24)
    effort.kept = max(1, effort.checked)


@compiled
def rate(
    planner: Planner, network: Network, config: Config, stats: DeckStats, state: State, ready: bool
) -> float:
    """The seat's chance at the start of a possession, or when it is `ready` to flip the ball."""
    public, side = state.public, int(planner.beliefs.side)
    lead = int(public.teams[side].points) - int(public.teams[1 - side].points)
    if is_settled(public, config):
        level = public.result == DRAW or public.stage == Stage.ROLL_OFF
        won = public.result == side if public.stage == Stage.OVER else lead > 0
        chance = 0.5 if level else 1.0 if won else 0.0
    else:
        describe(planner.evaluator.inputs, state, config, stats, planner.beliefs, ready)
        chance = evaluate(network, planner.evaluator)
        planner.rated += 1
    return chance + _FOR_THE_LEAD * (0.5 + lead / (2 * abs(lead) + 20) - chance)


@inlined
def is_settled(public: PublicState, config: Config) -> bool:
    """Whether no move can change the result any more."""
    lead = int(public.teams[0].points) - int(public.teams[1].points)
    most = max(basket_points(config, LEFT_WING), basket_points(config, CENTRE))
    over = public.stage == Stage.OVER or public.stage == Stage.ROLL_OFF
    return over or abs(lead) > most * (int(config.baskets) - int(public.baskets))
