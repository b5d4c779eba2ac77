"""From a link's finished games to the figures on its owner's page."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from draft_fusion.bots.match import wilson
from draft_fusion.cards import TEAM_COLOURS
from draft_fusion.game.moves import SIDES, Side
from draft_fusion.table import sums
from draft_fusion.table.group_results import GroupResult
from draft_fusion.table.levels import level_named
from draft_fusion.web.groups import messages
from draft_fusion.web.storage.group_store import FinishedGame, Player


class Played(NamedTuple):
    """A finished game, numbered from 1 in the order of ending."""

    number: int
    ended: float
    result: GroupResult

    @property
    def counted(self) -> bool:
        """A game given up before the first basket says nothing about the deck."""
        return not self.result.metadata.resigned or self.result.baskets > 0

    def score(self, side: Side) -> float:
        winner = self.result.metadata.result(self.result.summary)
        return 0.5 if winner == "draw" else float(winner == side)


def readable(stored: Iterable[FinishedGame], players: Iterable[Player]) -> list[Played]:
    games, names = [], dict(players)
    for number, (ended, result) in enumerate(stored, 1):
        with suppress(ValueError):  # The page says how many are missing.
            games.append(Played(number, ended, GroupResult.read(result, names)))
    return games


def results(
    link: messages.OwnedLink, players: list[Player], stored: list[FinishedGame], language: str
) -> messages.GroupResults:
    games = readable(stored, players)
    counted = [game for game in games if game.counted]
    with_computer = [game for game in counted if game.result.metadata.kind == "computer"]
    offered = Counter(card for game in counted for card in game.result.offered)
    picked = Counter(card for game in counted for card in game.result.picked)
    return {
        **link,
        "finished": [listing(game, language) for game in reversed(games)],
        "unreadable": len(stored) - len(games),
        "between_people": _scores([g for g in counted if g.result.metadata.kind != "computer"]),
        "against_computer": _scores(with_computer),
        "levels": _levels(with_computer, language),
        "picks": {card: share(picked[card], times) for card, times in offered.items()},
        "pupils": pupils(players, games),
    }


def share(hits: float, tries: int) -> messages.Share:
    """With half a hit's correction for continuity, without which few games look too certain.

    A draw varies less than a coin's toss, so with draws the interval errs on the wide side.
    """
    low, _ = wilson(max(0, hits - 0.5) / tries, tries)
    _, high = wilson(min(tries, hits + 0.5) / tries, tries)
    return {"value": hits / tries, "low": low, "high": high, "n": tries}


def listing(game: Played, language: str) -> messages.GroupGame:
    metadata, summary = game.result.metadata, game.result.summary
    return {
        "number": game.number,
        "ended": int(game.ended),
        "kind": metadata.kind,
        "seats": {
            side: {
                "name": name,
                "player": metadata.seats[side].player,
                "coach": game.result.coaches[side],
                "points": summary.points[side],
                "comment": metadata.seats[side].comment,
            }
            for side, name in zip(SIDES, metadata.names(language), strict=True)
        },
        "result": metadata.result(summary),
        "resigned": metadata.resigned,
        "counted": game.counted,
    }


def pupils(players: Sequence[Player], games: Sequence[Played]) -> list[messages.Pupil]:
    sat: dict[int | None, list[tuple[Played, Side]]] = defaultdict(list)
    for game in reversed(games):
        for side, seat in game.result.metadata.seats.items():
            sat[seat.player].append((game, side))
    found: list[messages.Pupil] = []
    for number, name in players:
        seats = [game.result.metadata.seats[side] for game, side in sat[number]]
        scores = Counter(game.score(side) for game, side in sat[number])
        found.append(
            {
                "number": number,
                "name": name,
                "results": {"won": scores[1], "drawn": scores[0.5], "lost": scores[0]},
                "tally": sums.tally(seats),
                "missed": sums.missed(seats),
            }
        )
    return found


def _mean(scores: Sequence[float]) -> messages.Share | None:
    return share(sum(scores), len(scores)) if scores else None


def _scores(games: Sequence[Played]) -> messages.GroupScores:
    return {
        "games": len(games),
        "home": _mean([game.score(Side.HOME) for game in games]),
        "coaches": {
            colour: _mean(
                [g.score(s) for g in games for s in SIDES if g.result.coaches[s] == colour]
            )
            for colour in TEAM_COLOURS
        },
    }


def _levels(games: Sequence[Played], language: str) -> list[messages.LevelScore]:
    """The people's score against each level that they have met."""
    scores: dict[str, list[float]] = defaultdict(list)
    for game in games:
        for side, seat in game.result.metadata.seats.items():
            if seat.level:
                scores[seat.level].append(game.score(side.other))
    return [
        {
            "title": level.title.render(language) if (level := level_named(name)) else name,
            "people": _mean(own),
        }
        for name, own in scores.items()
    ]
