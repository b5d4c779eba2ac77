"""The decks that visitors keep for their new games."""

import time
from functools import partial
from sqlite3 import Connection

from draft_fusion.cards import Deck
from draft_fusion.locales import Text
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.storage import deck_key
from draft_fusion.web.storage import store
from draft_fusion.web.storage.database import Database


class DeckStore:
    def __init__(self, database: Database, most_kept: int) -> None:
        self._database, self._most_kept = database, most_kept

    async def keep(self, visitor: str, deck: Deck, name: str) -> str:
        """Offers the deck for the visitor's new games, and returns its key. Again, it renames."""
        key = deck_key(deck)

        def add_keeper(db: Connection) -> None:
            query = "SELECT count(*) FROM kept_decks WHERE visitor = ? AND deck != ?"
            if db.execute(query, (visitor, key)).fetchone()[0] >= self._most_kept:
                full = Text("You can keep at most {n} decks. Remove one first.", n=self._most_kept)
                raise RefusedError(Code.TOO_MANY, full)
            row = visitor, key, name, time.time_ns()
            db.execute("INSERT OR REPLACE INTO kept_decks VALUES (?, ?, ?, ?)", row)

        await self._database.write(partial(store.add_deck, deck), add_keeper)
        return key

    async def forget(self, visitor: str, key: str) -> None:
        """Games that use the deck keep it."""
        query = "DELETE FROM kept_decks WHERE visitor = ? AND deck = ?"
        await self._database.write(
            lambda db: db.execute(query, (visitor, key)), partial(store.drop_unused_deck, key)
        )

    async def kept_by(self, visitor: str) -> list[out.KeptDeck]:
        query = "SELECT deck, name FROM kept_decks WHERE visitor = ? ORDER BY kept DESC"
        rows = await self._database.read(lambda db: db.execute(query, (visitor,)).fetchall())
        return [{"key": key, "name": name} for key, name in rows]
