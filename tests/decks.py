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

# The same cards, under Coaches who have every kind of bonus between them.
CONDITIONAL = Deck(
    [row for row in PLAIN.rows() if row["kind"] != "bonus"]
    + [
        {"kind": "bonus", "colour": colour, "applies_to": whom, "whose": whose, "when": when}
        | icons
        for colour, whom, whose, when, icons in [
            ("red", "red+wings star", "own", "after-pass", {"shot": 2}),
            ("red", "all", "opponent", "2 red", {"defence": -1}),
            ("blue", "rookies", "own", "behind", {"defence": 2, "pass": -1}),
            ("blue", "wings", "opponent", "", {"shot": -1}),
            ("blue", "all", "own", "2 blue", {"shot": 1}),
            ("green", "green grey", "own", "2 green", {"shot": 1, "dribble": -1}),
            ("green", "rookies+inside", "opponent", "ahead", {"pass": 1}),
        ]
    ]
)
