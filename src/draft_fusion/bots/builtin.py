"""Our compiled bots, behind the protocol that any bot has."""

import secrets
import time

from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.dispatch import (
    BOT_STATE,
    best_move,
    heuristic_move,
    learned_move,
    search_step,
)
from draft_fusion.bots.levels import Recipe
from draft_fusion.bots.network.weights import network_for
from draft_fusion.bots.rollout import Method
from draft_fusion.bots.search import SEARCH
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array, allocate
from draft_fusion.game.arguments import expect
from draft_fusion.game.codec import Codec
from draft_fusion.game.moves import Move
from draft_fusion.game.view import View

# A few milliseconds of work between looks at the clock.
_PLAYOUTS_A_STEP = 1000
# The network's search cannot pause, so a cap on time becomes one on its budget.
_BUDGET_A_SECOND = 25_000


def bot_states(*recipes: Recipe) -> Array:
    bots = allocate(BOT_STATE, len(recipes))
    bots["method"] = [Method[recipe.method] for recipe in recipes]
    bots["playouts"] = [recipe.playouts for recipe in recipes]
    bots["learned"] = [recipe.learned for recipe in recipes]
    return bots


def networks_for(codec: Codec, *recipes: Recipe) -> Array | None:
    """What `decide` needs for these bots: the network, if any plays by it and it knows the game."""
    return network_for(codec) if any(recipe.learned for recipe in recipes) else None


class BuiltinBot:
    def __init__(self, recipe: Recipe, seed: int | None, seconds: float | None) -> None:
        self._recipe, self._seconds = recipe, seconds
        self._state = bot_states(recipe)
        self._state["rng"]["counter"] = as_seed(secrets.randbits(64) if seed is None else seed)

    def choose(self, view: View) -> Move:
        if not expect("view", view, View).legal_moves:
            raise ValueError(f"{view!r} has no move to make")
        known = view.engine.sight, view.engine.codec.configs, analyse_deck(view.engine.codec)
        if (networks := networks_for(view.engine.codec, self._recipe)) is not None:
            code = learned_move(self._state, networks, *known, self._budget())
        elif self._recipe.playouts:
            code = self._search(*known)
        else:
            code = heuristic_move(self._state, *known)
        return view.engine.move(code)

    def _budget(self) -> int:
        if self._seconds is None:
            return self._recipe.playouts
        return int(min(self._recipe.playouts, self._seconds * _BUDGET_A_SECOND))

    def _search(self, sight: Array, config: Array, stats: Array) -> int:
        search, deadline = allocate(SEARCH), None
        while not search_step(self._state, search, sight, config, stats, _PLAYOUTS_A_STEP):
            if self._seconds is not None:
                deadline = deadline or time.monotonic() + self._seconds
                if time.monotonic() >= deadline:
                    break
        return best_move(self._state, search)
