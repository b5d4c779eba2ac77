"""What a seat's moves are worth, from its view alone, and how sure that is.

The move that leads after a search has usually been lucky in it. So one set of worlds picks the
finalists, and fresh worlds measure them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, log2

import numpy as np

from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.game.moves import SIDES, Move
from draft_fusion.game.view import View
from draft_fusion.review.rollouts import Knowledge, run_rollouts

# A gap counts from so many standard errors: chance alone passes that once in 740 times.
SURE = 3.0
_FRESH_WORLDS_START = 1 << 40


@dataclass(frozen=True, slots=True)
class Gap:
    """How much more winning chance one move has than another, with its standard error."""

    size: float
    error: float

    @property
    def is_clear(self) -> bool:
        return self.size > SURE * self.error


class Comparison:
    """Some moves' scores on the same worlds, none of which had a part in choosing them."""

    def __init__(self, view: View, moves: Sequence[Move], worlds: int, seed: int) -> None:
        self._worlds = worlds, seed, _FRESH_WORLDS_START
        self._scores = dict(zip(moves, _scores(view, moves, *self._worlds).T, strict=True))

    def follow_up(self, move: Move, then: View, following: Move) -> None:
        """Credit a move that turns no card with a next step, if that beats the playouts' own."""
        scores = _scores(then, [following], *self._worlds)[:, 0]
        if scores.mean() > self._scores[move].mean():
            self._scores[move] = scores

    def chance(self, move: Move) -> float:
        return as_chance(self._scores[move])

    def gap(self, better: Move, worse: Move) -> Gap:
        differences = self._scores[better] - self._scores[worse]
        worlds = len(differences)
        # As if one more world had gone the other way: a rare outcome may not have come up yet.
        variance = (differences.var() + 1 / worlds) / worlds
        return Gap(float(differences.mean()), float(np.sqrt(variance)))


def finalists(view: View, count: int, playouts: int, seed: int) -> list[Move]:
    """The most promising moves, by halving the candidates. Equal ones keep their order."""
    moves, totals, start = list(view.legal_moves), np.zeros(len(view.legal_moves)), 0
    rounds = ceil(log2(len(moves) / count))
    while len(moves) > count:
        worlds = max(1, playouts // (rounds * len(moves)))
        totals += _scores(view, moves, worlds, seed, start).sum(axis=0)
        start += worlds
        kept = np.sort(np.argsort(-totals, kind="stable")[: max(count, ceil(len(moves) / 2))])
        moves, totals = [moves[index] for index in kept], totals[kept]
    return moves


def as_chance(scores: Array) -> float:
    """Scores have the luck of later flips taken out, so their mean can stray past 0 or 1."""
    return min(1.0, max(0.0, float(scores.mean())))


def _scores(view: View, moves: Sequence[Move], worlds: int, seed: int, start: int) -> Array:
    codec, codes = view.engine.codec, np.array([view.engine.code(move) for move in moves], np.int64)
    side, scores = SIDES.index(moves[0].side), np.empty((worlds, len(moves)))
    known = Knowledge.ONE_SEAT.value, view.engine.sight, codec.configs, analyse_deck(codec)
    run_rollouts(*known, side, codes, as_seed(seed), start, scores)
    return scores
