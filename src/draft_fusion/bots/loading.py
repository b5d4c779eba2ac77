"""Makes a bot from its name. Importing this does not load the engine."""

import sys
from collections.abc import Iterable
from importlib import import_module
from inspect import signature
from pathlib import Path
from traceback import extract_tb
from typing import TYPE_CHECKING, Any, Protocol, cast

from draft_fusion.bots.levels import BotError, recipe_of
from draft_fusion.errors import excerpt
from draft_fusion.game.arguments import checked_seconds, checked_seed
from draft_fusion.game.moves import MalformedMoveError, Move, Side
from draft_fusion.locales import Text

if TYPE_CHECKING:
    from draft_fusion.game.events import Event, Result
    from draft_fusion.game.game import Game
    from draft_fusion.game.view import View


class Bot(Protocol):
    """It may also have `on_event(event)` and `on_end(result, view)`."""

    def choose(self, view: "View") -> Move:
        """One of `view.legal_moves`."""
        ...


def make_bot(name: str, seed: int | None = None, seconds: float | None = None) -> Bot:
    """A bot for one game. `seconds` caps a built-in bot's thinking, at the cost of repeatability.

    A `module:Class` is imported, so never pass on a name that a stranger chose.
    """
    seed, seconds = checked_seed(seed), checked_seconds(seconds)
    if recipe := recipe_of(name):
        from draft_fusion.bots.builtin import BuiltinBot

        return BuiltinBot(recipe, seed, seconds)
    module, _, attribute = name.partition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # a console script, unlike `python`, does not look here
    try:
        maker = getattr(import_module(module), attribute)
        return cast(Bot, maker(seed=seed) if "seed" in signature(maker).parameters else maker())
    except (Exception, SystemExit) as error:
        raise BotError(
            Text("The bot {name} cannot be made: {cause}", name=name, cause=_blame(error))
        ) from error


class SeatedBot:
    """A bot in one game. Whatever it does wrong is a BotError that says where (`place`) and how."""

    def __init__(self, name: str, bot: Bot) -> None:
        self._name, self._bot = name, bot
        self._listens, self._next_move = hasattr(bot, "on_event"), 0

    def news(self, game: "Game", side: Side) -> "list[Event]":
        """What its seat has seen since it was last asked, if it listens."""
        if not self._listens:
            return []
        numbers = range(self._next_move, len(game.moves) + 1)
        self._next_move = numbers.stop
        return [event for number in numbers for event in game.events_of(number, side)]

    def move(self, news: "Iterable[Event]", view: "View", place: Text) -> Move:
        self._tell(news, place)
        answer = self._call("choose", place, view)
        try:
            move = Move.checked(answer)
        except MalformedMoveError as error:
            why: Text | None = error.text
        else:
            own = move.side == view.side
            why = view.refusal(move) if own else Text("That is a move of the other side.")
            if why is None:
                return move
        raise self._failure(place, Text("it played “{move}”. {why}", move=excerpt(answer), why=why))

    def end(self, news: "Iterable[Event]", result: "Result", view: "View", place: Text) -> None:
        self._tell(news, place)
        if hasattr(self._bot, "on_end"):
            self._call("on_end", place, result, view)

    def _tell(self, news: "Iterable[Event]", place: Text) -> None:
        for event in news if self._listens else ():
            self._call("on_event", place, event)

    def _call(self, method: str, place: Text, *arguments: object) -> Any:
        try:
            return getattr(self._bot, method)(*arguments)
        except (Exception, SystemExit) as error:
            raise self._failure(place, Text("it raised {error}", error=_blame(error))) from error

    def _failure(self, place: Text, cause: Text) -> BotError:
        name = self._name
        text = Text("The bot {name} failed ({place}): {cause}", name=name, place=place, cause=cause)
        return BotError(text)


def _blame(error: BaseException) -> str:
    """An exception in one line, with where in somebody's bot it came from."""
    ours = str(Path(__file__).parent.parent)
    frames = extract_tb(error.__traceback__)
    theirs = [
        f for f in frames if not f.filename.startswith((ours, "<")) and f.name != "import_module"
    ]
    place = f" ({Path(theirs[-1].filename).name}:{theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {excerpt(error, 200)}{place}"
