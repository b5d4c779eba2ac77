"""The words and numbers of a deck, however people spell them."""

import re
import unicodedata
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

# Never three zeros: 1.000 is a thousand to many.
_WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,](?:0{1,2}|0{4,}))?")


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
    match = _WHOLE_NUMBER.fullmatch(" ".join(value.split()).replace("−", "-").replace("–", "-"))
    return int(match[1] + match[2]) if match else None
