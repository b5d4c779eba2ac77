"""The bots by name. Importing this does not load the engine."""

import re
import sys
from dataclasses import dataclass
from importlib import import_module
from inspect import signature
from pathlib import Path
from traceback import extract_tb
from typing import TYPE_CHECKING, Protocol, cast

from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.game.moves import Move
from draft_fusion.locales import Text

if TYPE_CHECKING:
    from draft_fusion.game.view import View

MOST_PLAYOUTS = 10**9


class BotError(DraftFusionError):
    """A bot that cannot be found or made, that raises, or that moves illegally."""


class Bot(Protocol):
    def choose(self, view: "View") -> Move:
        """One of `view.legal_moves`."""
        ...


@dataclass(frozen=True)
class Level:
    title: Text
    blurb: Text


@dataclass(frozen=True)
class Recipe:
    """A built-in bot: the name of its `bots.Method`, and its playouts a move."""

    method: str
    playouts: int = 0


LEVELS = {
    "random": Level(Text("Beginner"), Text("Plays any move at all. A child can beat it.")),
    "rookie": Level(Text("Rookie"), Text("Knows a few rules of thumb, and never looks ahead.")),
    "pro": Level(Text("Pro"), Text("Tries each move out before it chooses.")),
    "legend": Level(Text("Legend"), Text("Counts the cards and thinks hard. It never peeks.")),
}
_RECIPES = {
    "random": Recipe("RANDOM"),
    "rookie": Recipe("ROOKIE"),
    "playbook": Recipe("PLAYBOOK"),
    "pro": Recipe("ROOKIE_SEARCH", 300),
    "legend": Recipe("PLAYBOOK_SEARCH", 4000),
}
_BUDGET = re.compile(r"([0-9]{1,10}(?:\.[0-9]{1,6})?)x|([0-9]{1,10})")


def recipe_of(name: str) -> Recipe | None:
    """For `rookie`, `legend:8x` or `pro:500`. None for a `module:Class`."""
    level, colon, budget = name.partition(":")
    recipe, amount = _RECIPES.get(level.lower()), _BUDGET.fullmatch(budget)
    if recipe and not colon:
        return recipe
    if recipe and recipe.playouts and amount:
        playouts = int(amount[2] or float(amount[1]) * recipe.playouts)
        if 1 <= playouts <= MOST_PLAYOUTS:
            return Recipe(recipe.method, playouts)
    if budget.isidentifier() and all(part.isidentifier() for part in level.split(".")):
        return None
    raise BotError(
        Text(
            "“{name}” is not a bot. Use {levels}, a budget such as legend:8x or pro:500 "
            "(1 to 1,000,000,000 playouts), or your own as module:Class.",
            name=excerpt(name),
            levels=", ".join(_RECIPES),
        )
    )


def make_bot(name: str, seed: int | None = None, seconds: float | None = None) -> Bot:
    """A bot for one game. `seconds` caps a built-in bot's thinking, at the cost of repeatability.

    A `module:Class` is imported, so never pass on a name that a stranger chose.
    """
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
            Text("The bot {name} cannot be made: {cause}", name=name, cause=blame(error))
        ) from error


def blame(error: BaseException) -> str:
    """An exception in one line, with where in somebody's bot it came from."""
    ours = str(Path(__file__).parent.parent)
    frames = extract_tb(error.__traceback__)
    theirs = [
        f for f in frames if not f.filename.startswith((ours, "<")) and f.name != "import_module"
    ]
    place = f" ({Path(theirs[-1].filename).name}:{theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {excerpt(error, 200)}{place}"
