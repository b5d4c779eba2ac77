"""Seeded chance, for simulations. The generator is SplitMix64: tiny, and the same everywhere."""

from typing import Annotated, Any

import numpy as np

from draft_fusion.engine.numbers import DIE_FACES
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import blank, layout
from draft_fusion.engine.state import Chance, Config, State
from draft_fusion.engine.steps import rolled, shuffled

# An unsigned 64-bit number. Mixed with a signed one, Numba would make it a float.
Seed = Any

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


class Rng:
    counter: Annotated[Seed, np.uint64]


RNG = layout(Rng)


def as_seed(number: int) -> Seed:
    return np.uint64(number % 2**64)


@inlined
def _mix(bits: Seed) -> Seed:
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND
    return bits ^ bits >> np.uint64(31)


@inlined
def branch(seed: Seed, index: int) -> Seed:
    """An unrelated seed for each index, so that no game's chance depends on who plays it when."""
    return _mix(_mix(seed + _STRIDE) + np.uint64(index) * _STRIDE)


@inlined
def next_seed(rng: Rng) -> Seed:
    rng.counter += _STRIDE
    return _mix(rng.counter)


@inlined
def below(rng: Rng, limit: int) -> int:
    """A whole number from 0 up to `limit`. For a deck's size the bias is under 3 in 10^8."""
    return int(np.int64(next_seed(rng) >> np.uint64(32))) * int(limit) >> 32


@inlined
def shuffle(rng: Rng, cards: list[int], start: int, stop: int) -> None:
    own = blank(RNG)  # a copy stays in a register, since no card can be written over it
    own.counter = rng.counter
    for index in range(start + 1, stop):
        other = start + below(own, index - start + 1)
        cards[index], cards[other] = cards[other], cards[index]
    rng.counter = own.counter


@compiled
def supply_one(state: State, config: Config, rng: Rng) -> None:
    """Give the game the shuffle or die that it awaits."""
    if state.public.awaiting == Chance.SHUFFLE:
        shuffle(rng, state.pile, state.public.floor, state.public.top)
        shuffled(state, config)
    else:
        rolled(state, config, below(rng, DIE_FACES))


@inlined
def supply(state: State, config: Config, rng: Rng) -> None:
    """Give the game all the chance that it awaits. The log keeps only the last step."""
    while state.public.awaiting != Chance.NOTHING:
        supply_one(state, config, rng)
