"""The decks that visitors keep for their new games."""

import time
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from sqlite3 import Connection

from draft_fusion.cards import Deck
from draft_fusion.cards.pictures import Picture
from draft_fusion.locales import Plural, Text
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.storage import deck_key
from draft_fusion.web.http.limits import Limits
from draft_fusion.web.storage import picture_store, store
from draft_fusion.web.storage.database import Database

# The keeper of the deck that `serve --deck` names. No visitor's id is so short.
_SERVER = "server"


class DeckStore:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database, self._limits = database, limits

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
        key = deck_key(deck)

        def add_keeper(db: Connection) -> None:
            query = "SELECT count(*) FROM kept_decks WHERE visitor = ? AND deck != ?"
            most = self._limits.decks_per_visitor
            if db.execute(query, (visitor, key)).fetchone()[0] >= most:
                full = Plural(
                    "You can keep only {n} deck. Remove it first.",
                    "You can keep at most {n} decks. Remove one first.",
                    most,
                )
                raise RefusedError(Code.TOO_MANY, full)
            row = visitor, key, name, time.time_ns()
            db.execute("INSERT OR REPLACE INTO kept_decks VALUES (?, ?, ?, ?)", row)

        changes = [partial(_forget, visitor, replacing)] if replacing else []
        async with self._database.pictures_lock:
            try:
                if files and visitor != _SERVER:
                    await self._check_room(visitor, files)
                for picture_name, picture in (files or {}).items():
                    await picture_store.add(self._database, picture_name, picture)
                await self._database.write(*changes, partial(store.add_deck, deck), add_keeper)
            finally:
                await self._free_pictures()
        return key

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
        await self._database.write(partial(_forget, visitor, key))
        async with self._database.pictures_lock:
            await self._free_pictures()

    async def kept_by(self, visitor: str) -> list[out.KeptDeck]:
        query = "SELECT deck, name FROM kept_decks WHERE visitor = ? ORDER BY kept DESC"
        rows = await self._database.read(lambda db: db.execute(query, (visitor,)).fetchall())
        return [{"key": key, "name": name} for key, name in rows]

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
    store.drop_unused_deck(key, db)
