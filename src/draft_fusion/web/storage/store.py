"""The SQL for tables and codes. Each function takes a connection last, for use with `partial`."""

import json
from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

from draft_fusion.game.game import Game
from draft_fusion.table.metadata import Sheet, Standing


class OvertakenError(Exception):
    """Another process has changed or deleted the table since this one read it."""


class TableRow(NamedTuple):
    id: str
    deck: str
    sheet: str
    standing: str
    updated: float


class SavedTable(NamedTuple):
    row: TableRow
    revision: int
    chance: str
    moves: list[str]


class CodeRow(NamedTuple):
    digest: str
    table_id: str
    purpose: str
    issuer: str
    expires: float | None


def add_table(
    table_id: str, deck: str, sheet: Sheet, game: Game, now: float, db: Connection
) -> None:
    standing = Standing.of(len(game.moves), game.view(None)).model_dump_json()
    db.execute(
        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, 0, ?)",
        (table_id, deck, sheet.model_dump_json(), json.dumps(game.chance()), standing, now),
    )
    moves = [(table_id, n, str(move)) for n, move in enumerate(game.moves, 1)]
    db.executemany("INSERT INTO moves VALUES (?, ?, ?)", moves)
    _add_holders(table_id, sheet.holders, db)


def advance(table_id: str, revision: int, standing: Standing, now: float, db: Connection) -> None:
    """Opens every change to a table, and fails unless it is as this process last saw it."""
    changed = db.execute(
        "UPDATE tables SET revision = revision + 1, standing = ?, updated = ?"
        " WHERE id = ? AND revision = ?",
        (standing.model_dump_json(), now, table_id, revision),
    )
    if not changed.rowcount:
        raise OvertakenError


def add_move(table_id: str, n: int, move: str, db: Connection) -> None:
    db.execute("INSERT INTO moves VALUES (?, ?, ?)", (table_id, n, move))


def set_chance(table_id: str, chance: object, db: Connection) -> None:
    db.execute("UPDATE tables SET chance = ? WHERE id = ?", (json.dumps(chance), table_id))


def set_sheet(table_id: str, sheet: Sheet, db: Connection) -> None:
    db.execute("UPDATE tables SET sheet = ? WHERE id = ?", (sheet.model_dump_json(), table_id))
    db.execute("DELETE FROM holders WHERE table_id = ?", (table_id,))
    _add_holders(table_id, sheet.holders, db)


def _add_holders(table_id: str, holders: Iterable[str], db: Connection) -> None:
    db.executemany("INSERT INTO holders VALUES (?, ?)", [(table_id, each) for each in holders])


def drop_holder(table_id: str, visitor: str, db: Connection) -> None:
    """The table goes with its last holder, and its deck with the last table or keeper."""
    db.execute("DELETE FROM holders WHERE table_id = ? AND visitor = ?", (table_id, visitor))
    if db.execute("SELECT 1 FROM holders WHERE table_id = ?", (table_id,)).fetchone():
        return
    decks = db.execute("SELECT deck FROM tables WHERE id = ?", (table_id,)).fetchall()
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
    for (deck,) in decks:
        drop_unused_deck(deck, db)


def drop_unused_deck(key: str, db: Connection) -> None:
    db.execute(
        "DELETE FROM decks WHERE key = ? AND NOT EXISTS (SELECT 1 FROM tables WHERE deck = key)"
        " AND NOT EXISTS (SELECT 1 FROM kept_decks WHERE deck = key)",
        (key,),
    )


def saved_table(table_id: str, db: Connection) -> SavedTable | None:
    found = db.execute(
        "SELECT id, deck, sheet, standing, updated, revision, chance FROM tables WHERE id = ?",
        (table_id,),
    ).fetchone()
    if found is None:
        return None
    moves = db.execute("SELECT move FROM moves WHERE table_id = ? ORDER BY n", (table_id,))
    *row, revision, chance = found
    return SavedTable(TableRow(*row), revision, chance, [move for (move,) in moves])


def tables_of(visitor: str, db: Connection) -> list[TableRow]:
    rows = db.execute(
        "SELECT id, deck, sheet, standing, updated FROM holders JOIN tables ON id = table_id"
        " WHERE visitor = ? ORDER BY updated DESC",
        (visitor,),
    )
    return [TableRow(*row) for row in rows]


def count_tables_of(visitor: str, db: Connection) -> int:
    return int(
        db.execute("SELECT count(*) FROM holders WHERE visitor = ?", (visitor,)).fetchone()[0]
    )


def holds(table_id: str, visitor: str, db: Connection) -> bool:
    query = "SELECT 1 FROM holders WHERE table_id = ? AND visitor = ?"
    return db.execute(query, (table_id, visitor)).fetchone() is not None


def add_code(code: CodeRow, db: Connection) -> None:
    """Replaces the issuer's earlier code for the same purpose."""
    db.execute(
        "DELETE FROM codes WHERE table_id = ? AND purpose = ? AND issuer = ?",
        (code.table_id, code.purpose, code.issuer),
    )
    db.execute("INSERT INTO codes VALUES (?, ?, ?, ?, ?)", code)


def find_code(digest: str, db: Connection) -> CodeRow | None:
    found = db.execute("SELECT * FROM codes WHERE digest = ?", (digest,)).fetchone()
    return CodeRow(*found) if found else None


def drop_code(digest: str, db: Connection) -> None:
    db.execute("DELETE FROM codes WHERE digest = ?", (digest,))
