"""The words and numbers of a deck, however people spell them."""

import re
import unicodedata
from fractions import Fraction
from functools import cache

COLUMNS = {
    "kind": "típus",
    "id": "azonosító",
    "name": "név",
    "colour": "szín",
    "ball": "labda",
    "roll": "kockaérték",
    "shot": "dobás",
    "defence": "védekezés",
    "dribble": "cselezés",
    "pass": "passzolás",
    "applies_to": "kire",
}
KINDS = {"rookie": "újonc", "star": "sztár", "coach": "edző", "bonus": "bónusz"}
COLOURS = {"red": "piros", "blue": "kék", "green": "zöld", "grey": "szürke"}
SELECTORS = COLOURS | {"star": "sztár", "wings": "szélső", "inside": "belső", "all": "mind"}
_OTHER_SPELLINGS = {
    "color": "colour",
    "defense": "defence",
    "gray": "grey",
    "applies-to": "applies_to",
    "appliesto": "applies_to",
}
_LONGEST_SPELLING = 100

_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{1,20})?([Ee][+-]?\d{1,2})?")
# One to some, and a thousand to others.
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]000")


def fold(word: object) -> str:
    """The word without its case, accents or stray spaces."""
    letters = unicodedata.normalize("NFKD", str(word).casefold())
    plain = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return "_".join(plain.split())


@cache
def _folded(hungarian: str) -> str:
    return fold(hungarian)


def english(word: object, vocabulary: dict[str, str]) -> str | None:
    """The vocabulary's English word for this spelling, if it has one."""
    if not isinstance(word, str) or len(word) > _LONGEST_SPELLING:
        return None
    if word in vocabulary:
        return word
    folded = fold(word)
    folded = _OTHER_SPELLINGS.get(folded, folded)
    return next((key for key, hu in vocabulary.items() if folded in (key, _folded(hu))), None)


def whole_number(value: object) -> int | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if not isinstance(value, str):
        return None
    digits = re.sub(r"^[-−–] ?", "-", value.strip()).replace("+ ", "+")
    if not _NUMBER.fullmatch(digits) or _AMBIGUOUS.fullmatch(digits):
        return None
    number = Fraction(digits.replace(",", "."))
    return number.numerator if number.denominator == 1 else None
