"""Checks the graph and the hints against what then happened, in games between bots.

    python benchmarks/calibration.py [--games 2000] [--seed 1] [PLAYER OPPONENT]

For each side that the player took, it prints how often positions were won, less their rating.
With --told the opponent's level is known, as at a table. With --grades it also reviews so many
games in full, for each bot's grades, the mean luck and the time that a review takes.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from draft_fusion import Deck, Game
from draft_fusion.bots import make_bot
from draft_fusion.bots.workers import Threads
from draft_fusion.engine.piles import rejects_in_pile
from draft_fusion.engine.runtime.layout import with_attributes
from draft_fusion.game.moves import SIDES, Side
from draft_fusion.review import hints, review
from draft_fusion.review.flips import SOURCE_NAMES
from draft_fusion.review.grading import Grade
from draft_fusion.review.lines import sure_winner
from draft_fusion.review.opponents import Matchup
from draft_fusion.review.report import seat_views, with_views
from draft_fusion.review.win_chance import HOME_SCORES, chance_now
from draft_fusion.workshop.files import read_deck

BANDS = 5


class Rating(NamedTuple):
    """What a side was told, and what it then scored."""

    side: Side
    chance: float
    score: float


def finished(options: argparse.Namespace, game: Game, first: Side, seed: int) -> Game:
    """The first bot has the side `first`."""
    bots = {
        side: make_bot(name, seed=-2 * seed - index)
        for index, (side, name) in enumerate(zip((first, first.other), options.bots, strict=True))
    }
    while game.to_move:
        game.play(bots[game.to_move[0]].choose(game.view(game.to_move[0])))
    return game


def played(options: argparse.Namespace, number: int) -> tuple[Game, Side]:
    """A game, and the side of the first bot, which takes turns at being home."""
    seed, first = options.seed * 10**7 + number, SIDES[number % 2]
    return finished(options, Game(options.deck, seed=seed), first, seed), first


def with_new_luck(game: Game, moves: int, seed: int) -> Game:
    """After so many moves, with the cards of the pile that nobody has seen in another order."""
    twin = game.rewound(moves, seed=seed)
    state = with_attributes(twin._position.state)[0]
    lowest = max(state.public.floor, rejects_in_pile(state.public, twin.view().engine.config))
    np.random.default_rng(seed).shuffle(state.pile[lowest : state.public.top])
    return twin


def advised(options: argparse.Namespace, game: Game, first: Side, number: int) -> Iterator[Rating]:
    """Some positions' best hints. Each is followed, and the game is finished several times over."""
    chance = Random(f"{options.seed} {number}")
    for at, (view, move) in enumerate(with_views(game.moves, seat_views(game))):
        may_ask = len(view.legal_moves) > 1 and move.side in sides_rated(options, first)
        if may_ask and not sure_winner(view) and chance.random() < options.advice:
            hint, scores = hints(view, opponent=options.bots[1] if options.told else None)[0], []
            for seed in (chance.getrandbits(48) for _ in range(options.endings)):
                twin = with_new_luck(game, at, seed)
                for step in hint.moves:
                    twin.play(step)
                scores.append(HOME_SCORES[finished(options, twin, first, seed).result])
            yield Rating(move.side, hint.chance, share_of(move.side, fmean(scores)))


def sides_rated(options: argparse.Namespace, first: Side) -> tuple[Side, ...]:
    """Between equals, both are the player."""
    return SIDES if options.bots[0] == options.bots[1] and not options.told else (first,)


def by_band(ratings: Iterable[Rating]) -> np.ndarray:
    """By side and band: the positions, and the sum of their scores less their ratings."""
    bands = np.zeros((len(SIDES), BANDS, 2))
    for side, chance, score in ratings:
        if 0 < chance < 1:  # a decided game would flatter the outer bands
            bands[SIDES.index(side), int(chance * BANDS)] += 1, score - chance
    return bands


def share_of(side: Side, chance: float) -> float:
    return chance if side is Side.HOME else 1 - chance


def computer_in(options: argparse.Namespace, first: Side) -> tuple[Side, str] | None:
    return (first.other, options.bots[1]) if options.told else None


def measured(options: argparse.Namespace, number: int) -> tuple[np.ndarray, np.ndarray]:
    """The graph and the hints, by band. A game's positions share its result, so a few will do."""
    game, first = played(options, number)
    seats, rated = seat_views(game), []
    matchup = Matchup.of_game(computer_in(options, first), with_views(game.moves, seats))
    for home, away in seats[number // 2 % options.stride :: options.stride]:
        chance = matchup.chance(home, Side.HOME, chance_now(home, away, options.worlds, number))
        for side in sides_rated(options, first):
            score = share_of(side, HOME_SCORES[game.result])
            rated.append(Rating(side, share_of(side, chance), score))
    return by_band(rated), by_band(advised(options, game, first, number))


def off_by(games: np.ndarray) -> str:
    """A game's positions share its result, so the 95% interval counts games and not positions."""
    counts, gaps = games.T
    if np.count_nonzero(counts) < 20:
        return "too few"
    off = gaps.sum() / counts.sum()
    margin = 1.96 * np.sqrt(np.sum((gaps - off * counts) ** 2)) / counts.sum()
    return f"{100 * off:+.1f} ± {100 * margin:.1f}"


def print_calibration(tables: dict[str, np.ndarray]) -> None:
    bands = [f"{100 * band // BANDS}–{100 * (band + 1) // BANDS}%" for band in range(BANDS)]
    print("| Won, less rated | All |", " | ".join(bands), "|")
    print("|---" * (2 + BANDS) + "|")
    for title, games in tables.items():
        sides = dict(zip(SIDES, games.swapaxes(0, 1), strict=True)) | {"both": games.sum(axis=1)}
        for side, own in sides.items():
            cells = [off_by(each) for each in (own.sum(axis=1), *own.swapaxes(0, 1))]
            print(f"| {title}, {side} |", " | ".join(cells), "|")


def print_luck(luck: np.ndarray, name: str) -> None:
    print(f"\nMean luck of {name} in a game, with its 95% interval:")
    for label, each in [("all", luck.sum(axis=1)), *zip(SOURCE_NAMES, luck.T, strict=True)]:
        margin = 1.96 * each.std() / np.sqrt(len(each))
        print(f"  {label:9}{100 * each.mean():+.1f} ± {100 * margin:.1f}")


def print_grades(options: argparse.Namespace) -> None:
    grades, accuracy, seconds = [Counter[Grade](), Counter[Grade]()], [0.0, 0.0], []
    luck = []
    for number in range(options.grades):
        game, first = played(options, number)
        start = time.process_time()
        report = review(game, computer=computer_in(options, first))
        seconds.append(time.process_time() - start)
        luck.append([report.luck(first, source) for source in SOURCE_NAMES])
        for index, side in enumerate((first, first.other)):
            grades[index].update(report.grades(side))
            accuracy[index] += report.accuracy(side)
    print(f"\nA game's mean, over {options.grades} full reviews:")
    for name, counts, marks in zip(options.bots, grades, accuracy, strict=True):
        means = ", ".join(f"{counts[grade] / options.grades:.1f} {grade}" for grade in Grade)
        print(f"  {name}: {means}; accuracy {marks / options.grades:.0%}")
    print(f"A review takes {np.median(seconds):.1f} s of CPU (median), {max(seconds):.1f} at most.")
    print_luck(np.array(luck), options.bots[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bots", nargs="*", default=["network", "network"], metavar="BOT")
    parser.add_argument("--told", action="store_true", help="of the second bot's level")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--worlds", type=int, default=200, help="playouts a position")
    parser.add_argument("--stride", type=int, default=8, help="rate one position in so many")
    parser.add_argument("--grades", type=int, default=0, metavar="GAMES")
    parser.add_argument(
        "--advice", type=float, default=0, help="the share of choices that get a hint"
    )
    parser.add_argument("--endings", type=int, default=8, help="games played on from each hint")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--deck", type=lambda name: read_deck(Path(name)), default=Deck.builtin())
    options = parser.parse_args()
    if len(options.bots) != len(SIDES):
        parser.error("name two bots, or none")
    if options.games:
        batches = Threads(options.threads).map(
            lambda part: [measured(options, number) for number in part], options.games, 10
        )
        games = (game for _, batch in batches for game in batch)
        graph, advice = map(np.array, zip(*games, strict=True))
        print(f"{options.games} games of {' against '.join(options.bots)}\n")
        print_calibration({"graph": graph} | ({"hints": advice} if options.advice else {}))
    if options.grades:
        print_grades(options)


if __name__ == "__main__":
    main()
