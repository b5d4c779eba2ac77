"""A visitor's own games: list, step through, download and delete."""

import asyncio
import json
import time
from functools import partial

from fastapi import APIRouter, Request, Response

from draft_fusion.game.moves import SIDES, Side
from draft_fusion.locales import Text
from draft_fusion.table import seating
from draft_fusion.table.metadata import Sheet, Standing
from draft_fusion.table.protocol import states
from draft_fusion.table.protocol.messages import Json
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.table import Table
from draft_fusion.web.lobby import Lobby
from draft_fusion.web.routes.context import language_of, lobby_of, reply, visitor_of
from draft_fusion.web.storage import store

router = APIRouter(prefix="/api/tables")


async def finished_table(request: Request, table_id: str) -> Table:
    """The only door to a game's secrets: it is the visitor's own, and it is over."""
    table = await lobby_of(request).table_of(table_id, visitor_of(request))
    table.check_over()
    return table


@router.get("")
async def list_games(request: Request) -> Response:
    lobby, visitor, language = lobby_of(request), visitor_of(request), language_of(request)
    rows = await lobby.database.read(partial(store.tables_of, visitor))
    entries = (_entry(lobby, row, visitor, language) for row in rows)
    return reply({"tables": await asyncio.to_thread(list, entries)})  # There may be a thousand.


def _entry(lobby: Lobby, row: store.TableRow, visitor: str, language: str) -> Json:
    try:
        sheet = Sheet.model_validate_json(row.sheet)
        standing = Standing.model_validate_json(row.standing)
    except ValueError:
        return {"id": row.id, "status": "damaged", "updated": int(row.updated)}
    listeners = table.listeners if (table := lobby.loaded.get(row.id)) else []
    progress = states.progress(row.id, row.deck, sheet, standing, row.updated)
    return progress | states.seating(sheet, listeners, visitor, language)


@router.delete("/{table_id}")
async def delete_game(request: Request, table_id: str, resign: bool = True) -> Response:
    await seating.leave(lobby_of(request), table_id, visitor_of(request), resign=resign)
    return Response(status_code=204)


@router.get("/{table_id}/record")
async def download(request: Request, table_id: str) -> Response:
    table = await finished_table(request, table_id)
    record = table.game.to_json()
    record["players"] = dict(zip(SIDES, table.sheet.names(language_of(request)), strict=True))
    if table.sheet.resigned:
        record["resigned"] = table.sheet.resigned
    name = time.strftime("draft-fusion-%Y-%m-%d-%H%M.json", time.localtime(table.updated))
    return Response(
        json.dumps(record, ensure_ascii=False, indent=1) + "\n",
        headers={"content-disposition": f'attachment; filename="{name}"'},
        media_type="application/json",
    )


@router.get("/{table_id}/steps/{n}")
async def step(request: Request, table_id: str, n: int, side: Side | None = None) -> Response:
    table, language = await finished_table(request, table_id), language_of(request)
    last = table.standing.n
    if not 0 <= n <= last:
        raise RefusedError(Code.NOT_FOUND, Text("This game has steps 0 to {n}.", n=last))
    # An uploaded game may have thousands of moves.
    game = await asyncio.to_thread(table.game.rewound, n)
    events = await asyncio.to_thread(states.story, table, range(n + 1), side, language)
    if n == last:
        events += states.resignation(table, language)
    state = states.state(table, n, game.view(side), game.view(None), visitor_of(request), language)
    return reply(state | {"reset": True, "events": events})
