"""All the tables of a server: opens new ones, loads saved ones and unloads the idle."""

import asyncio
import json
import logging
import time
from collections import Counter
from collections.abc import Callable
from functools import partial

from draft_fusion.bots import LEVELS
from draft_fusion.cards import Deck
from draft_fusion.game.game import Game
from draft_fusion.locales import Text
from draft_fusion.table.computer import Computer
from draft_fusion.table.metadata import Sheet, Standing
from draft_fusion.table.protocol.refusals import Code, RefusedError, no_such_game, server_full
from draft_fusion.table.table import Table, reloaded
from draft_fusion.web.http.limits import BURST_SECONDS, CodeGuesses, Limits, RateLimiter
from draft_fusion.web.http.tokens import new_id
from draft_fusion.web.jobs.precompile import Warming
from draft_fusion.web.jobs.queue import Jobs
from draft_fusion.web.storage import store
from draft_fusion.web.storage.database import Change, Database
from draft_fusion.web.storage.deck_store import Shelf, add_deck, deck_key

log = logging.getLogger(__name__)


class Lobby:
    def __init__(self, database: Database, limits: Limits, deck: Deck) -> None:
        self.database, self.limits = database, limits
        self.shelf = Shelf(database, deck, limits.decks_per_visitor)
        self.jobs = Jobs(limits)
        self.warming = Warming()
        self.computer = Computer(limits, self.warming)
        self.loaded: dict[str, Table] = {}
        self.sockets: Counter[str] = Counter()
        self.wrong_codes = CodeGuesses(limits)
        rate = limits.messages_per_address
        self.messages = RateLimiter(rate, rate * BURST_SECONDS)
        self._new_tables = RateLimiter(limits.tables_per_hour / 3600, limits.tables_per_hour)
        self._loading: dict[str, asyncio.Task[Table]] = {}

    async def admit(self, visitor: str, address: str) -> None:
        """Comes before making a game: counts it against the limits and waits for the engine."""
        if not self._new_tables[address].take():
            raise RefusedError(Code.TOO_MANY, Text("That is too many new games. Wait a little."))
        limit = self.limits.games_per_visitor
        if await self.database.read(partial(store.count_tables_of, visitor)) >= limit:
            raise RefusedError(
                Code.TOO_MANY, Text("You can keep at most {n} games. Delete some first.", n=limit)
            )
        await self.warming.engine.wait()

    def draw_up(self, sheet: Sheet, game: Game) -> tuple[str, list[Change]]:
        """A new table's id, and the changes that will store it."""
        table_id, key = new_id(), deck_key(game.deck)
        add_table = partial(store.add_table, table_id, key, sheet, game, time.time())
        return table_id, [partial(add_deck, game.deck), add_table]

    async def open(self, sheet: Sheet, game: Game) -> str:
        """Stores a new table, which may start from any position, and returns its id."""
        table_id, changes = self.draw_up(sheet, game)
        await self.database.write(*changes)
        return table_id

    async def table(self, table_id: str) -> Table:
        """The one live object for a table. This checks nobody's right to it."""
        table = self.loaded.get(table_id)
        if table and not table.closed:
            table.last_used = time.monotonic()
            return table
        if table_id not in self._loading:
            self._loading[table_id] = asyncio.create_task(self._load(table_id))
        return await asyncio.shield(self._loading[table_id])

    async def table_of(self, table_id: str, visitor: str) -> Table:
        """A table at which the visitor holds a seat."""
        if not await self.database.read(partial(store.holds, table_id, visitor)):
            raise no_such_game()
        table = await self.table(table_id)
        if visitor not in table.sheet.holders:
            raise no_such_game()
        return table

    async def keep_tidy(self) -> None:
        idle = self.limits.idle_ms / 1000
        while True:
            await asyncio.sleep(idle / 4)
            self._unload(lambda table: time.monotonic() - table.last_used > idle)
            self.jobs.tidy()

    def _unload(self, due: Callable[[Table], bool]) -> None:
        for table in list(self.loaded.values()):
            if table.closed or (not table.in_use and due(table)):
                table.close(table.closed or reloaded())
                del self.loaded[table.id]

    async def _load(self, table_id: str) -> Table:
        try:
            await self.warming.engine.wait()
            saved = await self.database.read(partial(store.saved_table, table_id))
            if saved is None:
                raise no_such_game()
            table = await self._restore(saved)
            if len(self.loaded) >= self.limits.loaded_tables:
                self._unload(lambda table: True)
            if len(self.loaded) >= self.limits.loaded_tables:
                raise server_full()
            self.loaded[table_id] = table
            return table
        finally:
            del self._loading[table_id]

    async def _restore(self, saved: store.SavedTable) -> Table:
        try:
            sheet = Sheet.model_validate_json(saved.row.sheet)
            if any(seat.level not in (None, *LEVELS) for seat in sheet.seats.values()):
                raise ValueError("the computer's level is unknown")
            deck = await self.shelf.deck(saved.row.deck)
            dice, shuffles = json.loads(saved.chance)
            record = {
                "format": "draft-fusion-record",
                "version": 1,
                "players": {"home": "Home", "away": "Away"},
                "rules": sheet.rules,
                "deck": deck,
                "dice": dice,
                "shuffles": shuffles,
                "moves": saved.moves,
            }
            game = await asyncio.to_thread(Game.from_json, record)
            if len(game.moves) != Standing.model_validate_json(saved.row.standing).n:
                raise ValueError("moves are missing")
        except (ValueError, TypeError) as error:
            if isinstance(error, RefusedError) and (error.passing or self.database.damaged):
                raise
            # The cause may quote secret cards, so only its kind is logged.
            log.error("Table %s is damaged (%s)", saved.row.id, type(error).__name__)
            raise RefusedError(
                Code.DAMAGED, Text("This saved game is damaged. Your other games are not affected.")
            ) from error
        return Table(
            saved.row.id,
            sheet,
            game,
            database=self.database,
            on_change=self.computer.nudge,
            updated=saved.row.updated,
            revision=saved.revision,
        )
