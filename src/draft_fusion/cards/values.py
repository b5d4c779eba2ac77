"""Checks one cell's value, and spells it as a record does. A bad one raises DraftFusionError."""

import re
from itertools import pairwise

from draft_fusion.cards import words
from draft_fusion.cards.card import MAX_ID
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text

_ID = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_ID}}}")
# Our own cards say “wings (1, 5)” and “Sztár Játékos”.
_FILLER = re.compile(
    r"(?i)\(1, ?5\)|\(2[-–]4\)|\b(players?|j[aá]t[eé]kos(ok)?|or|vagy|on a)\b|[,;]"
)
# They also say “While fielding 3+ red” and “Legalább 3 saját piros játékossal”.
_CONDITION_FILLER = re.compile(
    r"(?i)\b(while|fielding|at least|players?|legal[aá]bb|saj[aá]t|db|j[aá]t[eé]kos(sal)?)\b"
    r"|(?<=\d)\+"
)
# Enough to name every kind of player that there is, each in a group of its own.
_MOST_SELECTORS = 100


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
    given = _FILLER.sub(" ", str(value)).replace("+", " + ").split()
    if not given:
        raise DraftFusionError(Text("a value is missing"))
    if len(given) - given.count("+") > _MOST_SELECTORS:
        raise DraftFusionError(Text("name each kind of player only once"))
    if any(pair == ("+", "+") for pair in pairwise(["+", *given, "+"])):
        cause = Text("“{value}” needs a word on both sides of each +", value=excerpt(value))
        raise DraftFusionError(cause)
    # People say “red and blue” for either, and “red and on a wing” for both.
    if any(words.english(word, {"and": "és"}) for word in given):
        cause = Text(
            "“{value}” can be read in two ways: "
            "write + if both must fit, or a space if either will do",
            value=excerpt(value),
        )
        raise DraftFusionError(cause)
    choices = Text("a colour, star, rookies, wings, inside or all, joined by + if all must fit")
    spelt = (word if word == "+" else read_word(word, words.SELECTORS, choices) for word in given)
    return " ".join(spelt).replace(" + ", "+")


def read_whose(value: object, kind: str) -> str:
    """A record leaves `own` empty."""
    return read_word(value, words.WHOSE, Text("own or opponent")).replace("own", "")


def read_condition(value: object, kind: str) -> str:
    if words.english(value, {"always": "mindig"}):
        return ""
    if word := words.english(_CONDITION_FILLER.sub(" ", str(value)), words.CONDITIONS):
        return word
    choices = Text("ahead, behind, after-pass, or 1 to 5 and a colour, such as 3 red")
    return read_word(value, words.CONDITIONS, choices)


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
