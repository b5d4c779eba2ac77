"""The computer's turns. It moves by the same path as a person."""

import asyncio
import logging

from draft_fusion.game.moves import Move, Side
from draft_fusion.locales import Text
from draft_fusion.table.bots import Bots
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.table import Table

_RETRY_SECONDS = 2

log = logging.getLogger(__name__)


class Computer:
    def __init__(self, bots: Bots) -> None:
        self._bots = bots
        self._turns: dict[Table, asyncio.Task[None]] = {}

    def start_turn(self, table: Table) -> None:
        """Starts on the table's move, if it is the computer's."""
        if table not in self._turns and _side_to_play(table):
            self._turns[table] = asyncio.create_task(self._take_turn(table))

    def close(self) -> None:
        for turn in self._turns.values():
            turn.cancel()

    async def _take_turn(self, table: Table) -> None:
        try:
            while side := _side_to_play(table):
                n, view = table.summary.n, table.game.view(side)
                level = str(table.metadata.seats[side].level)
                await _play(table, await self._bots.move(level, view, table.warn), n)
        except Exception:
            log.exception("The computer failed at table %s", table.id)
            table.close(RefusedError(Code.STALE, Text("The computer could not make its move.")))
        finally:
            del self._turns[table]


async def _play(table: Table, move: Move, n: int) -> None:
    """A reply that comes after a resignation or a deletion is refused, and dropped."""
    while True:
        try:
            return await table.play(move, n, None)
        except RefusedError as error:
            if error.code is not Code.STORAGE:
                return
            table.warn(error)
        await asyncio.sleep(_RETRY_SECONDS)


def _side_to_play(table: Table) -> Side | None:
    if table.metadata.kind != "computer" or table.closed or table.status != "playing":
        return None
    return next((side for side in table.summary.to_move if table.metadata.seats[side].level), None)
