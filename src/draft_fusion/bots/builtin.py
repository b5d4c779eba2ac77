"""Our compiled bots, behind the protocol that any bot has."""

import secrets
import time

from draft_fusion.bots.deck_analysis import study
from draft_fusion.bots.dispatch import MIND, Method, conclude, react, think
from draft_fusion.bots.levels import Recipe
from draft_fusion.bots.search import RACE
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.game.moves import Move
from draft_fusion.game.view import View

# A few milliseconds of work between looks at the clock.
_PLAYOUTS_A_LOOK = 1000


def minds_of(*recipes: Recipe) -> Array:
    minds = allocate(MIND, len(recipes))
    minds["method"] = [Method[recipe.method] for recipe in recipes]
    minds["playouts"] = [recipe.playouts for recipe in recipes]
    return minds


class BuiltinBot:
    def __init__(self, recipe: Recipe, seed: int | None, seconds: float | None) -> None:
        self._recipe, self._seconds = recipe, seconds
        self._mind = minds_of(recipe)
        self._mind["luck"]["counter"] = as_seed(secrets.randbits(64) if seed is None else seed)

    def choose(self, view: View) -> Move:
        if not view.legal_moves:
            raise ValueError(f"{view!r} has no move to make")
        known = view._sight, view._kit.box, study(view._kit)
        code = self._search(*known) if self._recipe.playouts else react(self._mind, *known)
        return view._move(code)

    def _search(self, sight: Array, box: Array, lore: Array) -> int:
        race, deadline = allocate(RACE), None
        while not think(self._mind, race, sight, box, lore, _PLAYOUTS_A_LOOK):
            if self._seconds is not None:
                deadline = deadline or time.monotonic() + self._seconds
                if time.monotonic() >= deadline:
                    break
        return conclude(self._mind, race)
