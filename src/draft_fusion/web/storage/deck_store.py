"""The decks that visitors keep for their new games, and their unsaved edits to them."""

import asyncio
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from sqlite3 import Connection
from typing import NamedTuple
from weakref import WeakValueDictionary

from draft_fusion.cards import Deck
from draft_fusion.cards.pictures import Picture
from draft_fusion.locales import Plural, Text
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.protocol.messages import Caller, Json
from draft_fusion.table.protocol.refusals import Code, RefusedError, too_fast
from draft_fusion.table.storage import deck_key
from draft_fusion.web.http.limits import Limits, RateLimiter
from draft_fusion.web.storage import draft_store, picture_store, store
from draft_fusion.web.storage.database import Change, Database

# The keeper of the deck that `serve --deck` names. No visitor's id is so short.
_SERVER = "server"


class Origin(NamedTuple):
    """The deck that a version was made from. It may be gone, so the differences are kept in words.

    The built-in deck has no name. `differences` are by language.
    """

    key: str
    name: str | None
    differences: dict[str, list[Json]]

    def to_json(self, language: str) -> Json:
        worded = self.differences.get(language, self.differences["en"])
        return self._asdict() | {"differences": worded}


class DeckStore:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database, self._limits = database, limits
        self._edits = RateLimiter(limits.edits_per_hour / 3600, limits.edits_per_hour)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def keep(
        self,
        visitor: str,
        deck: Deck,
        name: str,
        files: Mapping[str, Picture] | None = None,
        replacing: str | None = None,
    ) -> str:
        """Offers the deck for the visitor's new games, and returns its key. Again, it renames.

        `files` are those of its pictures that may be new. It takes the place of `replacing`.
        """
        changes = [partial(_forget, visitor, replacing)] if replacing else []
        await self._write(visitor, files, *changes, partial(self._add_keeper, visitor, deck, name))
        return deck_key(deck)

    async def keep_version(self, visitor: str, deck: Deck, name: str, origin: Origin) -> None:
        """Keeps a draft beside the deck that it was made from, which then has no draft."""
        row = visitor, deck_key(deck), origin.key, origin.name, json.dumps(origin.differences)
        await self._database.write(
            partial(self._add_keeper, visitor, deck, name),
            lambda db: db.execute("INSERT INTO deck_origins VALUES (?, ?, ?, ?, ?)", row),
            partial(draft_store.discard, visitor, origin.key),
        )

    async def origin(self, visitor: str, key: str) -> Origin | None:
        query = "SELECT parent, parent_name, differences FROM deck_origins"
        query += " WHERE visitor = ? AND deck = ?"
        row = await self._database.read(lambda db: db.execute(query, (visitor, key)).fetchone())
        return Origin(row[0], row[1], json.loads(row[2])) if row else None

    def turn_of(self, visitor: str) -> asyncio.Lock:
        """To be held from reading a draft to changing it."""
        return self._turns.setdefault(visitor, asyncio.Lock())

    async def add_step(
        self, caller: Caller, base: str, deck: Deck, files: Mapping[str, Picture] | None
    ) -> None:
        if not self._edits[caller.address].take():
            raise too_fast()
        step = partial(draft_store.add_step, caller.visitor, base, deck)
        # Without new pictures, an edit need not wait for somebody's upload.
        await (self._write(caller.visitor, files, step) if files else self._database.write(step))

    async def take_step(self, visitor: str, base: str, *, undo: bool) -> None:
        await self._database.write(partial(draft_store.take_step, visitor, base, undo))

    async def discard_draft(self, visitor: str, base: str) -> None:
        await self._database.write(partial(draft_store.discard, visitor, base))

    async def keep_default(self, deck: Deck) -> None:
        """Stores the pictures of the server's own deck, and lets go of the last run's."""
        with suppress(RefusedError):  # The cause is logged, and saved games may still open.
            if deck.pictures:
                await self.keep(_SERVER, deck, "", deck.picture_files)
            for kept in await self.kept_by(_SERVER):
                if kept["key"] != deck_key(deck):
                    await self.forget(_SERVER, kept["key"])

    async def forget(self, visitor: str, key: str) -> None:
        """Games that use the deck keep it, and its pictures."""
        async with self.turn_of(visitor):
            await self._database.write(partial(_forget, visitor, key))
        async with self._database.pictures_lock:
            await self._free_pictures()

    async def kept_by(self, visitor: str) -> list[out.KeptDeck]:
        query = "SELECT deck, name FROM kept_decks WHERE visitor = ? ORDER BY kept DESC"
        rows = await self._database.read(lambda db: db.execute(query, (visitor,)).fetchall())
        return [{"key": key, "name": name} for key, name in rows]

    def _add_keeper(self, visitor: str, deck: Deck, name: str, db: Connection) -> None:
        key, most = deck_key(deck), self._limits.decks_per_visitor
        query = "SELECT count(*) FROM kept_decks WHERE visitor = ? AND deck != ?"
        if db.execute(query, (visitor, key)).fetchone()[0] >= most:
            full = Plural(
                "You can keep only {n} deck. Remove it first.",
                "You can keep at most {n} decks. Remove one first.",
                most,
            )
            raise RefusedError(Code.TOO_MANY, full)
        store.add_deck(deck, db)
        # Replacing the row would delete its origin.
        db.execute(
            "INSERT INTO kept_decks VALUES (?, ?, ?, ?) ON CONFLICT (visitor, deck)"
            " DO UPDATE SET name = excluded.name, kept = excluded.kept",
            (visitor, key, name, time.time_ns()),
        )

    async def _write(
        self, visitor: str, files: Mapping[str, Picture] | None, *changes: Change
    ) -> None:
        """Stores the pictures, and then the changes that refer to them."""
        async with self._database.pictures_lock:
            try:
                if files and visitor != _SERVER:
                    await self._check_room(visitor, files)
                for name, picture in (files or {}).items():
                    await picture_store.add(self._database, name, picture)
                await self._database.write(*changes)
            finally:
                await self._free_pictures()

    async def _free_pictures(self) -> None:
        with suppress(RefusedError):  # The sweep tries again.
            await picture_store.free_unused(self._database)

    async def _check_room(self, visitor: str, files: Mapping[str, Picture]) -> None:
        async def is_past(limit: int, keeper: str | None) -> bool:
            stored = await picture_store.sizes(self._database, keeper)
            more = [picture_store.size_of(files[name]) for name in files if name not in stored]
            return bool(more) and sum(stored.values()) + sum(more) > limit

        await self._free_pictures()
        if await is_past(most := self._limits.picture_bytes_per_visitor, visitor):
            text = Text(
                "You can keep at most {n} MB of pictures. Remove a deck that has some, and the "
                "games played with it.",
                n=f"{most / 2**20:.4g}",
            )
            raise RefusedError(Code.TOO_MANY, text)
        if await is_past(self._limits.picture_bytes, None):
            raise RefusedError(Code.TOO_MANY, Text("This server has no room for more pictures."))


def _forget(visitor: str, key: str, db: Connection) -> None:
    db.execute("DELETE FROM kept_decks WHERE visitor = ? AND deck = ?", (visitor, key))
    draft_store.discard(visitor, key, db)
    store.drop_unused_deck(key, db)
