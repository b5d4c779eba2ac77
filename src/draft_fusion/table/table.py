"""The authority over one game. It stores every change before anyone hears of it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Protocol

from draft_fusion.game.game import Game
from draft_fusion.game.moves import Move, Side, Verb
from draft_fusion.game.view import View
from draft_fusion.locales import Text
from draft_fusion.table.metadata import Sheet, Standing, Status
from draft_fusion.table.protocol.messages import Json
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.web.storage import store
from draft_fusion.web.storage.database import Change, Database
from draft_fusion.web.storage.deck_store import deck_key


class Listener(Protocol):
    """Somebody at the table. No method may wait: a slow reader must hold nobody up."""

    @property
    def visitor(self) -> str | None:
        """None for a spectator."""

    def refresh(self) -> None: ...

    def warn(self, why: RefusedError) -> None: ...

    def dismiss(self, why: RefusedError) -> None: ...


class Table:
    """`game`, `sheet` and `standing` are always what is on disk: replaced, never changed.

    `public` is a spectator's view of the game. `seatings` keeps what each reader was told of the
    sheet and of who is here, until either changes.
    """

    def __init__(
        self,
        table_id: str,
        sheet: Sheet,
        game: Game,
        *,
        database: Database,
        on_change: Callable[["Table"], None],
        updated: float,
        revision: int = 0,
    ) -> None:
        self.id, self.sheet, self.game = table_id, sheet, game
        self.deck_key = deck_key(game.deck)
        self.public = game.view(None)
        self.standing = Standing.of(len(game.moves), self.public)
        self.updated = updated
        self.listeners: list[Listener] = []
        self.seatings: dict[tuple[str, ...], Json] = {}
        self.last_used = time.monotonic()
        self.closed: RefusedError | None = None
        self._database, self._on_change, self._revision = database, on_change, revision
        self._lock = asyncio.Lock()

    @property
    def status(self) -> Status:
        return self.sheet.status(self.standing)

    @property
    def in_use(self) -> bool:
        return bool(self.listeners) or self._lock.locked()

    def join(self, listener: Listener) -> None:
        if self.closed:
            raise self.closed
        self.listeners.append(listener)
        self._reseat()

    def leave(self, listener: Listener) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)
            self._reseat()

    def warn(self, why: RefusedError) -> None:
        for listener in list(self.listeners):
            listener.warn(why)

    def close(self, why: RefusedError) -> None:
        """Retires this object. Whoever asks the lobby again gets what is on disk."""
        self.closed = why
        dismissed, self.listeners = self.listeners, []
        for listener in dismissed:
            listener.dismiss(why)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """One change at a time: check inside this, then call `rewrite`."""
        async with self._lock:
            if self.closed:
                raise self.closed
            yield

    async def rewrite(
        self, sheet: Sheet, *also: Change, unseated: RefusedError | None = None
    ) -> None:
        """Stores a new sheet, with any other changes that must stand or fall with it.

        A change that takes somebody's seat gives `unseated`, which their sockets are told.
        """
        await self._store(self.standing, partial(store.set_sheet, self.id, sheet), *also)
        self.sheet = sheet
        for listener in list(self.listeners):
            if unseated and listener.visitor and listener.visitor not in sheet.holders:
                self.listeners.remove(listener)
                listener.dismiss(unseated)
        self._reseat()

    async def play(
        self,
        move: Move,
        n: int,
        visitor: str | None,
        acknowledge: Callable[[bool], None] = lambda repeated: None,
    ) -> None:
        """Plays the answer to state `n`, for a visitor or (None) the computer, at most once."""
        async with self.changing():
            self.check_seat(move.side, visitor)
            since = self._played_since(n, move)
            if since and str(since[0]).lower() == str(move).lower():
                acknowledge(True)
                return
            self.check_playing()
            if since or n > self.standing.n:
                raise RefusedError(Code.STALE, Text("The game has moved on since that move."))

            game = self.game.copy()
            game.play(move)
            public = game.view(None)
            standing = Standing.of(self.standing.n + 1, public)
            changes = [partial(store.add_move, self.id, standing.n, str(game.moves[-1]))]
            if game.chances_met != self.game.chances_met:
                changes.append(partial(store.set_chance, self.id, game.chance()))
            await self._store(standing, *changes)
            self.game, self.public, self.standing = game, public, standing
            acknowledge(False)
            self._announce()

    def view_for_hint(self, side: Side, visitor: str, n: int) -> View:
        """The visitor's own view of state `n`, if it is their move and hints are allowed."""
        self.check_seat(side, visitor)
        self.check_playing()
        if not self.sheet.hints:
            raise RefusedError(Code.FORBIDDEN, Text("Hints need both players to agree."))
        if n != self.standing.n:
            raise RefusedError(Code.STALE, Text("The game has moved on since that move."))
        if side not in self.standing.to_move:
            raise RefusedError(Code.NOT_NOW, Text("It is the other side's move."))
        return self.game.view(side)

    def check_seat(self, side: Side, visitor: str | None) -> None:
        seat = self.sheet.seats[side]
        if seat.holder != visitor or not (visitor or seat.level):
            raise RefusedError(Code.FORBIDDEN, Text("That seat is not yours."))

    def check_playing(self) -> None:
        if self.status == "waiting":
            raise RefusedError(Code.NOT_NOW, Text("The other player has not joined yet."))
        if self.status == "over":
            raise RefusedError(Code.NOT_NOW, Text("This game has ended."))

    def check_over(self) -> None:
        if self.status != "over":
            raise RefusedError(Code.UNFINISHED, Text("That has to wait until the game is over."))

    def _played_since(self, n: int, move: Move) -> tuple[Move, ...]:
        """The moves after state `n`, less the other line-up: the two are made at the same time."""
        since = self.game.moves[n:]
        if since and move.verb is since[0].verb is Verb.LINEUP and since[0].side is not move.side:
            return since[1:]
        return since

    async def _store(self, standing: Standing, *changes: Change) -> None:
        now = self.updated if self.status == "over" else time.time()  # It keeps its date.
        advance = partial(store.advance, self.id, self._revision, standing, now)
        try:
            await self._database.write(advance, *changes)
        except store.OvertakenError:
            self.close(why := reloaded())
            raise why from None
        self._revision += 1
        self.updated = now

    def _reseat(self) -> None:
        self.seatings.clear()
        self._announce()

    def _announce(self) -> None:
        self.last_used = time.monotonic()
        for listener in list(self.listeners):
            listener.refresh()
        self._on_change(self)


def reloaded() -> RefusedError:
    return RefusedError(Code.STALE, Text("The game is being loaded again. Try once more."))
