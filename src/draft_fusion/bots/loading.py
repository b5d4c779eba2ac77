"""Makes a bot from its name. Importing this does not load the engine."""

import sys
from importlib import import_module
from inspect import signature
from pathlib import Path
from traceback import extract_tb
from typing import TYPE_CHECKING, Protocol, cast

from draft_fusion.bots.levels import BotError, recipe_of
from draft_fusion.errors import excerpt
from draft_fusion.game.arguments import checked_seconds, checked_seed
from draft_fusion.game.moves import MalformedMoveError, Move
from draft_fusion.locales import Text

if TYPE_CHECKING:
    from draft_fusion.game.view import View


class Bot(Protocol):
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


def checked_move(name: str, bot: Bot, view: "View", place: Text) -> Move:
    """The move of somebody's own bot, or a BotError that says where it failed and how."""
    try:
        answer = bot.choose(view)
    except (Exception, SystemExit) as error:
        raise _failure(name, place, Text("it raised {error}", error=_blame(error))) from error
    try:
        move = Move.checked(answer)
    except MalformedMoveError as error:
        why: Text | None = error.text
    else:
        own = move.side == view.side
        why = view.refusal(move) if own else Text("That is a move of the other side.")
        if why is None:
            return move
    raise _failure(name, place, Text("it played “{move}”. {why}", move=excerpt(answer), why=why))


def _failure(name: str, place: Text, cause: Text) -> BotError:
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
