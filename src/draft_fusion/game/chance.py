"""Where a game's dice and shuffles come from."""

from collections.abc import Sequence
from random import SystemRandom
from typing import Protocol

import numpy as np

from draft_fusion.engine.entries import roll_seeded, shuffle_seeded
from draft_fusion.engine.numbers import DIE_FACES
from draft_fusion.engine.rng import RNG, as_seed
from draft_fusion.engine.runtime.layout import allocate
from draft_fusion.game.arguments import whole


class Source(Protocol):
    def die(self) -> int: ...

    def shuffle(self, cards: bytes) -> bytes:
        """The cards in a new order, top card last."""
        ...


class SystemSource:
    """The operating system's randomness, which no past card gives away."""

    def die(self) -> int:
        return SystemRandom().randrange(DIE_FACES)

    def shuffle(self, cards: bytes) -> bytes:
        return bytes(SystemRandom().sample(cards, len(cards)))

    def __deepcopy__(self, memo: object) -> "SystemSource":
        return self


class SeededSource:
    """The same draws as a compiled match makes from this seed."""

    def __init__(self, seed: int) -> None:
        self._rng = allocate(RNG)
        self._rng["counter"] = as_seed(seed)

    def die(self) -> int:
        return int(roll_seeded(self._rng))

    def shuffle(self, cards: bytes) -> bytes:
        order = np.frombuffer(cards, np.int8).copy()
        shuffle_seeded(self._rng, order)
        return order.tobytes()


class Repeat:
    """The chance of a game that has been played."""

    def __init__(self, dice: Sequence[int], shuffles: Sequence[bytes]) -> None:
        self._dice, self._shuffles = iter(dice), iter(shuffles)

    def die(self) -> int:
        return next(self._dice)

    def shuffle(self, cards: bytes) -> bytes:
        return next(self._shuffles)


def source_for(seed: int | None) -> Source:
    return SystemSource() if seed is None else SeededSource(whole("seed", seed))
