"""A bot from `serve --bot`. It has a process of its own, where a hang or a crash harms no table."""

import asyncio
import logging
import secrets
from collections import OrderedDict
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from draft_fusion.bots import BotError, make_bot
from draft_fusion.bots.levels import recipe_of
from draft_fusion.bots.loading import SeatedBot
from draft_fusion.errors import DraftFusionError
from draft_fusion.game.events import Event, Result
from draft_fusion.game.moves import Move, Side
from draft_fusion.game.view import View
from draft_fusion.locales import Text
from draft_fusion.table.table import Table
from draft_fusion.web.jobs.worker import Report, Worker

T = TypeVar("T")

# Games that are remembered. An older one gets a new instance, which hears its events again.
_MOST_GAMES = 200
# For starting the process and importing the bot, which is no part of thinking.
_START_SECONDS = 120

log = logging.getLogger(__name__)


def check_bot(name: str) -> None:
    """Raises BotError now, and not at the first move, if it cannot be made."""
    if recipe_of(name):
        raise BotError(Text("“{name}” is built in. Give your own bot as module:Class.", name=name))
    make_bot(name, 0)


class AddedBot:
    """It thinks for one table at a time. Once it fails in a game, it is out of that game."""

    def __init__(self, name: str, seconds: float) -> None:
        self._name, self._seconds, self._worker = name, seconds, Worker()
        # By table, for the games in which it has been asked to move: whether it is still in.
        self._playing: OrderedDict[str, bool] = OrderedDict()
        self._endings: set[asyncio.Task[Move | None]] = set()

    async def move(self, table: Table, side: Side) -> Move | None:
        _keep(self._playing, table.id, self._playing.get(table.id, True))
        if self._playing[table.id] and (move := await self._ask(self._turn(table, side))):
            return move
        if table.id in self._playing:
            self._playing[table.id] = False
        return None

    def end(self, table: Table, side: Side) -> None:
        if self._playing.pop(table.id, False):
            task = asyncio.create_task(self._ask(self._turn(table, side)))
            self._endings.add(task)
            task.add_done_callback(self._endings.discard)

    def close(self) -> None:
        for task in self._endings:
            task.cancel()
        self._worker.stop()

    def _turn(self, table: Table, side: Side) -> "_Turn":
        game, result = table.game, table.metadata.result(table.summary)
        return _Turn(
            self._name, table.id, game.events(side), game.view(side), table.summary.n, result
        )

    async def _ask(self, turn: "_Turn") -> Move | None:
        worker, starting = self._worker, partial(_import_bot, self._name)
        try:
            # So that a table waits no longer for the others' moves than for its own.
            async with asyncio.timeout(self._seconds) as limit, worker.turn:
                clock = asyncio.get_running_loop().time
                if not worker.running:
                    limit.reschedule(clock() + _START_SECONDS)
                    await worker.run(starting, _ignore)
                limit.reschedule(clock() + self._seconds)
                return (await worker.run(turn, _ignore))[0]
        except TimeoutError:
            cause = f"The bot {self._name} gave no answer in {self._seconds:g} s (bot_ms)."
        except (EOFError, OSError):
            cause = f"The process of the bot {self._name} has died."
        except (DraftFusionError, RuntimeError) as error:
            cause = str(error)
        log.error("Table %s: %s", turn.table, cause)
        return None


def _ignore(progress: float) -> None:
    pass


def _keep(games: OrderedDict[str, T], table: str, value: T) -> None:
    games[table] = value
    games.move_to_end(table)
    if len(games) > _MOST_GAMES:
        games.popitem(last=False)


# The rest runs in the bot's process.

# By table: the instance, and how many events it has heard.
_instances: OrderedDict[str, tuple[SeatedBot, int]] = OrderedDict()


def _import_bot(name: str, report: Report) -> None:
    make_bot(name, 0)


@dataclass(frozen=True)
class _Turn:
    """A move to make, or with a `result` the game's end. It holds only what the seat may know."""

    name: str
    table: str
    events: list[Event]
    view: View
    moves: int
    result: Result | None

    def __call__(self, report: Report) -> Move | None:
        known = self.table in _instances
        bot, heard = _instances.pop(self.table) if known else (self._new_bot(), 0)
        news, place = self.events[heard:], Text("move {n}", n=self.moves + (not self.result))
        if self.result:
            bot.end(news, self.result, self.view, place)
            return None
        move = bot.move(news, self.view, place)
        _keep(_instances, self.table, (bot, len(self.events)))
        # As it is listed, since the bot's own object might not unpickle in the server.
        return self.view.engine.move(self.view.engine.code(move))

    def _new_bot(self) -> SeatedBot:
        return SeatedBot(self.name, make_bot(self.name, secrets.randbits(32)))
