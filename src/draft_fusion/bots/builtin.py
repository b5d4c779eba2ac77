"""Our compiled bots, behind the protocol that any bot has."""

import secrets
import time

from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.dispatch import BOT_STATE, best_move, heuristic_move, search_step
from draft_fusion.bots.levels import Recipe
from draft_fusion.bots.rollout import Method
from draft_fusion.bots.search import SEARCH
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.game.arguments import expect
from draft_fusion.game.moves import Move
from draft_fusion.game.view import View

# A few milliseconds of work between looks at the clock.
_PLAYOUTS_A_STEP = 1000


def bot_states(*recipes: Recipe) -> Array:
    bots = allocate(BOT_STATE, len(recipes))
    bots["method"] = [Method[recipe.method] for recipe in recipes]
    bots["playouts"] = [recipe.playouts for recipe in recipes]
    return bots


class BuiltinBot:
    def __init__(self, recipe: Recipe, seed: int | None, seconds: float | None) -> None:
        self._recipe, self._seconds = recipe, seconds
        self._state = bot_states(recipe)
        self._state["rng"]["counter"] = as_seed(secrets.randbits(64) if seed is None else seed)

    def choose(self, view: View) -> Move:
        if not expect("view", view, View).legal_moves:
            raise ValueError(f"{view!r} has no move to make")
        known = view.engine.sight, view.engine.codec.configs, analyse_deck(view.engine.codec)
        code = (
            self._search(*known) if self._recipe.playouts else heuristic_move(self._state, *known)
        )
        return view.engine.move(code)

    def _search(self, sight: Array, config: Array, stats: Array) -> int:
        search, deadline = allocate(SEARCH), None
        while not search_step(self._state, search, sight, config, stats, _PLAYOUTS_A_STEP):
            if self._seconds is not None:
                deadline = deadline or time.monotonic() + self._seconds
                if time.monotonic() >= deadline:
                    break
        return best_move(self._state, search)
