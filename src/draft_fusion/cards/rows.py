"""Checks one row of a deck, and spells it as a record does."""

import re
from collections.abc import Mapping

from draft_fusion.cards import words
from draft_fusion.cards.card import ICONS, MAX_ID, MAX_NAME
from draft_fusion.cards.problems import BadCell, Problem
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text

Row = dict[str, str | int]

RANGES = {
    "ball": (1, 5),
    "roll": (0, 30),
    "shot": (0, 20),
    "defence": (0, 20),
    "dribble": (0, 9),
    "pass": (0, 9),
}
BONUS_RANGE = (-9, 9)
REQUIRED = {
    "rookie": ("id", "name", "colour", "ball", "roll", *ICONS),
    "star": ("id", "name", "colour", *ICONS),
    "coach": ("id", "name", "colour"),
    "bonus": ("colour", "applies_to"),
}
CONFLICT = BadCell(Text("two different values are given"))
_ID = re.compile(rf"[A-Za-z0-9_-]{{1,{MAX_ID}}}")


def read_row(number: int, given: object, problems: list[Problem]) -> Row:
    """The row's good cells. Each bad one adds a problem instead."""
    if not isinstance(given, Mapping):
        problems.append(Problem(Text("a card must be an object with named values"), number))
        return {}
    cells: dict[str, object] = {}
    for key, value in given.items():
        column = words.english(key, words.COLUMNS)
        if column is None or value is None or (isinstance(value, str) and not value.strip()):
            continue
        if column in cells and cells[column] != value:
            value = CONFLICT
        cells[column] = value

    row: Row = {}
    for column in words.COLUMNS:
        try:
            value = _cell(str(row.get("kind")), column, cells.get(column))
        except DraftFusionError as error:
            problems.append(Problem(error.text, number, column))
            if column == "kind":
                break
        else:
            if value is not None:
                row[column] = value
    return row


def _cell(kind: str, column: str, value: object) -> str | int | None:
    if isinstance(value, BadCell):
        raise DraftFusionError(value.cause)
    required = column == "kind" or column in REQUIRED[kind]
    if value is None:
        if required:
            raise DraftFusionError(Text("a value is missing"))
        return None
    if not required and not (kind == "bonus" and column in ICONS):
        raise DraftFusionError(
            Text("this kind of row has no such value: leave out “{value}”", value=excerpt(value))
        )
    match column:
        case "kind":
            return _word(value, words.KINDS, Text("rookie, star, coach or bonus"))
        case "id":
            return _id(value)
        case "name":
            return _name(value)
        case "colour":
            return _colour(kind, value)
        case "applies_to":
            return _selectors(value)
    return _number(value, *(BONUS_RANGE if kind == "bonus" else RANGES[column]))


def _word(value: object, vocabulary: dict[str, str], choices: Text) -> str:
    if word := words.english(value, vocabulary):
        return word
    raise DraftFusionError(
        Text("“{value}” is unknown: use {choices}", value=excerpt(value), choices=choices)
    )


def _id(value: object) -> str:
    if type(value) in (str, int) and _ID.fullmatch(str(value)):
        return str(value)
    raise DraftFusionError(
        Text(
            "“{value}” is no id: use 1 to 16 unaccented letters, digits, - or _",
            value=excerpt(value),
        )
    )


def _name(value: object) -> str:
    name = str(value)
    # A lone surrogate can be written in JSON, but in no file or page.
    if type(value) not in (str, int) or re.search("[\ud800-\udfff]", name):
        raise DraftFusionError(Text("a name must be text"))
    if len(name) > MAX_NAME:
        raise DraftFusionError(
            Text("the name has {n} characters; the most is {most}", n=len(name), most=MAX_NAME)
        )
    return name


def _colour(kind: str, value: object) -> str:
    choices = Text("red, blue, green or grey") if kind == "rookie" else Text("red, blue or green")
    colour = _word(value, words.COLOURS, choices)
    if colour == "grey" and kind != "rookie":
        raise DraftFusionError(Text("only a Rookie can be grey"))
    return colour


def _selectors(value: object) -> str:
    given = str(value).replace(",", " ").replace(";", " ").split()
    if not given:
        raise DraftFusionError(Text("a value is missing"))
    if len(given) > 2 * len(words.SELECTORS):
        raise DraftFusionError(Text("name each kind of player only once"))
    choices = Text("a colour, star, wings, inside or all")
    return " ".join(_word(word, words.SELECTORS, choices) for word in given)


def _number(value: object, low: int, high: int) -> int:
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
