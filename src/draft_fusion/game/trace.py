"""A game's positions as plain data, for comparing this engine with another."""

from collections.abc import Iterator
from typing import Any

from draft_fusion.game.events import Event
from draft_fusion.game.game import Game
from draft_fusion.game.moves import SIDES, Side


def position(game: Game) -> dict[str, Any]:
    view = game.view()
    return {
        "legal": sorted(str(move) for move in game.legal_moves()),
        "court": {side: five and [p.card.id for p in five] for side, five in view.court.items()},
        "hand": {side: list(game.view(side).hand) for side in SIDES},
        "tactics": view.tactics,
        "points": view.points,
        "baskets": view.baskets,
        "draw_pile": view.draw_pile,
        "result": view.result,
    }


def retrace(game: Game) -> Iterator[Game]:
    """The game before its first move and after each. It is one object: copy it to keep it."""
    again = game._again()
    yield again
    for move in game.moves:
        again.play(move)
        yield again


def open_events(game: Game, number: int) -> list[Event]:
    """A move's events with both sides' cards face up."""
    pairs = zip(*(game.events_of(number, side) for side in SIDES), strict=True)
    return [away if getattr(home, "side", None) is Side.AWAY else home for home, away in pairs]


def trace(game: Game) -> dict[str, Any]:
    return {"positions": [position(moment) for moment in retrace(game)]}
