"""Home's chance of winning, for an onlooker who sees both hands but not the order of the pile.

One onlooker rates the whole game, so a card is luck when it is drawn and not when it is played.
The onlooker knows which cards were rejected in the draft, but not their order.
"""

import numpy as np

from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.engine.numbers import HOME, NOBODY
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.engine.sight import SIGHT
from draft_fusion.game.moves import SIDES, Move
from draft_fusion.game.view import View
from draft_fusion.review.move_values import as_chance
from draft_fusion.review.rollouts import Knowledge, run_rollouts

HOME_SCORES = {"home": 1.0, "draw": 0.5, "away": 0.0}


def chance_at_start(view: View, worlds: int, seed: int) -> float:
    """Before the first shuffle, with this view's deck and rules."""
    sights = allocate(SIGHT)
    sights["side"] = sights["pile"] = NOBODY
    return _rate(Knowledge.NOTHING, sights, view, HOME, NOBODY, worlds, seed)


def chance_now(home: View, away: View, worlds: int, seed: int) -> float:
    if home.result:
        return HOME_SCORES[home.result]
    return _rate(Knowledge.BOTH_SEATS, _pooled(home, away), home, HOME, NOBODY, worlds, seed)


def chance_after(home: View, away: View, move: Move, worlds: int, seed: int) -> float:
    """Once a move is chosen, and before any card that it turns is seen."""
    side = SIDES.index(move.side)
    code = (home, away)[side].engine.code(move)
    chance = _rate(Knowledge.BOTH_SEATS, _pooled(home, away), home, side, code, worlds, seed)
    return chance if side == HOME else 1 - chance


def _rate(
    knowledge: Knowledge, sights: Array, view: View, side: int, code: int, worlds: int, seed: int
) -> float:
    codes, scores = np.array([code], np.int64), np.empty((worlds, 1))
    codec = view.engine.codec
    known = knowledge.value, sights, codec.configs, analyse_deck(codec)
    run_rollouts(*known, side, codes, as_seed(seed), 0, scores)
    return as_chance(scores)


def _pooled(home: View, away: View) -> Array:
    """What the two seats know together of the pile, followed by their own sights."""
    sights = allocate(SIGHT, 3)
    sights[:2], sights[2:] = home.engine.sight, away.engine.sight
    both, first, second = sights
    theirs = set(second["unseen"]["cards"][: second["fresh"]].tolist())
    unseen = [c for c in first["unseen"]["cards"][: first["fresh"]].tolist() if c in theirs]
    both["side"] = NOBODY
    both["pile"] = np.maximum(first["pile"], second["pile"])
    both["unseen"]["cards"][: len(unseen)] = unseen
    both["fresh"] = both["total"] = len(unseen)
    return sights
