"""Chooses a built-in bot's move by its method, in compiled code."""

from enum import IntEnum

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.playbook import playbook_move
from draft_fusion.bots.rollout import Policy
from draft_fusion.bots.rookie import random_move, rookie_move
from draft_fusion.bots.search import (
    SEARCH,
    Count,
    Search,
    is_over,
    leading_move,
    run_search,
    start_search,
)
from draft_fusion.engine.rng import Rng
from draft_fusion.engine.runtime.compiler import compiled, entry, inlined, long_entry
from draft_fusion.engine.runtime.layout import Array, blank, layout
from draft_fusion.engine.sight import SIGHT, Sight, fill_sight
from draft_fusion.engine.state import Config, PrivateState, PublicState, State


class Method(IntEnum):
    RANDOM = 0
    ROOKIE = 1
    PLAYBOOK = 2
    ROOKIE_SEARCH = 3
    PLAYBOOK_SEARCH = 4


class BotState:
    method: Count
    playouts: Count
    rng: Rng


BOT_STATE = layout(BotState)


@inlined
def decide(bot: BotState, state: State, config: Config, stats: DeckStats, side: int) -> int:
    """A bot's move in a compiled game. It is handed only what its seat may know."""
    if bot.playouts:
        return _search_move(bot, state, config, stats, side)
    return _heuristic(bot, state.public, state.seats[side], config, stats, side)


@inlined
def _heuristic(
    bot: BotState,
    public: PublicState,
    seat: PrivateState,
    config: Config,
    stats: DeckStats,
    side: int,
) -> int:
    if bot.method == Method.RANDOM:
        return random_move(public, seat, config, side, bot.rng)
    if bot.method == Method.ROOKIE:
        return rookie_move(public, seat, config, stats, side, bot.rng)
    return playbook_move(public, seat, config, stats, side, bot.rng)


@compiled
def _search_move(bot: BotState, state: State, config: Config, stats: DeckStats, side: int) -> int:
    sight, search = blank(SIGHT), blank(SEARCH)
    fill_sight(state, config, side, sight)
    _search(bot, search, sight, config, stats, bot.playouts)
    return leading_move(search, bot.rng)


@compiled
def _search(
    bot: BotState, search: Search, sight: Sight, config: Config, stats: DeckStats, until: int
) -> None:
    if search.budget == 0:
        search.policy = Policy.ROOKIE if bot.method == Method.ROOKIE_SEARCH else Policy.PLAYBOOK
        search.budget = bot.playouts
        start_search(search, sight, config, stats, bot.rng)
    run_search(search, sight, config, stats, bot.rng, until)


@entry
def heuristic_move(bots: Array, sights: Array, configs: Array, deck_stats: Array) -> int:
    """The move of a bot that does not search. Apart, so that its first game compiles less."""
    sight = sights[0]
    return _heuristic(bots[0], sight.public, sight.seat, configs[0], deck_stats[0], sight.side)


@long_entry
def search_step(
    bots: Array, searches: Array, sights: Array, configs: Array, deck_stats: Array, more: int
) -> bool:
    """Search for about so many more playouts, and say whether the search is over."""
    _search(bots[0], searches[0], sights[0], configs[0], deck_stats[0], searches[0].spent + more)
    return is_over(searches[0])


@entry
def best_move(bots: Array, searches: Array) -> int:
    return leading_move(searches[0], bots[0].rng)
