"""Deals a whole position that fits a view, for `View.sample_game`."""

import secrets

from draft_fusion.engine.numbers import OFFER
from draft_fusion.engine.piles import rejects_in_pile
from draft_fusion.engine.rng import RNG, Seed, as_seed, branch
from draft_fusion.engine.runtime.compiler import entry
from draft_fusion.engine.runtime.layout import Array, allocate, blank
from draft_fusion.engine.setup import first_reject
from draft_fusion.engine.sight import sample_world
from draft_fusion.engine.state import STATE
from draft_fusion.game.engine_view import EngineView
from draft_fusion.game.position import Position


def sample_position(view: EngineView, seed: int | None) -> Position:
    state = allocate(STATE)
    seed = secrets.randbits(64) if seed is None else seed
    deal_world(view.sight, as_seed(seed), state)
    # The other side knows its rejects that are still in the pile, as it does in a real game.
    lying = rejects_in_pile(view.seen.public, view.config)
    for side in {0, 1} - {view.seen.side} if lying else ():
        firsts = (first_reject(side, pick) for pick in range(view.seen.public.teams[side].picks))
        places = [p for first in firsts for p in range(first, min(first + OFFER - 1, lying))]
        state["seats"]["rejects"][0, side, : len(places)] = state["pile"][0, places]
    return Position(view.codec, state)


@entry
def deal_world(sights: Array, seed: Seed, states: Array) -> None:
    rng = blank(RNG)
    rng.counter = branch(seed, 0)  # or the seed of the true game would deal its true pile
    sample_world(sights[0], rng, states[0])
