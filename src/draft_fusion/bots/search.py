"""Compares a seat's moves by playing them out in worlds that fit its sight.

Every move meets the same worlds, so that their difference is not the luck of the deal. The
candidates are halved as the budget goes, and one that is clearly behind drops out at once.
"""

from typing import Annotated

import numpy as np

from draft_fusion.bots.deck_stats import DeckStats
from draft_fusion.bots.rollout import Method, play_out, rollout_move
from draft_fusion.engine.legal import list_moves
from draft_fusion.engine.moves import MOST_MOVES, Moves
from draft_fusion.engine.rng import RNG, Rng, below, next_seed
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import Byte, blank, layout, overwrite
from draft_fusion.engine.sight import Sight, sample_world
from draft_fusion.engine.state import STATE, Config, Stage

Count = Annotated[int, np.int64]

# The rollout policy's own move wins a tie, as in a game already decided.
_TIE_BREAK = 0.002
# It also starts so many wins ahead, or a short search would trade it for a lucky rival.
_ROOKIE_START, _PLAYBOOK_START = 3.0, 1.0
# Line-ups this close to the best are played as often, so that nobody can count on one.
_AS_GOOD = 0.01
_LINEUPS_KEPT = 4
_CLEARLY = 4.0
_WORLDS_A_CHECK = 32


class Search:
    method: Byte
    budget: Count
    spent: Count
    worlds: Count
    halvings: Count
    halved: Count
    # The moves still running are the first `running`, and the best is first after each check.
    running: Count
    fewest: Count
    favourite: Count
    moves: Moves
    sums: Annotated[list[float], np.float64, MOST_MOVES]
    squares: Annotated[list[float], np.float64, MOST_MOVES]


SEARCH = layout(Search)


@compiled
def start_search(search: Search, sight: Sight, config: Config, stats: DeckStats, rng: Rng) -> None:
    """For a blank search with its method and budget set."""
    public, seat, side = sight.public, sight.seat, sight.side
    search.running = list_moves(public, seat, config, side, search.moves)
    search.fewest = _LINEUPS_KEPT if public.stage == Stage.LINEUP else 1
    search.favourite = rollout_move(search.method, public, seat, config, stats, side, rng)
    while search.fewest << search.halvings < search.running:
        search.halvings += 1


@inlined
def is_over(search: Search) -> bool:
    return search.running == 1 or search.spent + search.running > max(search.budget, MOST_MOVES)


@compiled
def run_search(
    search: Search, sight: Sight, config: Config, stats: DeckStats, rng: Rng, until: int
) -> None:
    """Go on until so many playouts are spent. Where the caller pauses changes nothing."""
    world, trial, rollout_rng = blank(STATE), blank(STATE), blank(RNG)
    while search.spent < until and not is_over(search):
        sample_world(sight, rng, world)
        seed = next_seed(rng)
        for index in range(search.running):
            overwrite(trial, world)
            rollout_rng.counter = seed
            move = search.moves.codes[index]
            score = play_out(
                trial, sight, config, stats, search.method, sight.side, move, rollout_rng
            )
            search.sums[index] += score
            search.squares[index] += score * score
        search.spent += search.running
        search.worlds += 1
        if search.spent * search.halvings >= search.budget * (search.halved + 1):
            _rank(search)
            search.halved += 1
            search.running = max(min(search.fewest, search.running), (search.running + 1) // 2)
        elif search.worlds % _WORLDS_A_CHECK == 0:
            _rank(search)
            while search.running > search.fewest and _is_beaten(search, search.running - 1):
                search.running -= 1


@compiled
def leading_move(search: Search, rng: Rng) -> int:
    _rank(search)
    close = 1
    while (
        close < min(search.fewest, search.running)
        and _mean(search, 0) - _mean(search, close) < _AS_GOOD
    ):
        close += 1
    return int(search.moves.codes[below(rng, close)])


@inlined
def _mean(search: Search, index: int) -> float:
    worlds = max(1, search.worlds)
    if search.moves.codes[index] != search.favourite:
        return search.sums[index] / worlds
    start = _ROOKIE_START if search.method == Method.ROOKIE else _PLAYBOOK_START
    return (search.sums[index] + start) / worlds + _TIE_BREAK


@inlined
def _merit(search: Search, index: int) -> float:
    """A mean with luck taken out can stray above 1, but must not pass a move that always wins."""
    always_wins = search.sums[index] == search.squares[index] == search.worlds
    return _mean(search, index) + (1.0 if always_wins and search.method == Method.PLAYBOOK else 0.0)


@inlined
def _variance(search: Search, index: int) -> float:
    """Of the mean. The floor is for rare outcomes that have not come up yet."""
    mean = search.sums[index] / search.worlds
    return (
        search.squares[index] / search.worlds - mean * mean + 0.25 / search.worlds
    ) / search.worlds


@inlined
def _is_beaten(search: Search, index: int) -> bool:
    gap = max(0.0, _mean(search, 0) - _mean(search, index))
    return gap * gap > _CLEARLY**2 * (_variance(search, 0) + _variance(search, index))


@compiled
def _rank(search: Search) -> None:
    codes, sums, squares = search.moves.codes, search.sums, search.squares
    for start in range(1, search.running):
        at = start
        while at > 0 and _merit(search, at) > _merit(search, at - 1):
            codes[at], codes[at - 1] = codes[at - 1], codes[at]
            sums[at], sums[at - 1] = sums[at - 1], sums[at]
            squares[at], squares[at - 1] = squares[at - 1], squares[at]
            at -= 1
