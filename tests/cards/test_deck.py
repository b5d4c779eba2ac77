"""What makes rows a deck."""

import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from draft_fusion.cards import Bonus, Colour, Deck, DeckError, Icons, Rookie, words
from draft_fusion.cards.columns import COLUMNS
from tests.decks import PLAIN, plain_rows, problems


def with_rookies(count):
    rookie = plain_rows()[0]
    return [rookie | {"id": f"N{n}"} for n in range(count)] + plain_rows()[48:]


def test_rows_become_cards():
    assert PLAIN["r01"] == Rookie("R01", "Szőke Győző", Colour.RED, Icons(4, 1, 2, 3), 4, 16)
    assert PLAIN.stars[Colour.GREEN].icons == Icons(6, 5, 2, 1)
    assert PLAIN.coaches[Colour.RED].bonuses == (Bonus(("red", "grey"), Icons(dribble=-1)),)
    assert ("R48" in PLAIN, "R49" in PLAIN, 7 in PLAIN) == (True, False, False)
    assert len(list(PLAIN)) == 54


def test_the_built_in_deck_matches_the_box():
    assert Deck.builtin().warnings == ()


def test_a_deck_survives_its_rows_and_pickling_and_cannot_be_changed_through_them():
    PLAIN.rows()[0]["ball"] = 1
    for twin in (Deck(PLAIN.rows()), pickle.loads(pickle.dumps(PLAIN)), copy.deepcopy(PLAIN)):
        assert twin == Deck(plain_rows()) and hash(twin) == hash(PLAIN)
    assert Deck(plain_rows(R01={"ball": 1})) != PLAIN


@pytest.mark.parametrize(
    ("given", "number"),
    [
        *(
            (seven, 7)
            for seven in (7, 7.0, "7", " 7\xa0", "7.0", "7,00", "+7", "07", "7E+00", "７")
        ),
        *((minus, -1) for minus in ("-1", "−1", "–1", "- 1", "-1,0")),
        ("0.000", 0),
        *(
            (bad, None)
            for bad in (True, 7.5, "7,5", "1.000", "1,000", "7 8", "1_0", "²", "1/1", [])
        ),
        *((bad, None) for bad in (float("nan"), float("inf"), "9" * 5000, "1e999", "--1")),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_numbers_as_people_write_them(given, number):
    assert words.whole_number(given) == number


def test_words_in_either_language_and_any_spelling():
    rows = plain_rows()
    rows[0] = {"TÍPUS": " Ujonc", "Azonosito": "R01", "név": "Szőke Győző", "Color": "PIROS"}
    rows[0] |= {"labda": 4, "kockaertek": 16, "dobás": 4, "Defense": 1, "cselezés": 2, "pass": 3}
    rows[50] |= {"applies_to": "Piros, gray", "notes": "ignored"}
    assert Deck(rows) == PLAIN


@pytest.mark.parametrize(
    ("card", "change", "problem"),
    [
        ("R02", {"ball": 6}, "row 2, ball: “6” is not a whole number from 1 to 5"),
        ("R02", {"roll": 31}, "row 2, roll: “31” is not a whole number from 0 to 30"),
        ("R02", {"shot": -1}, "row 2, shot: “-1” is not a whole number from 0 to 20"),
        ("R02", {"pass": 10}, "row 2, pass: “10” is not a whole number from 0 to 9"),
        ("R02", {"name": " \xa0"}, "row 2, name: a value is missing"),
        ("R02", {"name": "x" * 41}, "row 2, name: it has 41 characters; the most is 40"),
        ("R02", {"name": "\ud800"}, "row 2, name: it must be text"),
        ("R02", {"id": "r01"}, "row 2, id: the id r01 is used twice: also in row 1"),
        ("R02", {"id": "Ő2"}, "row 2, id: “Ő2” is no id"),
        ("R02", {"id": "R" * 17}, "row 2, id: “RRRRRRRRRRRRRRRRR” is no id"),
        ("R02", {"labda": 1}, "row 2, ball: two different values are given"),
        ("R02", {"colour": "\x1b[31m"}, "row 2, colour: “\ufffd[31m” is unknown"),
        ("SR", {"colour": "grey"}, "row 49, colour: only a Rookie can be grey"),
        ("SR", {"ball": 0}, "row 49, ball: this kind of row has no such value"),
        ("SR", {"kind": "stra"}, "row 49, kind: “stra” is unknown"),
    ],
)
def test_one_mistake_is_one_problem(card, change, problem):
    [found] = problems(Deck, plain_rows(**{card: change}))
    assert found.startswith(problem)


def test_every_problem_is_told_at_once_in_either_language():
    rows = plain_rows(R03={"ball": "", "roll": "x"}, SB={"colour": "red"})
    assert problems(Deck, rows, language="hu") == [
        "3. sor, ball: hiányzik az érték",
        "3. sor, roll: „x” nem 0 és 30 közötti egész szám",
        "52. sor, colour: egy színnek csak egy Sztár Játékosa és egy Edzője lehet",
        "hiányzik egy Sztár Játékos: kék",
    ]


def test_the_limits_on_rookies_and_bonuses():
    assert [len(Deck(with_rookies(n)).rookies) for n in (30, 120)] == [30, 120]
    for n in (29, 121):
        assert problems(Deck, with_rookies(n)) == [
            f"a deck needs 30 to 120 Rookies; this one has {n}"
        ]
    rows = plain_rows()
    assert len(Deck(rows + rows[-1:] * 7).coaches[Colour.GREEN].bonuses) == 8
    assert problems(Deck, rows + rows[-1:] * 8) == ["row 65, kind: a Coach has at most 8 bonuses"]
    assert problems(Deck, rows * 20) == ["there are more than 1000 rows"]


def test_departures_from_the_box_are_warnings():
    [roll, passes] = Deck(plain_rows(R05={"roll": 17}, SG={"pass": 0})).warnings
    assert str(roll).endswith("differ: R05.") and str(passes).endswith("differ: SG.")
    assert "Only 8 baskets fit" in str(Deck(with_rookies(45)).warnings[1])
    assert len(Deck(with_rookies(46)).warnings) == 1


def test_an_error_survives_pickling():
    with pytest.raises(DeckError) as caught:
        Deck([])
    named = DeckError(caught.value.problems, "cards.csv")
    assert str(pickle.loads(pickle.dumps(named))).startswith("cards.csv has 7 problems:\n")


@given(
    st.integers(0, 56),
    st.sampled_from(list(COLUMNS)),
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.integers()),
)
def test_any_cell_is_taken_or_refused_and_what_is_taken_reads_back(row, column, value):
    rows = plain_rows()
    rows[row][column] = value
    try:
        deck = Deck(rows)
    except DeckError as error:
        assert error.text.render("hu") != str(error)
    else:
        assert Deck(deck.rows()) == deck
