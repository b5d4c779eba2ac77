"""Home's chance of winning, for an onlooker who knows what both seats know.

One onlooker rates the whole game, so a card is luck when it is drawn and not when it is played.
"""

import numpy as np

from draft_fusion.engine.numbers import HOME, NOBODY
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.engine.sight import SIGHT
from draft_fusion.game.moves import SIDES, Move, Side
from draft_fusion.game.view import View
from draft_fusion.review.lines import sure_winner, uncertain
from draft_fusion.review.move_values import sampled_scores
from draft_fusion.review.plans import is_counted, onlookers_chance
from draft_fusion.review.rollouts import Knowledge

HOME_SCORES = {"home": 1.0, "draw": 0.5, "away": 0.0}


def chance_at_start(view: View, worlds: int, seed: int) -> float:
    """Before the first shuffle, with this view's deck and rules."""
    sights = allocate(SIGHT)
    sights["side"] = sights["pile"] = NOBODY
    scores = sampled_scores(view, Knowledge.NOTHING, sights, HOME, [NOBODY], worlds, seed)
    return uncertain(float(scores.mean()))


def chance_now(home: View, away: View, worlds: int, seed: int, move: Move | None = None) -> float:
    """With a `move`: once it is chosen, and before any card that it turns is seen."""
    if home.result:
        return HOME_SCORES[home.result]
    side = move.side if move else Side.HOME if home.legal_moves else Side.AWAY
    own, rival = (home, away) if side is Side.HOME else (away, home)
    if winner := sure_winner(own, move):
        return HOME_SCORES[winner]
    if is_counted(own):
        chance = onlookers_chance(own, rival, [move] if move else own.legal_moves)
    else:
        known, code = _pooled(home, away), own.engine.code(move) if move else NOBODY
        asked = SIDES.index(side), [code], worlds, seed
        chance = sampled_scores(own, Knowledge.BOTH_SEATS, known, *asked).mean()
    return uncertain(float(chance if side is Side.HOME else 1 - chance))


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
