"""House rules: the choices made before a game begins."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

from draft_fusion.cards import Deck
from draft_fusion.cards.checks import baskets_that_fit
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text

MAX_HEAD_START = 9


class RulesError(DraftFusionError):
    """House rules that are unknown, out of range, or too long for the deck."""


@dataclass(frozen=True, init=False)
class Rules:
    """`baskets` is 9 unless told, or 5 in the simple game. `head_start` is (home, away)."""

    mode: Literal["standard", "simple"]
    baskets: int
    draft: bool
    refill: Literal["any", "at-zero"]
    coach_bonuses: bool
    head_start: tuple[int, int]
    tie: Literal["draw", "dice"]

    def __init__(
        self,
        *,
        mode: str = "standard",
        baskets: int | None = None,
        draft: bool = True,
        refill: str = "any",
        coach_bonuses: bool = True,
        head_start: Mapping[str, int] | tuple[int, int] = (0, 0),
        tie: str = "draw",
    ) -> None:
        if baskets is None:
            baskets = 5 if mode == "simple" else 9
        if type(baskets) is not int or baskets < 1:
            raise _wrong("baskets", baskets, Text("a whole number, 1 or more"))
        vars(self).update(
            mode=_one_of("mode", mode, "standard", "simple"),
            baskets=baskets,
            draft=_one_of("draft", draft, True, False),
            refill=_one_of("refill", refill, "any", "at-zero"),
            coach_bonuses=_one_of("coach_bonuses", coach_bonuses, True, False),
            head_start=_head_start(head_start),
            tie=_one_of("tie", tie, "draw", "dice"),
        )

    @property
    def simple(self) -> bool:
        return self.mode == "simple"

    def check(self, deck: Deck) -> None:
        """Refuse a game so long that the deck's piles could run dry."""
        fit = baskets_that_fit(len(deck.rookies), simple=self.simple)
        if self.baskets > fit:
            raise RulesError(
                Text(
                    "A deck of {rookies} Rookies fits at most {fit} baskets, not {baskets}.",
                    rookies=len(deck.rookies),
                    fit=fit,
                    baskets=excerpt(self.baskets),
                )
            )

    def to_json(self) -> dict[str, Any]:
        home, away = self.head_start
        return vars(self) | {"head_start": {"home": home, "away": away}}

    @staticmethod
    def from_json(given: object) -> "Rules":
        if not isinstance(given, dict):
            raise RulesError(Text("House rules must be an object with named values."))
        known = [rule.name for rule in fields(Rules)]
        for name in given:
            if name not in known:
                raise RulesError(
                    Text(
                        "“{name}” is not a house rule. There are: {known}.",
                        name=excerpt(name),
                        known=", ".join(known),
                    )
                )
        return Rules(**given)


def _one_of(name: str, value: object, first: object, second: object) -> object:
    if isinstance(value, type(first)) and value in (first, second):
        return value
    raise _wrong(name, value, Text("{a} or {b}", a=str(first).lower(), b=str(second).lower()))


def _head_start(given: object) -> tuple[int, int]:
    points = given
    if isinstance(given, Mapping) and given.keys() <= {"home", "away"}:
        points = (given.get("home", 0), given.get("away", 0))
    if (
        isinstance(points, tuple)
        and len(points) == 2
        and all(type(n) is int and 0 <= n <= MAX_HEAD_START for n in points)
    ):
        return points[0], points[1]
    raise _wrong("head_start", given, Text("0 to {n} points for home and away", n=MAX_HEAD_START))


def _wrong(name: str, value: object, expected: Text) -> RulesError:
    return RulesError(
        Text(
            "The house rule {name} cannot be “{value}”: it takes {expected}.",
            name=name,
            value=excerpt(value),
            expected=expected,
        )
    )
