"""Chooses a built-in bot's move by its method, in compiled code."""

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.network.layers import Network
from draft_fusion.bots.network.lookahead import network_move
from draft_fusion.bots.rollout import rollout_move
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
from draft_fusion.engine.state import Config, State


class BotState:
    method: Count
    playouts: Count
    learned: Count
    rng: Rng


BOT_STATE = layout(BotState)


@inlined
def decide(
    bot: BotState, networks: Array | None, state: State, config: Config, stats: DeckStats, side: int
) -> int:
    """A bot's move in a compiled game. It is handed only what its seat may know.

    With None for `networks`, the network's code is not even compiled.
    """
    if networks is not None:  # noqa: SIM102 - Numba prunes only a test that stands alone
        if bot.learned:
            return _learned_move(bot, networks[0], state, config, stats, side)
    if bot.playouts:
        return _search_move(bot, state, config, stats, side)
    return rollout_move(bot.method, state.public, state.seats[side], config, stats, side, bot.rng)


@compiled
def _learned_move(
    bot: BotState, network: Network, state: State, config: Config, stats: DeckStats, side: int
) -> int:
    sight = blank(SIGHT)
    fill_sight(state, config, side, sight)
    return network_move(network, sight, config, stats, bot.playouts, bot.rng)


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
        search.method, search.budget = bot.method, bot.playouts
        start_search(search, sight, config, stats, bot.rng)
    run_search(search, sight, config, stats, bot.rng, until)


@entry
def heuristic_move(bots: Array, sights: Array, configs: Array, deck_stats: Array) -> int:
    """The move of a bot that does not search. Apart, so that its first game compiles less."""
    bot, sight, config, stats = bots[0], sights[0], configs[0], deck_stats[0]
    return rollout_move(bot.method, sight.public, sight.seat, config, stats, sight.side, bot.rng)


@long_entry
def learned_move(
    bots: Array, networks: Array, sights: Array, configs: Array, deck_stats: Array, budget: int
) -> int:
    return network_move(networks[0], sights[0], configs[0], deck_stats[0], budget, bots[0].rng)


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
