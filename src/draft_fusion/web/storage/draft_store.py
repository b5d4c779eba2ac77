"""A visitor's unsaved edits to a deck. Each step is a stored deck, so it keeps its pictures.

`base` is the key of the saved deck. The draft is the last step that is not undone.
"""

from sqlite3 import Connection
from typing import NamedTuple

from draft_fusion.cards import Deck
from draft_fusion.table.storage import deck_key
from draft_fusion.web.storage import store
from draft_fusion.web.storage.database import Database

# Beyond these, the oldest steps are undone as one.
MOST_STEPS = 50
_OWN = "visitor = :visitor AND base = :base"


class Steps(NamedTuple):
    """The draft's key, and how many steps can be taken back, and taken again."""

    key: str
    undo: int
    redo: int


async def read(database: Database, visitor: str, base: str) -> Steps:
    query = f"SELECT deck, undone FROM draft_steps WHERE {_OWN} ORDER BY n"
    own = {"visitor": visitor, "base": base}
    steps = await database.read(lambda db: db.execute(query, own).fetchall())
    done = [key for key, undone in steps if not undone]
    return Steps(done[-1] if done else base, len(done), len(steps) - len(done))


async def base_of(database: Database, visitor: str, key: str) -> str | None:
    """The saved deck that this one is a step from."""
    query = "SELECT base FROM draft_steps WHERE visitor = ? AND deck = ?"
    row = await database.read(lambda db: db.execute(query, (visitor, key)).fetchone())
    return row[0] if row else None


def add_step(visitor: str, base: str, deck: Deck, db: Connection) -> None:
    """What was undone can no longer be redone."""
    own = {"visitor": visitor, "base": base, "deck": deck_key(deck)}
    store.add_deck(deck, db)
    last = f"SELECT coalesce(max(n), 0) FROM draft_steps WHERE {_OWN}"
    db.execute(f"INSERT INTO draft_steps VALUES (:visitor, :base, ({last}) + 1, :deck, 0)", own)
    newest = f"SELECT n FROM draft_steps WHERE {_OWN} AND NOT undone ORDER BY n DESC"
    _drop_steps(f"n NOT IN ({newest} LIMIT {MOST_STEPS})", own, db)


def take_step(visitor: str, base: str, undo: bool, db: Connection) -> None:
    """One step back, or one forward again."""
    nearest = f"SELECT {'max' if undo else 'min'}(n) FROM draft_steps WHERE {_OWN}"
    db.execute(
        f"UPDATE draft_steps SET undone = :undo WHERE {_OWN}"
        f" AND n = ({nearest} AND undone != :undo)",
        {"visitor": visitor, "base": base, "undo": undo},
    )


def discard(visitor: str, base: str, db: Connection) -> None:
    _drop_steps("TRUE", {"visitor": visitor, "base": base}, db)


def _drop_steps(condition: str, own: dict[str, str], db: Connection) -> None:
    steps = f"FROM draft_steps WHERE {_OWN} AND {condition}"
    decks = db.execute(f"SELECT DISTINCT deck {steps}", own).fetchall()
    db.execute(f"DELETE {steps}", own)
    for (key,) in decks:
        store.drop_unused_deck(key, db)
