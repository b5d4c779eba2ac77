"""The words and numbers of a deck, however people spell them."""

import re
import unicodedata
from fractions import Fraction
from functools import cache

from draft_fusion.cards.card import TEAM_SIZE

KINDS = {"rookie": "újonc", "star": "sztár", "coach": "edző", "bonus": "bónusz"}
COLOURS = {"red": "piros", "blue": "kék", "green": "zöld", "grey": "szürke"}
SELECTORS = COLOURS | {
    "star": "sztár",
    "rookies": "újoncok",
    "wings": "szélső",
    "inside": "belső",
    "all": "mind",
}
WHOSE = {"own": "saját", "opponent": "ellenfél"}
CONDITIONS = {"ahead": "előnyben", "behind": "hátrányban", "after-pass": "passz után"} | {
    f"{count} {colour}": f"{count} {hungarian}"
    for colour, hungarian in COLOURS.items()
    for count in range(1, TEAM_SIZE + 1)
}
_OTHER_SPELLINGS = {
    "rookie": ("rookies", "rookie player", "újoncok", "újonc játékos", "újonc játékosok"),
    "star": ("stars", "star player", "sztárok", "sztár játékos", "sztár játékosok", "sztárjátékos"),
    "coach": ("coaches", "edzők"),
    "bonus": ("bonuses", "bónuszok"),
    "grey": ("gray",),
    "wings": ("wing", "szélsők"),
    "inside": ("belsők",),
    "all": ("everyone", "mindenki", "minden"),
    "rookies": ("rookie", "újonc"),
    "opponent": ("opponents", "opponent's", "opponent’s", "ellenfélé", "az ellenfél"),
    "after-pass": ("after pass", "after a pass", "passzolás után", "passz-után"),
    **{f"{count} grey": (f"{count} gray",) for count in range(1, TEAM_SIZE + 1)},
}
LONGEST_SPELLING = 100

_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{1,20})?([Ee][+-]?\d{1,2})?")
# 1.000 is one in English, and a thousand in Hungarian.
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]000")


def fold(word: object) -> str:
    """The word without its case, accents or stray spaces."""
    letters = unicodedata.normalize("NFKD", str(word).casefold())
    plain = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return "_".join(plain.split())


@cache
def _spellings(word: str, hungarian: str) -> set[str]:
    return {*map(fold, (word, hungarian, *_OTHER_SPELLINGS.get(word, ())))}


def english(word: object, vocabulary: dict[str, str]) -> str | None:
    """The vocabulary's English word for this spelling, if it has one."""
    if not isinstance(word, str) or len(word) > LONGEST_SPELLING:
        return None
    if word in vocabulary:
        return word
    folded = fold(word)
    return next((key for key, hu in vocabulary.items() if folded in _spellings(key, hu)), None)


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
