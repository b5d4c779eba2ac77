"""Whole games between built-in bots, with no Python in the loop."""

from draft_fusion.bots.deck_stats import Lore
from draft_fusion.bots.dispatch import MIND, Mind, decide
from draft_fusion.engine.legal import mover
from draft_fusion.engine.rng import LUCK, Seed, branch, supply
from draft_fusion.engine.runtime.compiler import entry, inlined, long_entry
from draft_fusion.engine.runtime.layout import Array, blank, overwrite
from draft_fusion.engine.setup import set_out
from draft_fusion.engine.state import DRAW, HOME, STATE, Box, Stage
from draft_fusion.engine.steps import play

# A tally counts the pairs in which the first bot took 0 to 4 half-points, and then the moves.
PAIR_SCORES = 5
MOVES_MADE = PAIR_SCORES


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
def play_game(box: Box, lore: Lore, home: Mind, away: Mind, deal: Seed) -> tuple[int, int]:
    """The result, and how many moves it took."""
    state, luck, moves = blank(STATE), blank(LUCK), 0
    luck.counter = deal
    set_out(state, box)
    supply(state, box, luck)
    while state.table.stage != Stage.OVER:
        side = mover(state.table)
        play(state, box, side, decide(home if side == HOME else away, state, box, lore, side))
        supply(state, box, luck)
        moves += 1
    return int(state.table.result), moves


@long_entry
def play_pairs(
    boxes: Array, lores: Array, minds: Array, seed: Seed, start: int, stop: int, tally: Array
) -> None:
    """Each pair is one deal, with the first bot at home and then away."""
    first, second, moves = blank(MIND), blank(MIND), 0
    overwrite(first, minds[0])
    overwrite(second, minds[1])
    for pair in range(start, stop):
        halves = 0
        for game in range(2):
            first.luck.counter = bot_seed(seed, pair, game, 0)
            second.luck.counter = bot_seed(seed, pair, game, 1)
            home, away = (first, second) if game == 0 else (second, first)
            result, length = play_game(boxes[0], lores[0], home, away, deal_seed(seed, pair))
            halves += 1 if result == DRAW else 2 if result == game else 0
            moves += length
        tally[halves] += 1
    tally[MOVES_MADE] += moves
