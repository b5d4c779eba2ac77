"""Whole games between built-in bots, with no Python in the loop."""

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.dispatch import BOT_STATE, BotState, decide
from draft_fusion.engine.legal import mover
from draft_fusion.engine.numbers import DRAW, HOME
from draft_fusion.engine.rng import RNG, Seed, branch, supply
from draft_fusion.engine.runtime.compiler import entry, inlined, long_entry
from draft_fusion.engine.runtime.layout import Array, blank, overwrite
from draft_fusion.engine.setup import set_up
from draft_fusion.engine.state import STATE, Config, Stage
from draft_fusion.engine.steps import play

# A tally counts the pairs in which the first bot took 0 to 4 half-points, then the moves, then
# the half-points that it took at home.
PAIR_SCORES = 5
MOVES_MADE, HOME_HALVES, TALLY_SIZE = range(PAIR_SCORES, PAIR_SCORES + 3)


@inlined
def deal_seed(seed: Seed, pair: int) -> Seed:
    return branch(branch(seed, pair), 0)


@inlined
def bot_seed(seed: Seed, pair: int, game: int, bot: int) -> Seed:
    return branch(branch(seed, pair), 1 + 2 * game + bot)


@entry
def seeds_of(seed: Seed, pair: int, game: int) -> tuple[Seed, Seed, Seed]:
    """Of the deal, the first bot and the second."""
    return deal_seed(seed, pair), bot_seed(seed, pair, game, 0), bot_seed(seed, pair, game, 1)


@inlined
def play_game(
    config: Config,
    stats: DeckStats,
    networks: Array | None,
    home: BotState,
    away: BotState,
    deal: Seed,
) -> tuple[int, int]:
    """The result, and how many moves it took."""
    state, rng, moves = blank(STATE), blank(RNG), 0
    rng.counter = deal
    set_up(state, config)
    supply(state, config, rng)
    while state.public.stage != Stage.OVER:
        side = mover(state.public)
        bot = home if side == HOME else away
        play(state, config, side, decide(bot, networks, state, config, stats, side))
        supply(state, config, rng)
        moves += 1
    return int(state.public.result), moves


@long_entry
def play_pairs(
    configs: Array,
    deck_stats: Array,
    bots: Array,
    networks: Array | None,
    seed: Seed,
    start: int,
    stop: int,
    tally: Array,
) -> None:
    """Each pair is one deal, with the first bot at home and then away."""
    first, second, moves = blank(BOT_STATE), blank(BOT_STATE), 0
    overwrite(first, bots[0])
    overwrite(second, bots[1])
    for pair in range(start, stop):
        halves = 0
        for game in range(2):
            first.rng.counter = bot_seed(seed, pair, game, 0)
            second.rng.counter = bot_seed(seed, pair, game, 1)
            home, away = (first, second) if game == 0 else (second, first)
            deal = deal_seed(seed, pair)
            result, length = play_game(configs[0], deck_stats[0], networks, home, away, deal)
            halves += 1 if result == DRAW else 2 if result == game else 0
            moves += length
            if game == 0:
                tally[HOME_HALVES] += halves
        tally[halves] += 1
    tally[MOVES_MADE] += moves
