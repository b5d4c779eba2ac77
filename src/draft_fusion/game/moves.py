"""Sides, moves, and how a move is written."""

from dataclasses import dataclass, field
from enum import StrEnum

from draft_fusion.cards import TEAM_COLOURS, Colour
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text


class MalformedMoveError(DraftFusionError):
    """Text that is not a move in any position."""


class IllegalMoveError(DraftFusionError):
    """A move that the rules do not allow now. The game is as it was."""


class Side(StrEnum):
    HOME = "home"
    AWAY = "away"

    @property
    def other(self) -> "Side":
        return Side.AWAY if self is Side.HOME else Side.HOME


SIDES = (Side.HOME, Side.AWAY)


class Verb(StrEnum):
    COACH = "coach"
    PICK = "pick"
    LINEUP = "lineup"
    REFILL = "refill"
    SUB = "sub"
    SWAP = "swap"
    BALL = "ball"
    PASS = "pass"
    SHOOT = "shoot"
    DRIBBLE = "dribble"
    DEFEND = "defend"
    ALLOW = "allow"


_ARGUMENTS = {
    Verb.COACH: ["COLOUR"],
    Verb.PICK: ["ID"],
    Verb.LINEUP: ["ID"] * 4,
    Verb.REFILL: ["ID"],
    Verb.SUB: ["POSITION", "ID"],
    Verb.SWAP: ["POSITION"],
    Verb.PASS: ["POSITION"],
    Verb.DRIBBLE: ["ID"],
}
_SHAPES = {
    verb: ("POSITION" in shape, shape.count("ID"), "COLOUR" in shape)
    for verb, shape in (dict.fromkeys(Verb, ()) | _ARGUMENTS).items()
}


@dataclass(frozen=True, slots=True)
class Move:
    """One step by one side. `str(move)` is its notation, such as `home sub 2 R07`.

    A listed move carries its `cost` in tactic points, which takes no part in equality.
    """

    side: Side
    verb: Verb
    position: int | None = None
    cards: tuple[str, ...] = ()
    colour: Colour | None = None
    cost: int = field(default=0, compare=False)

    @property
    def card(self) -> str | None:
        """The card that is picked, discarded or brought on."""
        return self.cards[0] if len(self.cards) == 1 else None

    def __str__(self) -> str:
        words = (self.side, self.verb, self.colour, self.position, *self.cards)
        return " ".join(str(word) for word in words if word is not None)

    @staticmethod
    def checked(move: "Move | str") -> "Move":
        """A move, or its notation, with exactly the parts that its verb takes."""
        if isinstance(move, Move) and move.side in SIDES:
            shape = (move.position is not None, len(move.cards), move.colour is not None)
            if _SHAPES.get(move.verb) == shape:
                return move
        return Move.parse(str(move))

    @staticmethod
    def parse(text: str) -> "Move":
        words = str(text).split(maxsplit=6)
        try:
            side, verb = Side(words[0].lower()), Verb(words[1].lower())
        except (IndexError, ValueError):
            raise MalformedMoveError(
                Text(
                    "“{text}” is not a move: write home or away, then one of {verbs}.",
                    text=excerpt(text),
                    verbs=", ".join(Verb),
                )
            ) from None
        shape, given = _ARGUMENTS.get(verb, []), words[2:]
        if len(given) != len(shape):
            usage = " ".join([side, verb, *shape])
            raise MalformedMoveError(
                Text("“{text}” is not a move: write “{usage}”.", text=excerpt(text), usage=usage)
            )
        if "COLOUR" in shape:
            return Move(side, verb, colour=_colour(given[0]))
        if "POSITION" in shape:
            return Move(side, verb, _position(given[0]), tuple(given[1:]))
        return Move(side, verb, cards=tuple(given))


def _colour(word: str) -> Colour:
    if word.lower() not in TEAM_COLOURS:
        raise MalformedMoveError(
            Text("“{text}” is not a Coach's colour: write red, blue or green.", text=excerpt(word))
        )
    return Colour(word.lower())


def _position(word: str) -> int:
    if word not in ("1", "2", "3", "4", "5"):
        raise MalformedMoveError(
            Text("“{text}” is not a position: write 1 to 5.", text=excerpt(word))
        )
    return int(word)
