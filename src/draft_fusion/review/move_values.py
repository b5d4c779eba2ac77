"""What a seat's moves are worth in sampled worlds, and how sure that is.

This rates the moves before the first possession, and all moves of a game that the network does
not know.

The move that leads after a search has usually been lucky in it. So one set of worlds picks the
finalists, and fresh worlds measure them.
"""

from collections.abc import Sequence
from math import ceil, log2

import numpy as np

from draft_fusion.bots import make_bot
from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.network.weights import network_for
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.game.moves import SIDES, Move
from draft_fusion.game.view import View
from draft_fusion.review.lines import NETWORK_ERROR, Gap, Steps, cost_of_secrets, steps_after
from draft_fusion.review.rollouts import Knowledge, run_openings, run_rollouts

_FRESH_WORLDS_START = 1 << 40
# The network's rating of a world is so much steadier than a playout that fewer will do.
_PLAYOUTS_A_RATING = 8


class Comparison:
    """Some moves' scores on the same worlds, none of which had a part in choosing them."""

    def __init__(self, view: View, moves: Sequence[Move], worlds: int, seed: int) -> None:
        self._view, self._worlds = view, (worlds, seed, _FRESH_WORLDS_START)
        self._following: dict[Move, Move] = {}
        self._scores = {
            move: scores - cost_of_secrets(view, scores.mean())
            for move, scores in zip(moves, _scores(view, moves, *self._worlds).T, strict=True)
        }

    def follow_up(self, move: Move, then: View, following: Move) -> None:
        """Credit a move that turns no card with a next step, if that beats the playouts' own."""
        scores = _scores(then, [following], *self._worlds)[:, 0]
        if scores.mean() > self._scores[move].mean():
            self._scores[move], self._following[move] = scores, following

    def chance(self, move: Move) -> float:
        return float(self._scores[move].mean())

    def steps(self, move: Move) -> Steps:
        """How the playouts went on."""
        playbook = make_bot("playbook", 0)
        given = [self._following[move]] if move in self._following else []
        return steps_after(self._view, move, lambda v: given.pop() if given else playbook.choose(v))

    def gap(self, better: Move, worse: Move) -> Gap:
        differences = self._scores[better] - self._scores[worse]
        worlds = len(differences)
        # As if one more playout had gone the other way: a rare outcome may not have come up yet.
        least = 1 / worlds if network_for(self._view.engine.codec) is None else NETWORK_ERROR
        variance = differences.var() / worlds + least**2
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


def sampled_scores(
    view: View,
    knowledge: Knowledge,
    sights: Array,
    side: int,
    codes: Sequence[int],
    worlds: int,
    seed: int,
    start: int = 0,
) -> Array:
    """By world and move. A playout's has its later luck taken out, and can stray past 0 or 1."""
    codec, networks = view.engine.codec, network_for(view.engine.codec)
    known = knowledge.value, sights, codec.configs, analyse_deck(codec), side
    asked = np.array(codes, np.int64), as_seed(seed), start
    if networks is None:
        run_rollouts(*known, *asked, scores := np.empty((worlds, len(codes))))
    else:
        scores = np.empty((2 * ceil(worlds / _PLAYOUTS_A_RATING / 2), len(codes)))
        run_openings(networks, *known, *asked, scores)
    return scores


def _scores(view: View, moves: Sequence[Move], worlds: int, seed: int, start: int) -> Array:
    side, codes = SIDES.index(moves[0].side), [view.engine.code(move) for move in moves]
    known = Knowledge.ONE_SEAT, view.engine.sight
    return sampled_scores(view, *known, side, codes, worlds, seed, start)
