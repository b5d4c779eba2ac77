"""The bots by name. Importing this does not load the engine."""

import re
from dataclasses import dataclass, replace

from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import InContext, Text

MOST_PLAYOUTS = 10**9
_NETWORK_EFFORT = 10


class BotError(DraftFusionError):
    """A bot that cannot be found or made, that raises, or that moves illegally."""


@dataclass(frozen=True)
class Level:
    title: Text
    blurb: Text


@dataclass(frozen=True)
class Recipe:
    """A built-in bot: the name of its `rollout.Method`, and its playouts a move, if it searches.

    A `learned` one plays by the network, with the playouts as a measure of its effort. The rest
    of its recipe holds where the network does not know the game.
    """

    method: str
    playouts: int = 0
    learned: bool = False

    @property
    def effort(self) -> int:
        """Its work for a move, as about so many playouts."""
        return self.playouts or (_NETWORK_EFFORT if self.learned else 0)


LEVELS = {
    "random": Level(Text("Beginner"), Text("Plays any move at all. A child can beat it.")),
    "gentle": Level(
        Text("Gentle"), Text("Goes easy on you, and tries harder only when far behind.")
    ),
    "rookie": Level(
        InContext("level", "Rookie"), Text("Knows a few rules of thumb, and never looks ahead.")
    ),
    "pro": Level(Text("Pro"), Text("Tries each move out before it chooses.")),
    "veteran": Level(Text("Veteran"), Text("Counts the cards and thinks hard. It never peeks.")),
    "legend": Level(Text("Legend"), Text("The strongest of all. It never peeks either.")),
}
DEFAULT_LEVEL = "gentle"
# Stored beside a level's name. Where it is missing, `legend` means the bot that is now `veteran`.
LADDER = 2
_RECIPES = {
    "random": Recipe("RANDOM"),
    "gentle": Recipe("GENTLE"),
    "rookie": Recipe("ROOKIE"),
    "playbook": Recipe("PLAYBOOK"),
    "pro": Recipe("ROOKIE", 300),
    "veteran": Recipe("PLAYBOOK", 4000),
    "network": Recipe("PLAYBOOK", learned=True),
    "legend": Recipe("PLAYBOOK", 4000, learned=True),
}
_BUDGET = re.compile(r"([0-9]{1,10}(?:\.[0-9]{1,6})?)x|([0-9]{1,10})")


def stored_level(name: str, ladder: object) -> str:
    """Today's name for a stored level. `ladder` is None where none was stored with it."""
    return "veteran" if name == "legend" and ladder is None else name


def recipe_of(name: str) -> Recipe | None:
    """For `rookie`, `veteran:8x` or `pro:500`. None for a `module:Class`."""
    if not isinstance(name, str):
        raise TypeError(f"a bot goes by its name, such as 'rookie' or 'module:Class', not {name!r}")
    level, colon, budget = name.partition(":")
    recipe, amount = _RECIPES.get(level.lower()), _BUDGET.fullmatch(budget)
    if recipe and not colon:
        return recipe
    if recipe and recipe.playouts and amount:
        playouts = int(amount[2] or float(amount[1]) * recipe.playouts)
        if 1 <= playouts <= MOST_PLAYOUTS:
            return replace(recipe, playouts=playouts)
    if budget.isidentifier() and all(part.isidentifier() for part in level.split(".")):
        return None
    raise BotError(
        Text(
            "“{name}” is not a bot. Use {levels}, a budget such as veteran:8x or pro:500 "
            "(1 to 1,000,000,000 playouts), or your own as module:Class.",
            name=excerpt(name),
            levels=", ".join(_RECIPES),
        )
    )
