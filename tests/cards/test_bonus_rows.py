"""Groups of selectors, `whose` and `when`: read, checked, exported and recorded."""

import pytest

from draft_fusion import Deck, DeckError, Game
from draft_fusion.art.bonus_words import condition
from draft_fusion.cards import Bonus, Icons
from draft_fusion.cards.words import CONDITIONS
from draft_fusion.workshop.files import FORMATS, export_deck, read_deck
from tests.decks import CONDITIONAL, PLAIN

CARDS = [row for row in PLAIN.rows() if row["kind"] != "bonus"]


def with_bonus(cards=CARDS, **cells):
    return Deck([*cards, {"kind": "bonus", "colour": "red", "shot": 1} | cells])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"kire": "Piros + szélső, újoncok"}, {"applies_to": "red+wings rookies"}),
        ({"applies_to": "rookie+gray or Star"}, {"applies_to": "rookies+grey star"}),
        ({"kire": "mind", "kié": "Ellenfél"}, {"whose": "opponent"}),
        ({"kire": "mind", "kié": "saját", "mikor": "mindig"}, {}),
        ({"kire": "mind", "whose": "own", "when": "After pass"}, {"when": "after-pass"}),
        ({"kire": "mind", "mikor": "passz után"}, {"when": "after-pass"}),
        ({"kire": "mind", "mikor": "hátrányban"}, {"when": "behind"}),
        ({"kire": "mind", "mikor": " 3  Kék"}, {"when": "3 blue"}),
        ({"kire": "mind", "when": "2 gray"}, {"when": "2 grey"}),
        ({"kire": "minden játékos", "kié": "az ellenfél"}, {"whose": "opponent"}),
        ({"applies_to": "red + on a wing"}, {"applies_to": "red+wings"}),
    ],
)
def test_a_bonus_is_spelt_as_in_a_record(cells, expected):
    plain = {"kind": "bonus", "colour": "red", "shot": 1, "applies_to": "all"}
    assert with_bonus(**cells).rows()[-1] == plain | expected


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        *(("applies_to", v, "needs a word on both sides") for v in ("red+", "+red", "red++star")),
        ("applies_to", "red+tall", "“tall” is unknown"),
        *(("applies_to", v, "can be read in two ways") for v in ("piros és kék", "red and wings")),
        ("when", "legfeljebb 3 piros", "such as 3 red"),
        ("whose", "both", "use own or opponent"),
        *(("when", v, "such as 3 red") for v in ("0 red", "6 red", "3", 3, "ahead behind")),
    ],
)
def test_a_bad_cell_is_refused_by_its_place(column, value, cause):
    with pytest.raises(DeckError, match=f"row 55, {column}: .*{cause}"):
        with_bonus(**{"applies_to": "all", column: value})


def test_a_designers_own_columns_of_the_same_names_are_ignored_with_a_warning():
    noted = Deck(row | {"when": "May", "whose": "Anna"} for row in PLAIN.rows())
    assert noted == PLAIN
    assert {(n.row, n.column) for n in noted.notes} >= {(1, "when"), (len(PLAIN.rows()), "whose")}


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        *(({"applies_to": v}, "fits") for v in ("red+blue", "star+rookies", "wings+inside")),
        ({"applies_to": "star+blue"}, "fits “star+blue”"),
        ({"applies_to": "star+red", "whose": "opponent"}, "fits “star+red”"),
        ({"when": "5 blue"}, "no line-up of this Coach has “5 blue”"),
        ({"when": "4 grey"}, "no line-up of this Coach has “4 grey”"),
        ({"when": "5 red", "applies_to": "blue"}, "leaves no room"),
        ({"when": "after-pass", "shot": 0, "pass": -1}, "changes only Pass"),
        ({"applies_to": "red+blue star+wings"}, None),
        ({"applies_to": "star+blue", "whose": "opponent"}, None),
        ({"when": "5 red", "applies_to": "blue", "whose": "opponent"}, None),
        ({"when": "4 blue", "applies_to": "red"}, None),
        *(({"when": v}, None) for v in ("5 red", "4 blue", "3 grey", "after-pass")),
    ],
)
def test_a_bonus_that_can_change_nothing_is_named(cells, cause):
    warnings = [str(text) for text in with_bonus(**{"applies_to": "all"} | cells).warnings]
    assert [cause in text and "bonus 1" in text for text in warnings] == [True] * bool(cause)


@pytest.mark.parametrize("language", ["en", "hu"])
@pytest.mark.parametrize("ending", FORMATS)
def test_an_export_reads_back(tmp_path, ending, language):
    path = tmp_path / f"deck.{ending}"
    path.write_bytes(export_deck(CONDITIONAL, path.name, language))
    assert read_deck(path) == CONDITIONAL


def test_a_hungarian_export_has_no_english():
    deck = with_bonus(applies_to="red+wings rookies", whose="opponent", when="3 red")
    assert "piros+szélső újoncok;ellenfél;3 piros" in export_deck(deck, "csv", "hu").decode()


@pytest.mark.parametrize(
    ("cells", "version"),
    [
        ({"applies_to": "red wings", "whose": "own"}, 1),
        ({"applies_to": "red+wings"}, 2),
        ({"applies_to": "rookies"}, 2),
        ({"whose": "opponent"}, 2),
        ({"when": "ahead"}, 2),
    ],
)
def test_a_record_is_version_2_only_where_the_first_release_would_misplay_it(cells, version):
    game = Game(with_bonus(**{"applies_to": "all"} | cells), seed=1)
    assert game.to_json()["version"] == version
    assert Game.from_json(game.to_json()).deck == game.deck


def test_a_version_1_record_ignores_whose_and_when_as_it_always_did():
    record = Game(with_bonus(applies_to="all"), seed=1).to_json()
    record["deck"][-1] |= {"whose": "opponent", "mikor": "soon"}
    assert Game.from_json(record).deck.coaches["red"].bonuses == (Bonus(("all",), Icons(shot=1)),)


@pytest.mark.parametrize("language", ["en", "hu"])
def test_a_condition_can_be_copied_from_our_cards(language):
    for when in CONDITIONS:
        printed = condition(Bonus(("all",), Icons(), when=when)).render(language)
        assert with_bonus(applies_to="all", when=printed).rows()[-1]["when"] == when


@pytest.mark.parametrize(
    ("whom", "advice"),
    [("kék újoncok", "blue+rookies"), ("red star", "red+star"), ("grey star", None)],
)
def test_two_selectors_that_read_as_one_are_warned_of(whom, advice):
    found = [str(warning) for warning in with_bonus(applies_to=whom).warnings]
    assert [f"write {advice} " in warning for warning in found] == [True] * bool(advice)


def test_a_bonus_typed_on_its_coachs_row_is_not_to_be_deleted():
    with pytest.raises(DeckError, match="a bonus needs a row of its own: move “2” there"):
        Deck(row | {"shot": 2} if row["id"] == "CR" else row for row in CARDS)
