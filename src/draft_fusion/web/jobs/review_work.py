"""The slow parts, which run on a thread or in the worker. Neither may import the routes."""

from collections.abc import Callable
from itertools import count
from typing import Any

from draft_fusion.game.game import Game
from draft_fusion.review import hints, review


def warm_hints() -> None:
    game = Game(seed=0)
    hints(game.view(game.to_move[0]))


def review_record(
    record: dict[str, Any], language: str, report: Callable[[float], None]
) -> dict[str, Any]:
    game, done = Game.from_json(record), count(1)
    return review(game, progress=lambda _: report(next(done) / len(game.moves))).to_json(language)
