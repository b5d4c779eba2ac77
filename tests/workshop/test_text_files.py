"""CSV, TSV and JSON as people save them."""

import csv
import io
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from draft_fusion.cards import Deck, DeckError
from draft_fusion.workshop.files import MAX_BYTES, parse_deck, read_deck
from tests.decks import DECKS, PLAIN, PLAIN_CSV, plain_table, problems

HEADER, *ROWS = plain_table()
JSON = json.dumps(PLAIN.rows())


def saved(table=(HEADER, *ROWS), **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(table)
    return out.getvalue()


def numbers(spell):
    def cell(value):
        return spell(int(value)) if value.lstrip("-").isdigit() else value

    return saved([HEADER, *([cell(value) for value in row] for row in ROWS)])


def read(text, name="deck.csv"):
    return parse_deck(text.encode() if isinstance(text, str) else text, name)


SAME_DECK = {
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "old Mac line ends": saved(lineterminator="\r"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "sep line": "sep=:\r\n" + saved(delimiter=":"),
    "a title full of commas": "Cards, v2, final, really, yes\n\n" + saved(delimiter=";"),
    "a title in brackets": "[Draft Fusion]\n" + PLAIN_CSV,
    "empty rows and columns": saved(r for row in (HEADER, *ROWS) for r in ([""] * 9, ["", *row])),
    "reversed and extra columns": saved([*row[::-1], "note"] for row in (HEADER, *ROWS)),
    "the same column twice": saved([*row, row[4]] for row in (HEADER, *ROWS)),
    "a note over two lines": saved([[*HEADER, "note"], *([*row, "a,\nb"] for row in ROWS)]),
    "header repeated": saved([HEADER, *ROWS[:20], HEADER, ["# blue"], *ROWS[20:]]),
    "header sorted among the cards": saved([*ROWS[:20], HEADER, *ROWS[20:]]),
    "totals and averages": PLAIN_CSV + "Total,,,,144\n,,Átlag:,,3,10.5\n",
    "a card set aside": PLAIN_CSV + "#rookie,R49,Toto,red,1,4,1,1,1,1\n",
    "short rows": PLAIN_CSV.replace(",\n", "\n"),
    "stray spaces": saved(
        [f" {c.replace(' ', chr(160))}\u200b " for c in r] for r in (HEADER, *ROWS)
    ),
    "capitals": saved([[c.upper() for c in HEADER], *([r[0].title(), *r[1:]] for r in ROWS)]),
    "decomposed accents": unicodedata.normalize("NFD", PLAIN_CSV),
    "decimal points": numbers(lambda n: f"{n}.0"),
    "decimal commas": numbers(lambda n: f"{n},0"),
    "signs": numbers(lambda n: f"{n:+}".replace("-", "−")),
    "ids as formulas": PLAIN_CSV.replace(",R01,", ',="R01",'),
    "padded with zeros": PLAIN_CSV + "\0" * 500,
    "JSON": JSON,
    "JSON with empty cells": json.dumps([dict(zip(HEADER, row, strict=True)) for row in ROWS]),
    "JSON lines": "\n".join(map(json.dumps, PLAIN.rows())),
    "JSON in an object": f'{{"moves": ["home ball"], "deck": {JSON}}}',
    "JSON with listed selectors": JSON.replace('"red grey"', '["red", "grey"]'),
}


@pytest.mark.parametrize("variation", SAME_DECK)
def test_ordinary_variations_give_the_same_deck(variation):
    assert read(SAME_DECK[variation]) == PLAIN


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp852"]
)
def test_encodings(encoding):
    assert read(PLAIN_CSV.encode(encoding)) == PLAIN


def test_the_two_spellings_of_the_example_are_one_deck():
    assert read_deck(DECKS / "hungarian-excel.csv") == read_deck(str(DECKS / "plain.csv")) == PLAIN


def test_every_problem_has_its_cell_as_the_spreadsheet_shows_it():
    text = (DECKS / "hungarian-excel.csv").read_text("cp1250")
    text = text.replace("piros;4;16;4;1", "lila;4;16;4,5;1").replace(";R03;", ";R02;")
    assert problems(read, text, language="hu") == [
        "D4 cella (Szín): „lila” ismeretlen; ez állhat itt: piros, kék, zöld vagy szürke",
        "G4 cella (Dobás): „4,5” nem 0 és 20 közötti egész szám",
        "B6 cella (Azonosító): ez az azonosító kétszer szerepel: R02; "
        "a másik helye: B5 cella (Azonosító)",
    ]


NOTED = PLAIN_CSV.replace("applies_to", "applies_to,note")
REFUSED = {
    "row 1: the header has no column for “roll” (kockaérték); not recognised": PLAIN_CSV.replace(
        "roll", "rol"
    ),
    "cell L1 (Labda): E1 has the same heading": NOTED.replace("note", "Labda"),
    "cell L57: a quotation mark is not closed": NOTED.replace(
        "Green Coach,green,,,,,,,", 'Green Coach,green,,,,,,,,"tall'
    ),
    "cell L2: a quotation mark is not closed": NOTED.replace("4,1,2,3,\n", '4,1,2,3,,"tall\n', 1),
    "cell C6 (name): the cell shows the error #REF!": PLAIN_CSV.replace("Rookie 5", "#REF!"),
    "cell A59 (kind): “Total” is unknown": PLAIN_CSV + "Total,R49,Toto,red,1,4,1,1,1,1\n",
    "cell A59 (kind): a value is missing": PLAIN_CSV + ",,,,144\n",
    "no row has a deck's headings": saved(ROWS),
    "it is empty": "\ufeff \n",
    "it is not a CSV": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff",
    "it is larger than 5 MB": b" " * (MAX_BYTES + 1),
    "it holds far more than a deck": "1,2,3\n" * 40_000,
    "row 1: a cell is far too long": "x" * 200_000,
    "there are more than 1000 rows": saved([HEADER, *ROWS * 20]),
    "line 1, column 10: the JSON is broken": '[{"kind" 1}]',
    "row 1, ball: two different values": JSON.replace('"ball": 4', '"ball": 4, "ball": 3', 1),
    "row 1, ball: “True” is not a whole number": JSON.replace('"ball": 4', '"ball": true', 1),
    "row 58: a card must be an object": JSON[:-1] + ", 7]",
    "the JSON must hold one list": f'{{"old": {JSON}, "new": {JSON}}}',
    "the JSON is nested too deeply": '{"a":' * 500_000,
}


@pytest.mark.parametrize("problem", REFUSED)
def test_what_is_wrong_or_ambiguous_is_named(problem):
    [found] = problems(read, REFUSED[problem])
    assert found.startswith(problem)


def test_the_error_names_the_file(tmp_path):
    with pytest.raises(DeckError, match=r"gone\.csv: there is no such file"):
        read_deck(tmp_path / "gone.csv")
    with pytest.raises(DeckError, match="it cannot be opened"):
        read_deck(tmp_path)
    with pytest.raises(DeckError, match=r"^mine\.csv has 7 problems:\n  a deck needs"):
        read(saved([HEADER]), "mine.csv")


@given(st.sampled_from([PLAIN_CSV, JSON]), st.integers(0, 2000), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused(text, at, noise):
    data = text.encode()
    try:
        assert isinstance(read(data[:at] + noise + data[at + 1 :]), Deck)
    except DeckError as error:
        assert str(error).startswith("deck.csv")
