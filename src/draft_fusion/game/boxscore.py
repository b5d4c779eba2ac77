"""Each player's tally, from a game's events."""

from collections.abc import Iterable
from dataclasses import dataclass

from draft_fusion.game import events as ev
from draft_fusion.game.moves import SIDES, Side


@dataclass
class Line:
    player: str
    shots: int = 0
    baskets: int = 0
    threes: int = 0
    points: int = 0
    stops: int = 0
    passes: int = 0


def box_score(events: Iterable[ev.Event]) -> dict[Side, list[Line]]:
    """A line for everybody who has stood on court, in order of appearance."""
    lines: dict[Side, dict[str, Line]] = {side: {} for side in SIDES}

    def line(side: Side, player: str) -> Line:
        return lines[side].setdefault(player, Line(player))

    for event in events:
        match event:
            case ev.LineupShown(side, cards):
                for card in cards:
                    line(side, card)
            case ev.Substituted(side, incoming=incoming):
                line(side, incoming)
            case ev.Passed(side, passer=passer):
                line(side, passer).passes += 1
            case ev.Attacked(side, sum=total):
                line(side, total.player).shots += 1
            case ev.Stopped(side, player=player):
                line(side, player).stops += 1
            case ev.Scored(side, player=player, points=points):
                scorer = line(side, player)
                scorer.baskets += 1
                scorer.threes += points == 3
                scorer.points += points
    return {side: list(team.values()) for side, team in lines.items()}
