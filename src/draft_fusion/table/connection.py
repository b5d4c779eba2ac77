"""One socket's place at a table: what it may see, what it has been told, and what is unsent."""

import asyncio
from collections import deque
from collections.abc import Callable

from draft_fusion.game.moves import Side
from draft_fusion.locales import Text
from draft_fusion.table.lobby import Lobby
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.protocol import states
from draft_fusion.table.protocol.choices import choices, needs_no_secret
from draft_fusion.table.protocol.messages import Caller
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.table import Table


class Outbox:
    """Messages on their way to one socket. A reader that falls too far behind is cut off."""

    def __init__(self, lobby: Lobby, language: str, on_close: Callable[[], None]) -> None:
        self.language, self._encode = language, lobby.encode
        self.closed = False
        self._room, self._on_close = lobby.unread_bytes, on_close
        self._unsent: deque[str] = deque()
        self._filled = asyncio.Event()

    def send(self, message: out.ServerMessage) -> None:
        if self.closed:
            return
        if self._room < 0:
            self._unsent.clear()
            self.close(RefusedError(Code.TOO_MANY, Text("The connection could not keep up.")))
        else:
            self._add(message)

    def close(self, why: RefusedError | None = None) -> None:
        if self.closed:
            return
        if why:
            self._add({"type": "closed", "retry": why.temporary, **why.to_json(self.language)})
        self.closed = True
        self._filled.set()
        self._on_close()

    async def next(self) -> str | None:
        """The oldest unsent message, or None once the outbox is closed and empty."""
        while not self._unsent:
            if self.closed:
                return None
            self._filled.clear()
            await self._filled.wait()
        self._room += len(self._unsent[0])
        return self._unsent.popleft()

    def _add(self, message: out.ServerMessage) -> None:
        self._unsent.append(self._encode(message).decode())
        self._room -= len(self._unsent[-1])
        self._filled.set()


class Connection:
    """`visitor` is None for a spectator. `looking` is who holds a shared device."""

    def __init__(
        self,
        lobby: Lobby,
        table: Table,
        outbox: Outbox,
        caller: Caller,
        *,
        odds: bool,
        since: int | None,
        visible: bool,
    ) -> None:
        self.lobby, self.table, self.outbox = lobby, table, outbox
        self.visitor, self.address, self.odds = caller.identity, caller.address, odds
        self.looking: Side | None = None
        self.visible = visible
        # At state 0 a host may have seen only the public set-up, while waiting for the guest.
        self._told_up_to = since if since and since <= table.summary.n else None
        self._told_as = self._own_side(table.metadata.sides_of(self.visitor)), outbox.language
        self._told_resignation = False

    @property
    def player(self) -> str:
        """The visitor, for anything that a spectator may not do."""
        if self.visitor is None:
            raise RefusedError(Code.FORBIDDEN, Text("Spectators can only watch."))
        return self.visitor

    def heard(self) -> None:
        """A visible page that still answers has shown what it was sent."""
        if self.visible and self.visitor:
            self.table.unseen.discard(self.visitor)

    def warn(self, why: RefusedError) -> None:
        self.outbox.send({"type": "notice", **why.to_json(self.outbox.language)})

    def dismiss(self, why: RefusedError) -> None:
        self.outbox.close(why)

    def refresh(self) -> None:
        """Sends the table as it is now."""
        table, language = self.table, self.outbox.language
        to_move = table.summary.to_move if table.status == "playing" else ()
        if self.looking not in to_move:
            self.looking = None
        sides, public = table.metadata.sides_of(self.visitor), table.public
        own_side = self._own_side(sides)
        view = table.game.view(side) if (side := own_side or self.looking) else public
        message = states.state(table, table.summary.n, view, public, self.visitor, language)
        message["reset"], message["events"] = self._new_events(own_side)

        actors = [side for side in sides if side in to_move]
        if view.side in actors or (actors and needs_no_secret(view)):
            acting = view if view.side in actors else table.game.view(actors[0])
            message["actor"] = acting.side
            message["moves"], message["refusals"] = choices(acting, view, language, odds=self.odds)
        elif actors:
            # Of two line-ups the next attacker's comes last, which saves one hand-over.
            message["handover"] = min(actors, key=lambda side: side is view.attacker)
        self.outbox.send(message)

    def _own_side(self, sides: list[Side]) -> Side | None:
        """The side whose secrets this socket always gets: none on a shared device."""
        return sides[0] if len(sides) == 1 and self.table.status != "waiting" else None

    def _new_events(self, own_side: Side | None) -> tuple[bool, list[out.GameEvent]]:
        """Whether they are the whole log, and the events."""
        table, reader = self.table, (own_side, self.outbox.language)
        told = self._told_up_to if reader == self._told_as else None
        numbers = range(0 if told is None else told + 1, table.summary.n + 1)
        events = states.story(table, numbers, *reader, self.visitor)
        if told is None or not self._told_resignation:
            events += states.resignation(table, self.outbox.language, self.visitor)
        self._told_up_to, self._told_as = table.summary.n, reader
        self._told_resignation = table.metadata.resigned is not None
        return told is None, events
