"""The card's drawing: what it shows, where, and that a page can safely hold it."""

import io
from dataclasses import replace
from itertools import product
from xml.etree import ElementTree

import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from draft_fusion.art import FONT_FILE, Look, back_svg, card_svg, emblem_svg, icon_svg
from draft_fusion.art.animals import ANIMALS
from draft_fusion.art.figures import animal_of, figure
from draft_fusion.art.lettering import ems
from draft_fusion.cards import Bonus, Colour, Icons
from tests.decks import PLAIN
from tests.programs import package

SVG = "{http://www.w3.org/2000/svg}"
ROOKIE = replace(PLAIN["R01"], ball=5, roll=16, icons=Icons(7, 4, 2, 1))
LOOKS = [Look(), Look(compact=True), Look(simple=True), Look(ink_saving=True, bleed=True)]


def values(svg):
    groups = ElementTree.fromstring(svg).findall(".//*[@data-value]")
    return {group.get("data-value"): group.find(f"{SVG}text") for group in groups}


def texts(svg, class_=None):
    found = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return [text.text for text in found if class_ in (None, text.get("class"))]


def label(svg):
    return ElementTree.fromstring(svg).get("aria-label")


@pytest.mark.parametrize("look", LOOKS[:2])
def test_each_value_is_where_the_rulebook_puts_it(look):
    shown = values(card_svg(ROOKIE, look))
    left = [shown[name] for name in ("ball", "shot", "defence")]
    right = [shown[name] for name in ("roll", "dribble", "pass")]
    assert [text.text for text in left + right] == ["5", "7", "4", "16", "2", "1"]
    assert all(float(text.get("x")) < 60 for text in left)
    assert all(float(text.get("x")) > 190 for text in right)
    for column in (left, right):
        corner, upper, lower = (float(text.get("y")) for text in column)
        assert corner < 88 < upper < 190 < lower


def test_only_the_values_in_play_are_shown():
    assert values(card_svg(PLAIN["SR"])).keys() == {"shot", "defence", "dribble", "pass"}
    assert values(card_svg(ROOKIE, Look(simple=True))).keys() == {"ball", "roll", "shot", "defence"}


@pytest.mark.parametrize("look", LOOKS[1:3])
def test_values_are_14_pixels_or_more_on_a_card_62_wide(look):
    widest = replace(ROOKIE, roll=30, icons=Icons(20, 20, 9, 9))
    sizes = [float(text.get("font-size")) for text in values(card_svg(widest, look)).values()]
    assert min(sizes) * 62 / 250 >= 14


def test_a_value_that_a_coach_changed_is_marked_and_said():
    svg = card_svg(ROOKIE, icons=Icons(8, 4, 2, 0))
    marked = ElementTree.fromstring(svg).findall(".//*[@data-changed]")
    assert {g.get("data-value"): g.get("data-changed") for g in marked} == {
        "shot": "up",
        "pass": "down",
    }
    assert values(svg)["shot"].text == "8"
    assert label(svg) == (
        "Szőke Győző, Rookie, red. "
        "Ball 5, Roll 16, Shot 8 (printed: 7), Defence 4, Dribble 2, Pass 0 (printed: 1)"
    )


def test_a_coach_shows_every_bonus_in_the_language():
    bonuses = Bonus(("wings", "red"), Icons(shot=2)), Bonus(("star",), Icons(0, 1, 0, -1))
    svg = card_svg(replace(PLAIN["CR"], bonuses=bonuses), Look(language="hu"))
    first = ["Dobás +2", "szélső (1, 5)", "vagy", "piros"]
    assert texts(svg)[:7] == [*first, "Védekezés +1", "Passzolás −1", "Sztár Játékos"]
    assert "Dobás +2: szélső (1, 5) vagy piros; " in label(svg)
    assert texts(card_svg(replace(PLAIN["CR"], bonuses=bonuses * 4))).count("+2") == 4
    assert "No bonus" in texts(card_svg(replace(PLAIN["CR"], bonuses=(Bonus(("all",), Icons()),))))


@pytest.mark.parametrize(
    ("bonus", "english", "hungarian"),
    [
        (
            Bonus(("red+wings", "star"), Icons(shot=2), when="after-pass"),
            "After a pass, Shot +2: red and on a wing, or Star",
            "Passz után Dobás +2: piros és szélső, vagy Sztár Játékos",
        ),
        (
            Bonus(("all+rookies",), Icons(defence=-1), "opponent", "3 blue"),
            "While fielding 3+ blue, Defence −1 for the opponent: Rookie",
            "Legalább 3 saját kék játékossal Védekezés −1 az ellenfélnek: Újonc",
        ),
    ],
)
def test_a_bonus_says_when_whose_and_and_or(bonus, english, hungarian):
    coach = replace(PLAIN["CR"], bonuses=(bonus,))
    assert label(card_svg(coach)).endswith(f". {english}")
    assert label(card_svg(coach, Look(language="hu"))).endswith(f". {hungarian}")


def test_a_coach_with_eight_bonuses_keeps_the_picture():
    coach = replace(PLAIN["CR"], bonuses=(Bonus(("all",), Icons(shot=1), when="ahead"),) * 8)
    assert figure(coach, ink_saving=False) in card_svg(coach)


def test_drawings_can_share_a_page_under_a_strict_policy():
    drawings = [card_svg(card, look) for card, look in product(PLAIN, LOOKS)]
    drawings += [back_svg(kind, look) for kind, look in product(("rookie", "star", "coach"), LOOKS)]
    drawings += [icon_svg(name) for name in ("shot", "defence", "dribble", "pass", "ball", "roll")]
    shapes = {SVG + name for name in ("svg", "g", "path", "circle", "ellipse", "rect", "text")}
    for svg in drawings:
        assert "url(" not in svg
        for element in ElementTree.fromstring(svg).iter():
            assert element.tag in shapes
            assert not {"id", "style", "href"} & element.attrib.keys()


@pytest.mark.parametrize("name", ['<b>Ági & "Bé"</b>', "]]><!--", "{name} %s", "' onload='x"])
def test_a_name_stays_text(name):
    svg = card_svg(replace(ROOKIE, name=name))
    assert " ".join(texts(svg, "name")) == name
    assert label(svg).startswith(name)


@given(st.text(min_size=1, max_size=40))
def test_any_name_is_well_formed_and_fits(name):
    drawing = ElementTree.fromstring(card_svg(replace(ROOKIE, name=name)))
    for text in drawing.findall(".//*[@class='name']"):
        assert ems(text.text or "") * float(text.get("font-size")) < 217


def test_no_letter_of_the_font_is_wider_than_we_reckon():
    typst = package("typst")
    letters = [chr(code) for code in range(33, 127)] + list("áéíóöőúüűÁÉÍÓÖŐÚÜŰ−„”")
    lines = "".join(f'#text("\\u{{{ord(letter):x}}}")\n\n' for letter in letters)
    source = (
        '#set page(height: auto)\n#set text(font: "Barlow", weight: 700, size: 100pt)\n' + lines
    )
    pdf = typst.compile(source.encode(), font_paths=[FONT_FILE.parent], ignore_system_fonts=True)
    page = pypdfium2.PdfDocument(io.BytesIO(pdf))[0].get_textpage()
    boxes = {
        page.get_text_range(n, 1): page.get_charbox(n, loose=True)
        for n in range(page.count_chars())
    }
    # The hyphen is left out, for PDFium takes one at a line's end for a word break.
    for letter in set(letters) - {"-"}:
        left, _, right, _ = boxes[letter]
        # The box also holds ink that hangs over a neighbour: an accent, or the tail of a j.
        overhang = 0.001 if letter.isascii() and letter != "j" else 0.08
        assert (right - left) / 100 <= ems(letter) + overhang, letter


def test_every_card_has_a_picture_of_its_own():
    assert len({figure(card, ink_saving=False) for card in PLAIN}) == len(PLAIN.cards)
    assert {animal_of(card) for card in PLAIN} == set(ANIMALS)


def test_an_animal_in_the_name_is_the_one_drawn():
    assert "fox" in animal_of(replace(ROOKIE, name="Róka Rudi")).names
    assert "owl" in animal_of(replace(ROOKIE, name="Olive the Owl")).names


def test_each_colour_has_a_shape_of_its_own():
    shapes = {ElementTree.tostring(ElementTree.fromstring(emblem_svg(c))[0]) for c in Colour}
    assert len(shapes) == 4
    for colour in Colour:
        shape = ElementTree.tostring(ElementTree.fromstring(emblem_svg(colour))[0])
        card = ElementTree.fromstring(card_svg(replace(ROOKIE, colour=colour), Look(compact=True)))
        assert shape in {ElementTree.tostring(element) for element in card.iter()}
