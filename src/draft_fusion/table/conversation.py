"""One socket from its greeting to its end: the two directions, and the heartbeat."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from secrets import compare_digest

from draft_fusion.errors import DraftFusionError
from draft_fusion.table.connection import Connection, Outbox
from draft_fusion.table.lobby import Lobby
from draft_fusion.table.protocol.commands import COMMANDS, Envelope, Hello, Play
from draft_fusion.table.protocol.messages import Caller, malformed, parse
from draft_fusion.table.protocol.refusals import RefusedError, no_such_game, too_fast

_MISSED_HEARTBEATS = 3
_GOODBYE_SECONDS = 5

Receive = Callable[[], Awaitable[str | None]]
log = logging.getLogger(__name__)


async def converse(
    lobby: Lobby,
    caller: Caller,
    table_id: str,
    receive: Receive,
    send: Callable[[str], Awaitable[object]],
) -> None:
    """Returns when the host should close the socket. `receive` gives None once the client has."""
    loop, goodbye = asyncio.get_running_loop(), asyncio.timeout(None)
    outbox = Outbox(
        lobby, caller.language, lambda: goodbye.reschedule(loop.time() + _GOODBYE_SECONDS)
    )
    with suppress(TimeoutError):
        async with goodbye:
            reader = _Reader(lobby, caller, outbox, receive)
            reading = asyncio.create_task(reader.read(table_id))
            try:
                while (text := await outbox.next()) is not None:
                    await send(text)
            finally:
                outbox.close()
                if not reader.is_answering:  # A change that is being stored must reach the table.
                    reading.cancel()


class _Reader:
    def __init__(self, lobby: Lobby, caller: Caller, outbox: Outbox, receive: Receive) -> None:
        self._lobby, self._caller, self._outbox, self._receive = lobby, caller, outbox, receive
        self._unanswered = 0
        self.is_answering = False

    async def read(self, table_id: str) -> None:
        self._schedule_heartbeat()
        try:
            with self._lobby.admit_socket(self._caller) as allow:
                if (text := await self._receive()) is None:
                    return
                self._unanswered = 0
                connection = await self._greet(table_id, parse(Hello, text))
                try:
                    connection.table.join(connection)
                    connection.heard()
                    while not self._outbox.closed and (text := await self._receive()) is not None:
                        self._unanswered = 0
                        connection.heard()
                        self.is_answering = True
                        await self._answer(connection, text, allow())
                        self.is_answering = False
                finally:
                    connection.table.leave(connection)
        except DraftFusionError as error:
            self._outbox.close(RefusedError.of(error))
        except Exception:
            log.exception("A socket failed")
        finally:
            self._heartbeat.cancel()
            self._outbox.close()

    def _schedule_heartbeat(self) -> None:
        loop = asyncio.get_running_loop()
        self._heartbeat = loop.call_later(self._lobby.heartbeat_seconds, self._beat)

    def _beat(self) -> None:
        self._unanswered += 1
        if self._unanswered > _MISSED_HEARTBEATS:
            self._outbox.close()
        else:
            self._outbox.send({"type": "ping"})
            self._schedule_heartbeat()

    async def _greet(self, table_id: str, hello: Hello) -> Connection:
        lobby, visitor = self._lobby, None
        self._outbox.language = hello.lang or self._outbox.language
        if hello.watch is None:
            visitor = self._caller.visitor
            table = await lobby.table_of(table_id, visitor)
        else:
            table = await lobby.table(table_id)
            if not compare_digest(hello.watch.encode(), table.metadata.watch_key.encode()):
                raise no_such_game()
        lobby.admit_listener(table, visitor)
        caller = Caller(visitor, address=self._caller.address)
        odds, since, visible = hello.odds, hello.since, hello.visible
        return Connection(
            lobby, table, self._outbox, caller, odds=odds, since=since, visible=visible
        )

    async def _answer(self, connection: Connection, text: str, allowed: bool) -> None:
        request = command_id = n = None
        try:
            envelope = parse(Envelope, text)
            command_id = envelope.id
            if envelope.type not in COMMANDS:
                raise malformed(("type",))
            request = envelope.type
            command = parse(COMMANDS[request], text)
            n = command.n if isinstance(command, Play) else None
            if not allowed:
                raise too_fast()
            if isinstance(command, Play):  # Its answer shows as well as a ping that both live.
                self._heartbeat.cancel()
                self._schedule_heartbeat()
            await command.run(connection)
            if command_id is not None and not isinstance(command, Play):
                self._outbox.send({"type": "done", "id": command_id})
        except DraftFusionError as error:
            why = RefusedError.of(error).to_json(self._outbox.language)
            self._outbox.send(
                {"type": "refused", "id": command_id, "request": request, "n": n, **why}
            )
            if not allowed:
                self._outbox.close(too_fast())
