"""The slow work that a table asks its host for: the computer's moves, hints and reviews."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from draft_fusion.bots import LEVELS, Level, make_bot
from draft_fusion.game.game import Game
from draft_fusion.game.moves import Move, Side
from draft_fusion.game.view import View
from draft_fusion.review import Hint, hints
from draft_fusion.review.report import review_steps
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.protocol.messages import Caller, Json
from draft_fusion.table.protocol.refusals import RefusedError, no_such_page
from draft_fusion.table.table import Table

T = TypeVar("T")


@dataclass(frozen=True)
class ReviewWork:
    """The review of a record, for a host to run at one go or a step at a time."""

    record: Json
    language: str
    viewer: Side

    def steps(self) -> Iterator[float | Json]:
        """The progress, from 0 to 1, and then the review."""
        game = Game.from_json(self.record)
        for moves, done in enumerate(review_steps(game, viewer=self.viewer), 1):
            yield done.to_json(self.language) if done else moves / len(game.moves)

    def __call__(self, report: Callable[[float], None]) -> Json:
        steps = self.steps()
        while isinstance(step := next(steps), float):
            report(step)
        return step


class Bots:
    """These work on the event loop itself, which suits a host with one player."""

    seconds = 1.0
    levels: Mapping[str, Level] = LEVELS
    _last_review: tuple[str, str, Json] | None = None

    @property
    def ready(self) -> bool:
        """Whether the engine can be called without waiting for a compile."""
        return True

    async def wait_until_ready(self) -> None:
        pass

    async def run(self, work: Callable[[], T]) -> T:
        """For anything else that can take long, such as replaying a record."""
        await asyncio.sleep(0)  # Messages that are waiting go out first.
        return work()

    async def move(self, level: str, view: View, warn: Callable[[RefusedError], None]) -> Move:
        """`warn` tells the table why the move is late."""
        return await self.run(lambda: make_bot(level, seconds=self.seconds).choose(view))

    async def added_move(self, level: str, table: Table, side: Side) -> Move | None:
        """The move of a bot that the host has added, or None if it cannot give one."""
        return None

    def added_end(self, level: str, table: Table, side: Side) -> None:
        """Tells such a bot that its game is over. It may be called again for the same game."""

    async def hints(self, view: View) -> tuple[Hint, ...]:
        return await self.run(lambda: hints(view, seconds=self.seconds))

    async def start_review(self, caller: Caller, table_id: str, work: ReviewWork) -> out.Job:
        self._last_review = caller.visitor, table_id, await self.run(lambda: work(lambda _: None))
        return {"id": table_id, "state": "done", "progress": 1, "ahead": 0, "error": None}

    def finished_review(self, caller: Caller, table_id: str, job_id: str) -> Json:
        if self._last_review and self._last_review[:2] == (caller.visitor, table_id):
            return self._last_review[2]
        raise no_such_page()
