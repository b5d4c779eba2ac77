"""Matches between two bots: pairs of games on one deal, with the seats exchanged."""

import hashlib
import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from draft_fusion.bots.arena import MOVES_MADE, PAIR_SCORES, play_pairs, seeds_of
from draft_fusion.bots.builtin import bot_states
from draft_fusion.bots.deck_analysis import analyse_deck
from draft_fusion.bots.levels import recipe_of
from draft_fusion.bots.loading import Bot, checked_move, make_bot
from draft_fusion.bots.workers import Threads, Workers
from draft_fusion.cards import Deck
from draft_fusion.engine.rng import as_seed
from draft_fusion.engine.runtime.layout import Array
from draft_fusion.game.arguments import deck_and_rules, whole
from draft_fusion.game.codec import Codec, codec_for
from draft_fusion.game.game import Game
from draft_fusion.game.moves import SIDES
from draft_fusion.game.rules import Rules
from draft_fusion.locales import Text

_Z = 1.959964
# A batch is some tens of milliseconds of work: about this many games, or playouts of one.
_GAMES_A_BATCH = 8000
_DECISIONS = 25


@dataclass(frozen=True)
class MatchResult:
    """`score` is the first bot's share, with a draw as half; `low` to `high` its 95% interval."""

    games: int
    moves: int
    score: float
    low: float
    high: float
    seed: int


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
) -> MatchResult:
    """An odd number of games is rounded up. `progress` hears how many more are done."""
    if (games := whole("games", games)) < 1:
        raise ValueError(f"a match needs at least one game, not {games}")
    seed = secrets.randbits(32) if seed is None else whole("seed", seed)
    codec = codec_for(*deck_and_rules(deck, rules))
    one, other = recipe_of(first), recipe_of(second)
    if one and other:
        work = partial(_compiled_pairs, codec, bot_states(one, other), seed)
        batch = _GAMES_A_BATCH // (2 + 2 * _DECISIONS * (one.playouts + other.playouts)) or 1
    else:
        work, batch = partial(_refereed_pairs, codec, (first, second), seed), 4
    tally = np.zeros(PAIR_SCORES + 1, np.int64)
    for pairs, part in (workers or Threads()).map(work, (games + 1) // 2, batch):
        tally += part
        if progress:
            progress(2 * len(pairs))
    scores = tally[:PAIR_SCORES]
    return MatchResult(2 * int(scores.sum()), int(tally[MOVES_MADE]), *_interval(scores), seed)


def _interval(pairs: Array) -> tuple[float, float, float]:
    """Wilson's interval, on as many coin tosses as would vary as the pairs did."""
    shares, count = np.linspace(0, 1, PAIR_SCORES), int(pairs.sum())
    score = float(shares @ pairs) / count
    # Adding one pair won and one lost keeps a short or lopsided match from looking certain.
    padded = pairs + (shares % 1 == 0)
    mean = float(np.average(shares, weights=padded))
    tosses = count * mean * (1 - mean) / float(np.average((shares - mean) ** 2, weights=padded))
    pull = _Z**2 / tosses
    centre = (score + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * (score * (1 - score) + pull / 4)) / (1 + pull)
    return score, max(0.0, min(score, centre - reach)), min(1.0, max(score, centre + reach))


def _compiled_pairs(codec: Codec, bots: Array, seed: int, pairs: range) -> Array:
    tally = np.zeros(PAIR_SCORES + 1, np.int64)
    play_pairs(
        codec.configs, analyse_deck(codec), bots, as_seed(seed), pairs.start, pairs.stop, tally
    )
    return tally


def _refereed_pairs(codec: Codec, names: tuple[str, str], seed: int, pairs: range) -> Array:
    """The same games as `_compiled_pairs` would play, with any bots."""
    tally = np.zeros(PAIR_SCORES + 1, np.int64)
    for pair in pairs:
        halves = 0
        for turn, seats in enumerate((SIDES, SIDES[::-1])):
            deal, *seeds = map(int, seeds_of(as_seed(seed), pair, turn))
            game = Game(codec.deck, codec.rules, seed=deal)
            bots = {s: (n, _seeded(n, own)) for s, n, own in zip(seats, names, seeds, strict=True)}
            while game.to_move:
                side, number = game.to_move[0], 2 * pair + turn + 1
                place = Text("game {game}, move {move}", game=number, move=len(game.moves) + 1)
                game.play(checked_move(*bots[side], game.view(side), place))
            halves += 1 if game.result == "draw" else 2 * (game.result == seats[0])
            tally[MOVES_MADE] += len(game.moves)
        tally[halves] += 1
    return tally


def _seeded(name: str, seed: int) -> Bot:
    if recipe_of(name) is None:  # our generator can be run backwards, to the deal
        seed = int.from_bytes(hashlib.sha256(seed.to_bytes(8)).digest()[:4])
    return make_bot(name, seed)
