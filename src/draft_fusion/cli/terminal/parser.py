"""What a person means by a typed line. Both languages are understood, with or without accents."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from draft_fusion.cards import TEAM_COLOURS, Colour
from draft_fusion.cards.words import COLOURS, english, fold
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.game.moves import Move, Verb
from draft_fusion.game.view import Phase, View
from draft_fusion.locales import Joined, Text


class Command(Enum):
    BOARD = auto()
    HINT = auto()
    RULES = auto()
    SAVE = auto()
    QUIT = auto()
    HELP = auto()


# The English word, the Hungarian one, then other spellings.
SPELLINGS: dict[Verb | Command, list[str]] = {
    Verb.COACH: ["coach", "szín", "choose", "edző"],
    Verb.PICK: ["pick", "választ", "keep", "választás"],
    Verb.LINEUP: ["lineup", "felállás", "line-up"],
    Verb.REFILL: ["refill", "feltöltés"],
    Verb.SUB: ["sub", "csere", "substitute"],
    Verb.SWAP: ["swap", "helycsere"],
    Verb.BALL: ["ball", "labda", "flip"],
    Verb.PASS: ["pass", "passz", "passzolás"],
    Verb.SHOOT: ["shoot", "dobás", "shot", "dob"],
    Verb.DRIBBLE: ["dribble", "csel", "cselezés"],
    Verb.DEFEND: ["defend", "véd", "védekezés"],
    Verb.ALLOW: ["allow", "enged", "átengedés"],
    Command.BOARD: ["board", "pálya", "court", "hand", "kéz"],
    Command.HINT: ["hint", "tanács", "tipp"],
    Command.RULES: ["rules", "szabályok"],
    Command.SAVE: ["save", "mentés"],
    Command.QUIT: ["quit", "kilépés", "exit", "q"],
    Command.HELP: ["help", "súgó", "segítség", "?", "h"],
}
_WORDS = {fold(word): meaning for meaning, words in SPELLINGS.items() for word in words}
# So that a stray key plays no move.
_SHORTEST_START = 3
_FILLERS = frozenset(("to", "with", "for", "at"))
_POSITIONS = ("1", "2", "3", "4", "5")
# The verb that a bare name goes with.
_IMPLIED = {Phase.COACH: Verb.COACH, Phase.DRAFT: Verb.PICK, Phase.LINEUP: Verb.LINEUP}


class NotUnderstoodError(DraftFusionError):
    """A typed line that names no move, or several."""


@dataclass(frozen=True)
class PartialMove:
    """A move, or as much of one as has been said."""

    verb: Verb | None = None
    position: int | None = None
    cards: tuple[str, ...] = ()
    colour: Colour | None = None

    @staticmethod
    def of(move: Move) -> "PartialMove":
        return PartialMove(move.verb, move.position, move.cards, move.colour)

    def fits(self, move: Move) -> bool:
        return all(getattr(move, part) == said for part, said in vars(self).items() if said)


def spelling(meaning: Verb | Command, language: str) -> str:
    return SPELLINGS[meaning][language == "hu"]


def command_in(line: str) -> tuple[Command | None, str]:
    """The command that a line begins with, and the rest of the line as typed."""
    word, _, rest = line.partition(" ")
    meaning = _WORDS.get(fold(word))
    return (meaning if isinstance(meaning, Command) else None), rest.strip()


def parse_move(line: str, view: View, so_far: PartialMove) -> PartialMove:
    """Add a line to what has been said. Only cards that the seat can see are looked up."""
    words = _words(line)
    if len(words) > 1 and words[0] == view.side:
        words = words[1:]
    if words and isinstance(verb := _WORDS.get(words[0]), Verb):
        return _with_arguments(PartialMove(verb), words[1:], view)
    if words:
        try:
            return _with_arguments(
                replace(so_far, verb=so_far.verb or _IMPLIED.get(view.phase)), words, view
            )
        except NotUnderstoodError as error:
            verbs = {verb for word, verb in _WORDS.items() if word.startswith(words[0])}
            meant = len(verbs) == 1 and len(words[0]) >= _SHORTEST_START
            if meant and isinstance(verb := verbs.pop(), Verb):
                return _with_arguments(PartialMove(verb), words[1:], view)
            if isinstance(error, _AmbiguousError) or (view.phase is Phase.LINEUP and words[1:]):
                raise
    raise _unknown(line)


class _AmbiguousError(NotUnderstoodError):
    """Words that fit more than one name."""


def _unknown(line: str) -> NotUnderstoodError:
    return NotUnderstoodError(
        Text("“{text}” is not on the menu. Type a number from it, or help.", text=excerpt(line, 30))
    )


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.split(r"[\s,]+", text) if fold(word)]


def _with_arguments(partial: PartialMove, words: list[str], view: View) -> PartialMove:
    if not words:
        return partial
    if view.phase is Phase.DEFEND:  # two people watch it together, so no answer may name a hand
        if partial.verb in (None, Verb.DEFEND, Verb.ALLOW):
            raise _unknown(" ".join(filter(None, [partial.verb, *words])))
        return partial
    match partial.verb:
        case Verb.COACH:
            colour = english(" ".join(words), COLOURS)
            if colour not in TEAM_COLOURS:
                raise _unknown(" ".join(words))
            return replace(partial, colour=Colour(colour))
        case Verb.PICK if view.offer:
            return replace(partial, cards=(_card(words, view.offer, view),))
        case Verb.LINEUP if view.picks:
            return replace(partial, cards=_four(words, view))
        case Verb.REFILL | Verb.DRIBBLE if view.hand:
            return replace(partial, cards=(_card(words, view.hand, view),))
        case Verb.PASS | Verb.SWAP if _five(view):
            return replace(partial, position=_position(words, view))
        case Verb.SUB | None if _five(view):
            return _place_and_card(partial, words, view)
        case Verb.BALL | Verb.SHOOT | Verb.DEFEND | Verb.ALLOW | None:
            raise _unknown(" ".join(filter(None, [partial.verb, *words])))
    return partial  # it has nothing to name now, and the game will say why


def _place_and_card(partial: PartialMove, words: list[str], view: View) -> PartialMove:
    """Either, or both in either order."""
    for cut in range(1, len(words)):
        for place, card in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            with suppress(NotUnderstoodError):
                position = _position(place, view)
                return replace(partial, position=position, cards=(_card(card, view.hand, view),))
    if len(words) == 1 and words[0] in _POSITIONS:
        return replace(partial, position=int(words[0]))
    five = _five(view)
    if len(words) > 1 and words[0] in _POSITIONS and view.hand:
        _card(words[1:], view.hand, view)
    named = _card(words, [*view.hand, *five], view)
    if named in five:
        return replace(partial, position=five.index(named) + 1)
    return replace(partial, cards=(named,))


def _five(view: View) -> list[str]:
    return [player.card.id for player in (view.side and view.court[view.side]) or ()]


def _position(words: list[str], view: View) -> int:
    digits = [word.rstrip(".") for word in words if word not in _FILLERS]
    if len(digits) == 1 and digits[0] in _POSITIONS:
        return int(digits[0])
    if len(digits) == 1 and digits[0].isdecimal():
        raise NotUnderstoodError(Text("Positions run from 1 to 5."))
    return _five(view).index(_card(words, _five(view), view)) + 1


def _four(words: list[str], view: View) -> tuple[str, ...]:
    """Four names in a row, each of one word or more."""
    runs: list[list[str]] = []
    for word in words:
        longer = [*runs[-1], word] if runs and len(words) > len(view.picks) else []
        if longer and _matches(longer, _names(view.picks, view)):
            runs[-1] = longer
        else:
            runs.append([word])
    four = tuple(_card(run, view.picks, view) for run in runs)
    if sorted(four) != sorted(view.picks):
        names = Joined(_names(view.picks, view).values())
        raise NotUnderstoodError(Text("Line up these four, once each: {cards}.", cards=names))
    return four


def _names(ids: Iterable[str], view: View) -> dict[str, str]:
    return {card: view.deck[card].name for card in ids}


def _card(words: list[str], ids: Sequence[str], view: View) -> str:
    names = _names(ids, view)
    found = _matches(words, names) or _matches([w for w in words if w not in _FILLERS], names)
    if len(found) == 1:
        return found[0]
    text = excerpt(" ".join(words), 30)
    if found:
        several = Joined(f"{names[card]} ({card})" for card in found)
        raise _AmbiguousError(Text("“{text}” fits several: {cards}.", text=text, cards=several))
    raise NotUnderstoodError(
        Text("“{text}” is none of these: {cards}.", text=text, cards=Joined(names.values()))
    )


def _matches(words: list[str], names: Mapping[str, str]) -> list[str]:
    """By id, else by the whole name, else by its words, else by their beginnings."""
    parts = {card: _words(name) for card, name in names.items()}
    ranks = (
        [card for card in names if [card.lower()] == words],
        [card for card in names if parts[card] == words],
        [card for card in names if set(words) <= set(parts[card])],
        [c for c in names if all(any(p.startswith(w) for p in parts[c]) for w in words)],
    )
    return next((found for found in ranks if found and words), [])
