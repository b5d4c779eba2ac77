"""The three kinds of card, and a Coach's bonuses."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

MIN_ROOKIES = 30
MAX_ROOKIES = 120
MAX_ROLL = 30
MAX_BONUSES = 8
MAX_NAME = 40
MAX_ID = 16
MAX_TEXT = 200
MAX_COPIES = 48
TEAM_SIZE = 5


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    GREY = "grey"


TEAM_COLOURS = (Colour.RED, Colour.BLUE, Colour.GREEN)
ICONS = ("shot", "defence", "dribble", "pass")


class Icons(NamedTuple):
    """The four icon values of a player, or a change to them."""

    shot: int = 0
    defence: int = 0
    dribble: int = 0
    pass_: int = 0

    def to_json(self) -> dict[str, int]:
        return dict(zip(ICONS, self, strict=True))


@dataclass(frozen=True, slots=True)
class Rookie:
    id: str
    name: str
    colour: Colour
    icons: Icons
    ball: int
    roll: int


@dataclass(frozen=True, slots=True)
class Star:
    id: str
    name: str
    colour: Colour
    icons: Icons


@dataclass(frozen=True, slots=True)
class Bonus:
    """A change to each player who fits all the selectors of a group, such as `red+wings`.

    `whose` is `own` or `opponent`. `when` is a condition such as `ahead` or `3 red`, or empty.
    """

    applies_to: tuple[str, ...]
    icons: Icons
    whose: str = "own"
    when: str = ""

    @property
    def groups(self) -> list[list[str]]:
        return [group.split("+") for group in self.applies_to]

    @property
    def needed(self) -> tuple[int, Colour] | None:
        """How many players of which colour its condition asks for, if it counts any."""
        count, _, colour = self.when.partition(" ")
        return (int(count), Colour(colour)) if colour else None

    @property
    def is_plain(self) -> bool:
        """Always on, and for the Coach's own players."""
        return self.whose == "own" and not self.when

    def fits(self, card: Rookie | Star, *, wing: bool) -> bool:
        kind = "star" if isinstance(card, Star) else "rookies"
        fitting = {"all", kind, card.colour.value, "wings" if wing else "inside"}
        return any(map(fitting.issuperset, self.groups))


@dataclass(frozen=True, slots=True)
class Coach:
    """`text` is shown in place of our wording of the bonuses. It changes no rule."""

    id: str
    name: str
    colour: Colour
    bonuses: tuple[Bonus, ...]
    text: str = ""

    @property
    def has_unplayed_text(self) -> bool:
        """The card promises something, but no bonus stands behind it."""
        return bool(self.text) and not any(any(bonus.icons) for bonus in self.bonuses)


Card = Rookie | Star | Coach
