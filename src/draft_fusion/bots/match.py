"""Matches between two bots: pairs of games on one deal, with the seats exchanged."""

import hashlib
import math
import os
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from draft_fusion.bots.arena import (
    HOME_HALVES,
    MOVES_MADE,
    PAIR_SCORES,
    TALLY_SIZE,
    play_pairs,
    seeds_of,
)
from draft_fusion.bots.builtin import bot_states, networks_for
from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.levels import Recipe, recipe_of
from draft_fusion.bots.loading import Bot, SeatedBot, make_bot
from draft_fusion.bots.workers import Threads, Workers
from draft_fusion.cards import Deck
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.errors import printable
from draft_fusion.game.arguments import deck_and_rules, whole
from draft_fusion.game.codec import Codec, codec_for
from draft_fusion.game.game import Game
from draft_fusion.game.moves import SIDES, Side
from draft_fusion.game.records import RecordError, write
from draft_fusion.game.rules import Rules
from draft_fusion.locales import Text

_Z = 1.959964
# A batch is some tens of milliseconds of work: about this many games, or playouts of one.
_GAMES_A_BATCH = 8000
_DECISIONS = 25


@dataclass(frozen=True)
class Thinking:
    """A bot's seconds for a move, by the clock."""

    mean: float
    longest: float


@dataclass(frozen=True)
class MatchResult:
    """`score` is the first bot's share, with a draw as half; `low` to `high` its 95% interval.

    `as_home` and `as_away` are its score from each seat. A timed match has each bot's `thinking`.
    """

    games: int
    moves: int
    score: float
    low: float
    high: float
    seed: int
    as_home: float
    as_away: float
    thinking: tuple[Thinking, ...] | None = field(default=None, compare=False)


@dataclass
class _Clock:
    moves: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, other: "_Clock") -> None:
        self.moves += other.moves
        self.seconds += other.seconds
        self.longest = max(self.longest, other.longest)


@dataclass
class _Batch:
    tally: Array = field(default_factory=lambda: np.zeros(TALLY_SIZE, np.int64))
    clocks: list[_Clock] = field(default_factory=lambda: [_Clock(), _Clock()])
    records: list[dict[str, Any]] = field(default_factory=list)


def play_match(
    first: str,
    second: str,
    games: int = 1000,
    *,
    seed: int | None = None,
    deck: Deck | None = None,
    rules: Rules | None = None,
    workers: Workers | None = None,
    progress: Callable[[int], None] | None = None,
    times: bool = False,
    records: str | os.PathLike[str] | None = None,
) -> MatchResult:
    """An odd number of games is rounded up. `progress` hears how many more are done.

    With `times` it uses one thread unless told, since bots in Python would wait for each other.
    `records` is a folder for every game's record.
    """
    if (games := whole("games", games)) < 1:
        raise ValueError(f"a match needs at least one game, not {games}")
    seed = secrets.randbits(32) if seed is None else whole("seed", seed)
    codec = codec_for(*deck_and_rules(deck, rules))
    one, other = recipe_of(first), recipe_of(second)
    folder = None if records is None else Path(records)
    if folder:
        _prepare(folder)
    if one and other and not (times or folder):
        work = partial(_compiled_pairs, codec, (one, other), seed)
        batch = _GAMES_A_BATCH // (2 + 2 * _DECISIONS * (one.effort + other.effort)) or 1
    else:
        work, batch = partial(_refereed_pairs, codec, (first, second), seed, bool(folder)), 4
    total, count = _Batch(), (games + 1) // 2
    for pairs, part in (workers or Threads(1 if times else None)).map(work, count, batch):
        total.tally += part.tally
        for clock, more in zip(total.clocks, part.clocks, strict=True):
            clock.add(more)
        if folder:
            for number, record in enumerate(part.records, 2 * pairs.start + 1):
                write(folder / f"game-{number:0{len(str(2 * count))}}.json", record)
        if progress:
            progress(2 * len(pairs))
    scores, at_home = total.tally[:PAIR_SCORES], int(total.tally[HOME_HALVES])
    halves = int(scores @ np.arange(PAIR_SCORES))
    return MatchResult(
        2 * count,
        int(total.tally[MOVES_MADE]),
        *_interval(scores),
        seed,
        at_home / (2 * count),
        (halves - at_home) / (2 * count),
        tuple(Thinking(c.seconds / c.moves, c.longest) for c in total.clocks) if times else None,
    )


def _interval(pairs: Array) -> tuple[float, float, float]:
    """Wilson's interval, on as many coin tosses as would vary as the pairs did."""
    shares, count = np.linspace(0, 1, PAIR_SCORES), int(pairs.sum())
    score = float(shares @ pairs) / count
    # Adding one pair won and one lost keeps a short or lopsided match from looking certain.
    padded = pairs + (shares % 1 == 0)
    mean = float(np.average(shares, weights=padded))
    tosses = count * mean * (1 - mean) / float(np.average((shares - mean) ** 2, weights=padded))
    return score, *wilson(score, tosses)


def wilson(score: float, tosses: float) -> tuple[float, float]:
    """The 95% interval of a share of so many coin tosses."""
    pull = _Z**2 / tosses
    centre = (score + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (score * (1 - score) + pull / 4)) / (1 + pull)
    return max(0.0, min(score, centre - reach)), min(1.0, max(score, centre + reach))


def _compiled_pairs(
    codec: Codec, recipes: tuple[Recipe, Recipe], seed: int, pairs: range
) -> _Batch:
    batch, bots = _Batch(), (bot_states(*recipes), networks_for(codec, *recipes))
    play_pairs(
        codec.configs,
        analyse_deck(codec),
        *bots,
        as_seed(seed),
        pairs.start,
        pairs.stop,
        batch.tally,
    )
    return batch


def _refereed_pairs(
    codec: Codec, names: tuple[str, str], seed: int, recorded: bool, pairs: range
) -> _Batch:
    """The same games as `_compiled_pairs` would play, with any bots."""
    batch = _Batch()
    for name in filter(recipe_of, names):
        _warm_up(name)
    for pair in pairs:
        halves = 0
        for turn, seats in enumerate((SIDES, SIDES[::-1])):
            deal, *seeds = map(int, seeds_of(as_seed(seed), pair, turn))
            game = Game(codec.deck, codec.rules, seed=deal, players=(names[turn], names[1 - turn]))
            bots = [SeatedBot(n, _seeded(n, own)) for n, own in zip(names, seeds, strict=True)]
            _referee(game, 2 * pair + turn + 1, seats, bots, batch.clocks)
            halves += 1 if game.result == "draw" else 2 * (game.result == seats[0])
            batch.tally[MOVES_MADE] += len(game.moves)
            batch.tally[HOME_HALVES] += 0 if turn else halves
            if recorded:
                batch.records.append(game.to_json())
        batch.tally[halves] += 1
    return batch


def _referee(
    game: Game, number: int, seats: Sequence[Side], bots: list[SeatedBot], clocks: list[_Clock]
) -> None:
    """Play a game out. The first bot comes first in `seats`, `bots` and `clocks`."""
    while game.result is None:
        side = game.to_move[0]
        bot, clock = bots[seats.index(side)], clocks[seats.index(side)]
        place = Text("game {game}, move {move}", game=number, move=len(game.moves) + 1)
        news, view, start = bot.news(game, side), game.view(side), perf_counter()
        move = bot.move(news, view, place)
        seconds = perf_counter() - start
        clock.add(_Clock(1, seconds, seconds))
        game.play(move)
    for side, bot in zip(seats, bots, strict=True):
        bot.end(bot.news(game, side), game.result, game.view(side), place)


@cache
def _warm_up(name: str) -> None:
    """So that compiling a built-in bot does not count as its thinking."""
    game = Game(seed=0)
    make_bot(name, seconds=0).choose(game.view(game.to_move[0]))


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = Text("It cannot be written ({cause}).", cause=error.strerror)
    else:
        if not any(folder.glob("game-*.json")):
            return
        cause = Text("It already holds the records of a match. Choose another folder.")
    raise RecordError(Text("{place}: {cause}", place=printable(str(folder)), cause=cause))


def _seeded(name: str, seed: int) -> Bot:
    if recipe_of(name) is None:  # our generator can be run backwards, to the deal
        seed = int.from_bytes(hashlib.sha256(seed.to_bytes(8)).digest()[:4])
    return make_bot(name, seed)
