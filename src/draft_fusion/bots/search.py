"""Races a seat's moves against each other, over worlds that fit its sight.

Every move meets the same worlds, so that their difference is not the luck of the deal. The field
is halved as the budget goes, and a move that is clearly behind drops out at once.
"""

from typing import Annotated

import numpy as np

from draft_fusion.bots.deck_stats import Lore
from draft_fusion.bots.rollout import Style, instinct, play_out
from draft_fusion.engine.legal import list_moves
from draft_fusion.engine.moves import MOST_MOVES, Moves
from draft_fusion.engine.rng import LUCK, Luck, below, next_seed
from draft_fusion.engine.runtime.compiler import compiled, inlined
from draft_fusion.engine.runtime.layout import Byte, blank, layout, overwrite
from draft_fusion.engine.sight import Sight, imagine
from draft_fusion.engine.state import STATE, Box, Stage

Count = Annotated[int, np.int64]

# Instinct's own move keeps the lead unless the search finds better, as in a game already decided.
_BENEFIT_OF_DOUBT = 0.002
# It also starts so many wins ahead, or a short search would trade it for a lucky rival.
_PLAIN_START, _STUDIED_START = 3.0, 1.0
# Line-ups this close to the best are played as often, so that nobody can count on one.
_AS_GOOD = 0.01
_LINEUPS_KEPT = 4
_CLEARLY = 4.0
_WORLDS_A_CHECK = 32


class Race:
    style: Byte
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


RACE = layout(Race)


@compiled
def start_race(race: Race, sight: Sight, box: Box, lore: Lore, luck: Luck) -> None:
    """For a blank race with its style and budget set."""
    table, seat, side = sight.table, sight.seat, sight.side
    race.running = list_moves(table, seat, box, side, race.moves)
    race.fewest = _LINEUPS_KEPT if table.stage == Stage.LINEUP else 1
    race.favourite = instinct(table, seat, box, lore, race.style, side, luck)
    while race.fewest << race.halvings < race.running:
        race.halvings += 1


@inlined
def is_over(race: Race) -> bool:
    return race.running == 1 or race.spent + race.running > max(race.budget, MOST_MOVES)


@compiled
def run_race(race: Race, sight: Sight, box: Box, lore: Lore, luck: Luck, until: int) -> None:
    """Go on until so many playouts are spent. Where the caller pauses changes nothing."""
    world, trial, fate = blank(STATE), blank(STATE), blank(LUCK)
    while race.spent < until and not is_over(race):
        imagine(sight, luck, world)
        seed = next_seed(luck)
        for index in range(race.running):
            overwrite(trial, world)
            fate.counter = seed
            move = race.moves.codes[index]
            score = play_out(trial, sight, box, lore, race.style, sight.side, move, fate)
            race.sums[index] += score
            race.squares[index] += score * score
        race.spent += race.running
        race.worlds += 1
        if race.spent * race.halvings >= race.budget * (race.halved + 1):
            _rank(race)
            race.halved += 1
            race.running = max(min(race.fewest, race.running), (race.running + 1) // 2)
        elif race.worlds % _WORLDS_A_CHECK == 0:
            _rank(race)
            while race.running > race.fewest and _is_beaten(race, race.running - 1):
                race.running -= 1


@compiled
def winner(race: Race, luck: Luck) -> int:
    _rank(race)
    close = 1
    while close < min(race.fewest, race.running) and _mean(race, 0) - _mean(race, close) < _AS_GOOD:
        close += 1
    return int(race.moves.codes[below(luck, close)])


@inlined
def _mean(race: Race, index: int) -> float:
    worlds = max(1, race.worlds)
    if race.moves.codes[index] != race.favourite:
        return race.sums[index] / worlds
    start = _PLAIN_START if race.style == Style.PLAIN else _STUDIED_START
    return (race.sums[index] + start) / worlds + _BENEFIT_OF_DOUBT


@inlined
def _merit(race: Race, index: int) -> float:
    """A mean with luck taken out can stray above 1, but must not pass a move that always wins."""
    always_wins = race.sums[index] == race.squares[index] == race.worlds
    return _mean(race, index) + (1.0 if always_wins and race.style == Style.STUDIED else 0.0)


@inlined
def _variance(race: Race, index: int) -> float:
    """Of the mean. The floor is for rare outcomes that have not come up yet."""
    mean = race.sums[index] / race.worlds
    return (race.squares[index] / race.worlds - mean * mean + 0.25 / race.worlds) / race.worlds


@inlined
def _is_beaten(race: Race, index: int) -> bool:
    gap = max(0.0, _mean(race, 0) - _mean(race, index))
    return gap * gap > _CLEARLY**2 * (_variance(race, 0) + _variance(race, index))


@compiled
def _rank(race: Race) -> None:
    codes, sums, squares = race.moves.codes, race.sums, race.squares
    for start in range(1, race.running):
        at = start
        while at > 0 and _merit(race, at) > _merit(race, at - 1):
            codes[at], codes[at - 1] = codes[at - 1], codes[at]
            sums[at], sums[at - 1] = sums[at - 1], sums[at]
            squares[at], squares[at - 1] = squares[at - 1], squares[at]
            at -= 1
