"""Deals a whole position that fits a view, for `View.sample_game`."""

import secrets

from draft_fusion.engine.rng import RNG, Seed, as_seed, branch
from draft_fusion.engine.runtime.compiler import entry
from draft_fusion.engine.runtime.layout import Array, allocate, blank
from draft_fusion.engine.sight import sample_whole_world
from draft_fusion.engine.state import STATE
from draft_fusion.game.engine_view import EngineView
from draft_fusion.game.position import Position


def sample_position(view: EngineView, seed: int | None) -> Position:
    state = allocate(STATE)
    seed = secrets.randbits(64) if seed is None else seed
    deal_world(view.sight, view.codec.configs, as_seed(seed), state)
    return Position(view.codec, state)


@entry
def deal_world(sights: Array, configs: Array, seed: Seed, states: Array) -> None:
    rng = blank(RNG)
    rng.counter = branch(seed, 0)  # or the seed of the true game would deal its true pile
    sample_whole_world(sights[0], configs[0], rng, states[0])
