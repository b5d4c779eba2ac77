"""Checks one cell's value, and spells it as a record does. A bad one raises DraftFusionError."""

import re

from draft_fusion.cards import words
from draft_fusion.cards.card import MAX_ID
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text

_ID = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_ID}}}")
# Our own cards say “wings (1, 5)” and “Sztár Játékos”.
_FILLER = re.compile(r"(?i)\(1, ?5\)|\(2[-–]4\)|\b(players?|j[aá]t[eé]kos(ok)?)\b|[,;]")


def read_word(value: object, vocabulary: dict[str, str], choices: Text) -> str:
    if word := words.english(value, vocabulary):
        return word
    raise DraftFusionError(
        Text("“{value}” is unknown: use {choices}", value=excerpt(value), choices=choices)
    )


def read_kind(value: object, kind: str) -> str:
    return read_word(value, words.KINDS, Text("rookie, star, coach or bonus"))


def read_id(value: object, kind: str) -> str:
    if type(value) in (str, int) and _ID.fullmatch(str(value)):
        return str(value)
    raise DraftFusionError(
        Text(
            "“{value}” is no id: use 1 to 16 unaccented letters, digits, - or _",
            value=excerpt(value),
        )
    )


def read_text(value: object, longest: int) -> str:
    text = str(value)
    # A lone surrogate can be written in JSON, but in no file or page.
    if type(value) not in (str, int) or re.search("[\ud800-\udfff]", text):
        raise DraftFusionError(Text("it must be text"))
    if len(text) > longest:
        raise DraftFusionError(
            Text("it has {value} characters; the most is {most}", value=len(text), most=longest)
        )
    return text


def read_colour(value: object, kind: str) -> str:
    choices = Text("red, blue, green or grey") if kind == "rookie" else Text("red, blue or green")
    colour = read_word(value, words.COLOURS, choices)
    if colour == "grey" and kind != "rookie":
        raise DraftFusionError(Text("only a Rookie can be grey"))
    return colour


def read_selectors(value: object, kind: str) -> str:
    given = _FILLER.sub(" ", str(value)).split()
    if not given:
        raise DraftFusionError(Text("a value is missing"))
    if len(given) > 2 * len(words.SELECTORS):
        raise DraftFusionError(Text("name each kind of player only once"))
    choices = Text("a colour, star, wings, inside or all")
    return " ".join(read_word(word, words.SELECTORS, choices) for word in given)


def read_number(value: object, low: int, high: int) -> int:
    number = words.whole_number(value)
    if number is None or not low <= number <= high:
        raise DraftFusionError(
            Text(
                "“{value}” is not a whole number from {low} to {high}",
                value=excerpt(value),
                low=low,
                high=high,
            )
        )
    return number
