"""The authority over one game. It stores every change before anyone hears of it."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cached_property
from typing import Any, Protocol

from draft_fusion.cards import Deck
from draft_fusion.game.boxscore import Line, box_score
from draft_fusion.game.game import Game
from draft_fusion.game.moves import Move, Side, Verb
from draft_fusion.game.rules import Rules
from draft_fusion.game.view import View
from draft_fusion.locales import Text
from draft_fusion.table.deals import Dealer
from draft_fusion.table.group_results import saved_result
from draft_fusion.table.metadata import Metadata, Summary, new_id
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.storage import Change, ConflictError, SavedTable, Storage, deck_key


class Listener(Protocol):
    """Somebody at the table. No method may wait: a slow reader must hold nobody up."""

    @property
    def visitor(self) -> str | None:
        """None for a spectator."""

    @property
    def visible(self) -> bool:
        """Whether its page is on a screen, as far as the page has said."""

    def refresh(self) -> None: ...

    def warn(self, why: RefusedError) -> None: ...

    def dismiss(self, why: RefusedError) -> None: ...


class Table:
    """`game`, `metadata`, `summary` and `status` are what is stored: replaced, never changed.

    `public` is a spectator's view of the game. `seatings` caches that part of each reader's state.
    `observers` are called after each change, and when a listener comes or goes. A visitor whom
    one puts in `unseen` stays there until a visible page of theirs is heard from.
    """

    def __init__(
        self,
        saved: SavedTable,
        metadata: Metadata,
        game: Game,
        storage: Storage,
        on_change: Callable[["Table"], None],
    ) -> None:
        self.id, self.deck_key, self.updated = saved.id, saved.deck, saved.updated
        self.metadata, self.game = metadata, game
        self.public = game.view(None)
        self.summary = Summary.of(len(game.moves), self.public)
        self.status = metadata.status(self.summary)
        self.listeners: list[Listener] = []
        self.observers = [on_change]
        self.unseen: set[str] = set()
        self.seatings: dict[tuple[str, ...], out.Seating] = {}
        # How Legend has done with the same deal, once somebody has asked.
        self.legend: out.Score | None = None
        self.last_used = time.monotonic()
        self.closed: RefusedError | None = None
        self._storage, self._revision = storage, saved.revision
        self._lock = asyncio.Lock()

    @cached_property
    def box(self) -> dict[Side, list[Line]]:
        """Only for a game that is over."""
        return box_score(self.game.events(None))

    @property
    def in_use(self) -> bool:
        return bool(self.listeners) or self._lock.locked()

    def is_visible_to(self, visitor: str) -> bool:
        return any(each.visible and each.visitor == visitor for each in self.listeners)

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
        """Retires this object. Whoever asks the lobby again gets what is stored."""
        self.closed = why
        dismissed, self.listeners = self.listeners, []
        for listener in dismissed:
            listener.dismiss(why)

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """One change at a time: check inside this, then call `save`."""
        async with self._lock:
            if self.closed:
                raise self.closed
            yield

    async def save(
        self,
        metadata: Metadata,
        *,
        rematch: tuple[SavedTable, Deck] | None = None,
        unseated: RefusedError | None = None,
    ) -> None:
        """Stores new metadata, in one write with a new table if there is one.

        A change that takes somebody's seat gives `unseated`, which their sockets are told.
        """
        await self._store(
            self.summary,
            metadata=metadata.model_dump_json(),
            holders=sorted(metadata.holders),
            rematch=rematch,
            result=saved_result(metadata, self.summary, self.game),
        )
        self.metadata, self.status = metadata, metadata.status(self.summary)
        for listener in list(self.listeners):
            if unseated and listener.visitor and listener.visitor not in metadata.holders:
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
            if since or n > self.summary.n:
                raise RefusedError(Code.STALE, Text("The game has moved on since that move."))

            game = self.game.copy()
            game.play(move)
            public = game.view(None)
            summary = Summary.of(self.summary.n + 1, public)
            new_chance = game.chances_met != self.game.chances_met
            chance = json.dumps(game.chance()) if new_chance else None
            result = saved_result(self.metadata, summary, game)
            played = summary.n, str(game.moves[-1])
            await self._store(summary, move=played, chance=chance, result=result)
            self.game, self.public, self.summary = game, public, summary
            self.status = self.metadata.status(summary)
            acknowledge(False)
            self._announce()

    def view_for_hint(self, side: Side, visitor: str, n: int) -> View:
        """The visitor's own view of state `n`, if it is their move and hints are allowed."""
        self.check_seat(side, visitor)
        self.check_playing()
        if not self.metadata.hints:
            self.check_not_fixed()
            raise RefusedError(Code.FORBIDDEN, Text("Hints need both players to agree."))
        if n != self.summary.n:
            raise RefusedError(Code.STALE, Text("The game has moved on since that move."))
        if side not in self.summary.to_move:
            raise RefusedError(Code.NOT_NOW, Text("It is the other side's move."))
        return self.game.view(side)

    def check_seat(self, side: Side, visitor: str | None) -> None:
        seat = self.metadata.seats[side]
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

    def check_not_fixed(self) -> None:
        if self.metadata.group:
            text = Text("The group's link decides about hints and sums.")
            raise RefusedError(Code.FORBIDDEN, text)

    def _played_since(self, n: int, move: Move) -> tuple[Move, ...]:
        """The moves after state `n`, less the other line-up: the two are made at the same time."""
        since = self.game.moves[n:]
        if since and move.verb is since[0].verb is Verb.LINEUP and since[0].side is not move.side:
            return since[1:]
        return since

    async def _store(self, summary: Summary, **changes: Any) -> None:
        now = self.updated if self.status == "over" else time.time()  # It keeps its date.
        change = Change(self.id, self._revision, summary.model_dump_json(), now, **changes)
        try:
            await self._storage.update(change)
        except ConflictError:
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
        for observer in self.observers:
            observer(self)


def new_game(metadata: Metadata, deck: Deck) -> Game:
    """The start of a table's game, with its rules and its deal."""
    rules = Rules.from_json(metadata.rules)
    return Game(deck, rules, source=Dealer(metadata.deal, deck, rules) if metadata.deal else None)


def new_table(metadata: Metadata, game: Game) -> SavedTable:
    return SavedTable(
        new_id(),
        deck_key(game.deck),
        metadata.model_dump_json(),
        Summary.of(len(game.moves), game.view(None)).model_dump_json(),
        time.time(),
        chance=json.dumps(game.chance()),
        moves=[str(move) for move in game.moves],
        holders=sorted(metadata.holders),
    )


def reloaded() -> RefusedError:
    return RefusedError(Code.STALE, Text("The game is being loaded again. Try once more."))
