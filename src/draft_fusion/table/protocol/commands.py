"""The messages that a client may send on a socket. Each says what it does."""

from abc import abstractmethod
from typing import Annotated, Literal

from pydantic import Field

from draft_fusion.game.moves import Move, Side
from draft_fusion.table import seating
from draft_fusion.table.connection import Connection
from draft_fusion.table.protocol.messages import Language, Message

StateNumber = Annotated[int, Field(ge=0, lt=2**31)]


class Hello(Message):
    type: Literal["hello"]
    lang: Language | None = None
    since: StateNumber | None = None
    odds: bool = False
    watch: str | None = None


class Envelope(Message):
    type: str
    id: Annotated[str, Field(max_length=40)] | None = None


class Command(Envelope):
    """Each sets a value or names its state, so a copy that is sent again changes nothing.

    A socket's next message waits for `obey`, so anything slow belongs in a task.
    """

    @abstractmethod
    async def obey(self, connection: Connection) -> None:
        """Raises a DraftFusionError to refuse."""


class Play(Command):
    n: StateNumber
    move: str

    async def obey(self, connection: Connection) -> None:
        def acknowledge(repeated: bool) -> None:
            connection.outbox.send(
                {"type": "ack", "id": self.id, "n": self.n, "move": self.move, "repeated": repeated}
            )

        await connection.table.play(Move.parse(self.move), self.n, connection.player, acknowledge)


class Settings(Command):
    lang: Language | None = None
    odds: bool | None = None

    async def obey(self, connection: Connection) -> None:
        if self.lang:
            connection.outbox.language = self.lang
        if self.odds is not None:
            connection.odds = self.odds
        connection.refresh()


class Look(Command):
    side: Side | None

    async def obey(self, connection: Connection) -> None:
        if self.side:
            connection.table.check_seat(self.side, connection.player)
        connection.looking = self.side
        connection.refresh()


class Resign(Command):
    side: Side

    async def obey(self, connection: Connection) -> None:
        await seating.resign(connection.table, self.side, connection.player)


class Rematch(Command):
    want: bool = True

    async def obey(self, connection: Connection) -> None:
        await seating.want_rematch(
            connection.lobby, connection.table, connection.player, connection.address, self.want
        )


class Hints(Command):
    on: bool

    async def obey(self, connection: Connection) -> None:
        await seating.agree_to_hints(connection.table, connection.player, self.on)


class Sums(Command):
    side: Side
    on: bool

    async def obey(self, connection: Connection) -> None:
        await seating.switch_sums(connection.table, self.side, connection.player, self.on)


class Solved(Command):
    side: Side
    key: Annotated[str, Field(pattern=r"^[A-Za-z0-9-]{1,24}$")]
    tries: Annotated[int, Field(ge=1, le=1000)]

    async def obey(self, connection: Connection) -> None:
        await seating.keep_sum(connection.table, self.side, connection.player, self.key, self.tries)


class Ping(Command):
    async def obey(self, connection: Connection) -> None:
        connection.outbox.send({"type": "pong"})


class Pong(Command):
    async def obey(self, connection: Connection) -> None:
        """Arriving is all that it has to do."""


COMMANDS: dict[str, type[Command]] = {
    "move": Play,
    "settings": Settings,
    "look": Look,
    "resign": Resign,
    "rematch": Rematch,
    "hints": Hints,
    "sums": Sums,
    "solved": Solved,
    "ping": Ping,
    "pong": Pong,
}
