"""Checks the arguments of the public API, so that a wrong one is named where it is passed."""

from numbers import Real
from operator import index
from os import PathLike
from typing import Any, TypeVar

from draft_fusion.cards import Deck
from draft_fusion.errors import excerpt
from draft_fusion.game.rules import Rules

T = TypeVar("T")

_STANDARD = Rules()


def whole(name: str, value: Any) -> int:
    """As Python's own integer: NumPy's overflow in arithmetic, and JSON refuses them."""
    try:
        return index(value)
    except TypeError:
        if isinstance(value, Real) and float(value).is_integer():
            return int(float(value))
    raise TypeError(f"{name} must be a whole number, not {excerpt(repr(value))}")


def checked_seed(seed: object) -> int | None:
    return None if seed is None else whole("seed", seed)


def checked_seconds(seconds: object) -> float | None:
    if seconds is None:
        return None
    if not isinstance(seconds, Real):
        raise TypeError(f"seconds must be a number, not {excerpt(repr(seconds))}")
    return float(seconds)


def expect(name: str, value: object, kind: type[T], advice: str = "") -> T:
    if not isinstance(value, kind):
        wrong = f"{name} must be a {kind.__name__}, not {excerpt(repr(value))}"
        raise TypeError(f"{wrong}: {advice}" if advice else wrong)
    return value


def deck_and_rules(deck: object, rules: object) -> tuple[Deck, Rules]:
    """None stands for the built-in deck, and for the usual rules."""
    advice = ""
    if isinstance(deck, Rules):
        advice = "pass house rules as rules=..."
    elif isinstance(deck, str | PathLike):
        advice = "read a deck with draft_fusion.workshop.files.read_deck, a record with Game.load"
    return (
        Deck.builtin() if deck is None else expect("deck", deck, Deck, advice),
        _STANDARD if rules is None else expect("rules", rules, Rules, "use Rules(name=value)"),
    )
