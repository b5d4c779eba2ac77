"""A fixed deck for tests that must not follow the built-in one as it is tuned."""

import csv
from pathlib import Path

import pytest

from draft_fusion.cards import Deck, DeckError

DECKS = Path(__file__).parent / "data" / "decks"
PLAIN_CSV = (DECKS / "plain.csv").read_text(encoding="utf-8-sig")


def plain_rows(**changes):
    """Fresh rows, with changes by id: `plain_rows(R01={"ball": 9})`."""
    return [row | changes.get(row["id"], {}) for row in csv.DictReader(PLAIN_CSV.splitlines())]


def plain_table():
    """The header and the rows as lists of cells."""
    return list(csv.reader(PLAIN_CSV.splitlines()))


def problems(read, *arguments, language="en"):
    """The lines of the DeckError that the call must raise."""
    with pytest.raises(DeckError) as caught:
        read(*arguments)
    return [problem.text.render(language) for problem in caught.value.problems]


PLAIN = Deck(plain_rows())
