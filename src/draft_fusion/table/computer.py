"""The computer's turns. It thinks off the event loop and moves by the same path as a person."""

import asyncio
import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import TypeVar

from draft_fusion.bots import make_bot
from draft_fusion.bots.levels import recipe_of
from draft_fusion.bots.workers import cores
from draft_fusion.game.moves import Move, Side
from draft_fusion.game.view import View
from draft_fusion.locales import Text
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.table import Table
from draft_fusion.web.http.limits import Limits
from draft_fusion.web.jobs.precompile import Warming

_NICENESS = 5
_RETRY_SECONDS = 2
_NOTICE_SECONDS = 3
_LEAST_SECONDS = 0.005

T = TypeVar("T")
log = logging.getLogger(__name__)


class Computer:
    def __init__(self, limits: Limits, warming: Warming) -> None:
        self._limits, self._warming = limits, warming
        # One core is left to the event loop, which is all that games between people need.
        self._threads = max(1, cores() - 1)
        self._searching = ThreadPoolExecutor(self._threads, "searching", _give_way)
        self._answering = ThreadPoolExecutor(1, "answering")
        self._searches = 0
        self._turns: dict[Table, asyncio.Task[None]] = {}

    def nudge(self, table: Table) -> None:
        """Starts on the table's move, if it is the computer's."""
        if table not in self._turns and _side_to_play(table):
            self._turns[table] = asyncio.create_task(self._take_turn(table))

    def close(self) -> None:
        for turn in self._turns.values():
            turn.cancel()
        for pool in (self._searching, self._answering):
            pool.shutdown(wait=False, cancel_futures=True)

    async def _move(self, level: str, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if (recipe := recipe_of(level)) and not recipe.playouts:
            # It answers at once, so it must not queue behind a search.
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._answering, _choose, level, view, None)
        return await self.think(partial(_choose, level, view))

    async def think(self, search: Callable[[float], T]) -> T:
        """Runs `search(seconds)` on a thread. It must keep to that time, in compiled code."""
        loop = asyncio.get_running_loop()
        self._searches += 1
        try:
            return await loop.run_in_executor(self._searching, lambda: search(self._seconds()))
        finally:
            self._searches -= 1

    def _seconds(self) -> float:
        # The queue shares one time cap: under load the computer plays worse, not later.
        share = min(1, self._threads / max(1, self._searches))
        return max(_LEAST_SECONDS, share * self._limits.thinking_ms / 1000)

    async def _take_turn(self, table: Table) -> None:
        try:
            while side := _side_to_play(table):
                n, view = table.standing.n, table.game.view(side)
                level = str(table.sheet.seats[side].level)
                await self._warm_up(table, level)
                await self._play(table, await self._move(level, view), n)
        except Exception:
            log.exception("The computer failed at table %s", table.id)
            table.close(RefusedError(Code.STALE, Text("The computer could not make its move.")))
        finally:
            del self._turns[table]

    async def _warm_up(self, table: Table, level: str) -> None:
        """A level's first compile takes long enough to look like a hang, so the table is told."""
        while not (ready := self._warming.levels[level]).is_set():
            try:
                await asyncio.wait_for(ready.wait(), _NOTICE_SECONDS)
            except TimeoutError:
                text = Text("The computer is warming up. Only the very first game waits for this.")
                table.warn(RefusedError(Code.WARMING, text))

    async def _play(self, table: Table, move: Move, n: int) -> None:
        """A reply that comes after a resignation or a deletion is refused, and dropped."""
        while True:
            try:
                return await table.play(move, n, None)
            except RefusedError as error:
                if error.code is not Code.STORAGE:
                    return
                table.warn(error)
            await asyncio.sleep(_RETRY_SECONDS)


def _give_way() -> None:
    """Lowers this thread's priority, so that a busy core goes to the event loop first."""
    if sys.platform == "linux":  # Elsewhere it would lower the whole process's.
        with suppress(OSError):
            os.nice(_NICENESS)


def _choose(level: str, view: View, seconds: float | None) -> Move:
    return make_bot(level, seconds=seconds).choose(view)


def _side_to_play(table: Table) -> Side | None:
    if table.sheet.kind != "computer" or table.closed or table.status != "playing":
        return None
    return next((side for side in table.standing.to_move if table.sheet.seats[side].level), None)
