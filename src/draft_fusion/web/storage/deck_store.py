"""Stored decks, named by their content. All tables with the same deck share one object."""

import json
import time
from functools import lru_cache, partial
from sqlite3 import Connection
from weakref import WeakValueDictionary

from draft_fusion.cards import Deck
from draft_fusion.locales import Text
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.web.http.tokens import digest
from draft_fusion.web.storage import store
from draft_fusion.web.storage.database import Database


@lru_cache(maxsize=32)
def _written(deck: Deck) -> tuple[str, str]:
    rows = json.dumps(deck.rows())
    return digest(rows)[:24], rows


def deck_key(deck: Deck) -> str:
    return _written(deck)[0]


def add_deck(deck: Deck, db: Connection) -> None:
    """Goes in the same write as the table or keeper that refers to the deck."""
    db.execute("INSERT OR IGNORE INTO decks VALUES (?, ?)", _written(deck))


class Shelf:
    """`default` is the deck of a new game that names none."""

    def __init__(self, database: Database, default: Deck, most_kept: int) -> None:
        self.default = default
        self._database, self._most_kept = database, most_kept
        self._decks = WeakValueDictionary({deck_key(default): default})

    async def deck(self, key: str) -> Deck:
        if deck := self._decks.get(key):
            return deck
        return self._decks.setdefault(key, await self._database.read(partial(_read_deck, key)))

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

        await self._database.write(partial(add_deck, deck), add_keeper)
        return key

    async def forget(self, visitor: str, key: str) -> None:
        """Games that use the deck keep it."""
        query = "DELETE FROM kept_decks WHERE visitor = ? AND deck = ?"
        await self._database.write(
            lambda db: db.execute(query, (visitor, key)), partial(store.drop_unused_deck, key)
        )

    async def kept_by(self, visitor: str) -> list[dict[str, str]]:
        query = "SELECT deck, name FROM kept_decks WHERE visitor = ? ORDER BY kept DESC"
        rows = await self._database.read(lambda db: db.execute(query, (visitor,)).fetchall())
        return [{"key": key, "name": name} for key, name in rows]


def _read_deck(key: str, db: Connection) -> Deck:
    found = db.execute("SELECT rows FROM decks WHERE key = ?", (key,)).fetchone()
    if found is None:
        raise RefusedError(Code.NOT_FOUND, Text("There is no such deck."))
    if not isinstance(found[0], str) or not digest(found[0]).startswith(key):
        raise RefusedError(Code.DAMAGED, Text("This saved deck is damaged."))
    return Deck(json.loads(found[0]))
