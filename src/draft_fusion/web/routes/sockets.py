"""A table's WebSocket: the greeting, the limits, the heartbeat, and the two directions."""

import asyncio
import hmac
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import Text
from draft_fusion.table.connection import Connection, Outbox
from draft_fusion.table.protocol.commands import COMMANDS, Envelope, Hello, Play
from draft_fusion.table.protocol.messages import malformed, parse
from draft_fusion.table.protocol.refusals import (
    Code,
    RefusedError,
    no_such_game,
    server_full,
    too_fast,
)
from draft_fusion.web.http.limits import BURST_SECONDS, TokenBucket
from draft_fusion.web.lobby import Lobby
from draft_fusion.web.routes.context import address_of, language_of, lobby_of, visitor_of

_MISSED_HEARTBEATS = 3
_GOODBYE_SECONDS = 5

router = APIRouter()
log = logging.getLogger(__name__)


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    loop, limits = asyncio.get_running_loop(), lobby_of(socket).limits
    await socket.accept()
    goodbye = asyncio.timeout(None)
    outbox = Outbox(limits.unread_bytes, lambda: goodbye.reschedule(loop.time() + _GOODBYE_SECONDS))
    outbox.language = language_of(socket)
    reader = _Reader(socket, outbox)
    # RuntimeError is how uvicorn reports a send on a socket that it has closed itself.
    with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        async with goodbye:
            reading = asyncio.create_task(reader.read(table_id))
            try:
                while (text := await outbox.next()) is not None:
                    await socket.send_text(text)
                await socket.close()
            finally:
                outbox.close()
                reading.cancel()


class _Reader:
    def __init__(self, socket: WebSocket, outbox: Outbox) -> None:
        self._socket, self._outbox, self._lobby = socket, outbox, lobby_of(socket)
        rate = self._lobby.limits.messages_per_second
        self._bucket = TokenBucket(rate, rate * BURST_SECONDS)
        self._unanswered = 0

    async def read(self, table_id: str) -> None:
        self._schedule_heartbeat()
        try:
            with _counted(self._lobby, address_of(self._socket)):
                connection = await self._greet(table_id, parse(Hello, await self._receive()))
                try:
                    connection.table.join(connection)
                    while not self._outbox.closed:
                        # A change that has reached the disk must reach the table too.
                        await asyncio.shield(self._obey(connection, await self._receive()))
                finally:
                    connection.table.leave(connection)
        except DraftFusionError as error:
            self._outbox.close(RefusedError.of(error))
        except WebSocketDisconnect:
            pass
        except Exception:
            log.exception("A socket failed")
        finally:
            self._heartbeat.cancel()
            self._outbox.close()

    def _schedule_heartbeat(self) -> None:
        seconds = self._lobby.limits.heartbeat_ms / 1000
        self._heartbeat = asyncio.get_running_loop().call_later(seconds, self._beat)

    def _beat(self) -> None:
        # Nothing is read while the engine compiles, so silence proves nothing until then.
        self._unanswered += self._lobby.warming.engine.is_set()
        if self._unanswered > _MISSED_HEARTBEATS:
            self._outbox.close()
        else:
            self._outbox.send({"type": "ping"})
            self._schedule_heartbeat()

    async def _receive(self) -> str:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._unanswered = 0
        return frame.get("text") or ""

    async def _greet(self, table_id: str, hello: Hello) -> Connection:
        lobby, limits = self._lobby, self._lobby.limits
        self._outbox.language = hello.lang or self._outbox.language
        if hello.watch is None:
            visitor, most = visitor_of(self._socket), limits.sockets_per_player
            table = await lobby.table_of(table_id, visitor)
        else:
            visitor, most = None, limits.spectators
            table = await lobby.table(table_id)
            if not hmac.compare_digest(hello.watch.encode(), table.sheet.watch_key.encode()):
                raise no_such_game()
        if sum(listener.visitor == visitor for listener in table.listeners) >= most:
            raise RefusedError(Code.TOO_MANY, Text("This game is open in too many places."))
        return Connection(
            lobby,
            table,
            self._outbox,
            visitor=visitor,
            address=address_of(self._socket),
            odds=hello.odds,
            since=hello.since,
        )

    async def _obey(self, connection: Connection, text: str) -> None:
        request = command_id = n = None
        allowed = self._bucket.take() and self._lobby.messages[connection.address].take()
        try:
            envelope = parse(Envelope, text)
            kind, command_id = envelope.type, envelope.id
            if kind not in COMMANDS:
                raise malformed(("type",))
            request = kind
            command = parse(COMMANDS[kind], text)
            n = command.n if isinstance(command, Play) else None
            if not allowed:
                raise too_fast()
            await command.obey(connection)
            if command_id is not None and not isinstance(command, Play):
                self._outbox.send({"type": "done", "id": command_id})
        except DraftFusionError as error:
            refusal = RefusedError.of(error).to_json(self._outbox.language)
            self._outbox.send(
                {"type": "refused", "id": command_id, "request": request, "n": n} | refusal
            )
            if not allowed:
                self._outbox.close(too_fast())


@contextmanager
def _counted(lobby: Lobby, address: str) -> Iterator[None]:
    sockets, limits = lobby.sockets, lobby.limits
    if sockets.total() >= limits.sockets or sockets[address] >= limits.sockets_per_address:
        raise server_full()
    sockets[address] += 1
    try:
        yield
    finally:
        sockets[address] -= 1
        if not sockets[address]:
            del sockets[address]
