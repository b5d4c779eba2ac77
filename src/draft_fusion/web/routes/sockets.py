"""Carries a table's conversation over a WebSocket."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from draft_fusion.table.conversation import converse
from draft_fusion.web.http.requests import caller_of
from draft_fusion.web.routes.context import lobby_of

_CLOSE_SECONDS = 1

router = APIRouter()


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    async def receive() -> str | None:
        frame = await socket.receive()
        return None if frame["type"] == "websocket.disconnect" else frame.get("text") or ""

    await socket.accept()
    # RuntimeError is how uvicorn reports a send on a socket that it has closed itself.
    with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
        await converse(lobby_of(socket), caller_of(socket), table_id, receive, socket.send_text)
        async with asyncio.timeout(_CLOSE_SECONDS):  # It waits for a client that may not read.
            await socket.close()
