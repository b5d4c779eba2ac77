"""The printed deck, measured on its rendered pages."""

import io
import struct
import zipfile
from functools import cache

import numpy as np
import pypdfium2
import pytest

from draft_fusion import DraftFusionError
from draft_fusion.cards import Deck, Rookie
from draft_fusion.workshop.printing import Paper, PrintOptions, deck_pdf, png_zip
from tests.decks import plain_rows
from tests.programs import package

package("typst")

MM = 72 / 25.4
PIXELS = 8  # a millimetre
NAMES = {
    "R05": "W" * 40,
    "R06": "#panic() <b>& $x$ \\",
    "R07": "Őrült Űrhajós Győző, a fűzfák réme",
}
DECK = Deck(plain_rows(**{card: {"name": name} for card, name in NAMES.items()}))
SMALL = Deck(plain_rows()[17:])  # 31 Rookies, so that the last sheet holds one card
ORDER = [*DECK.rookies, *DECK.stars.values(), *DECK.coaches.values()]


@cache
def printed(deck, **options):
    return deck_pdf(deck, PrintOptions(**options))


def pdf(deck=DECK, **options):
    return pypdfium2.PdfDocument(printed(deck, **options))


def picture(page):
    return page.render(scale=PIXELS / MM, rev_byteorder=True).to_numpy()[..., :3].astype(int)


def middles(inked):
    """The middle of each run of true pixels, in millimetres."""
    edges = np.flatnonzero(np.diff([0, *inked, 0]))
    return (edges[::2] + edges[1::2]) / 2 / PIXELS


def corner(page, slot):
    width, height = (size / MM for size in page.get_size())
    return (width - 190.5) / 2 + slot % 3 * 63.5, (height - 266.7) / 2 + slot // 3 * 88.9


def words_at(page, slot, left, top, right, bottom):
    """The text in a part of a card, given in millimetres from the card's corner."""
    (x, y), height = corner(page, slot), page.get_height()
    box = (x + left) * MM, height - (y + bottom) * MM, (x + right) * MM, height - (y + top) * MM
    return " ".join(page.get_textpage().get_text_bounded(*box).split())


@pytest.mark.parametrize(
    ("paper", "size"), [(Paper.A4, (210, 297)), (Paper.LETTER, (215.9, 279.4))]
)
def test_crop_marks_cut_cards_of_the_right_size(paper, size):
    document = pdf(SMALL, paper=paper, language="hu")
    assert len(document) == 5 * 2 + 1
    page = document[0]
    assert np.array(page.get_size()) / MM == pytest.approx(size, abs=0.01)
    (x, y), dark = corner(page, 0), picture(page).max(axis=2) < 170
    across = middles(dark[round((y - 3) * PIXELS)])
    down = middles(dark[:, round((x + 190.5 + 5.7) * PIXELS)])
    assert across == pytest.approx([x + 63.5 * n for n in range(4)], abs=0.2)
    assert down == pytest.approx([y + 88.9 * n for n in range(4)], abs=0.2)


def test_the_card_itself_measures_63_5_by_88_9():
    # The middle card of the first sheet is the only grey one on it.
    page = pdf(Deck(plain_rows(R05={"colour": "grey"})), backs=False, rules=False)[0]
    (x, y), pixels = corner(page, 4), picture(page)
    frame = pixels[round((y + 44) * PIXELS), round((x + 1) * PIXELS)]
    grey = np.abs(pixels - frame).sum(axis=2) < 40
    top, left = round((y - 1.5) * PIXELS), round((x - 1.5) * PIXELS)
    width = grey[round((y + 87.5) * PIXELS), left : left + round(66.5 * PIXELS)].sum()
    height = grey[top : top + round(91.9 * PIXELS), round((x + 1.5) * PIXELS)].sum()
    assert (width / PIXELS, height / PIXELS) == pytest.approx((63.5, 88.9), abs=0.3)


def test_the_scale_check_is_50_mm():
    page = pdf()[0]
    x, y = corner(page, 3)
    margin = picture(page)[
        round((y + 2) * PIXELS) : round((y + 86) * PIXELS), : round((x - 1.2) * PIXELS)
    ]
    longest = (margin.max(axis=2) < 170).sum(axis=0).max()
    assert longest / PIXELS == pytest.approx(50, abs=0.4)
    assert "50 mm" in page.get_textpage().get_text_range()


def test_every_name_and_value_is_in_its_place():
    for n, card in enumerate(ORDER):
        page, slot = pdf()[n // 9 * 2], n % 9
        assert words_at(page, slot, 4.4, 73, 59.1, 80.7) == card.name
        if isinstance(card, Rookie):
            assert words_at(page, slot, 3, 3, 17, 17) == str(card.ball)
            assert words_at(page, slot, 46, 3, 61, 17) == str(card.roll)
        if n < 51:
            places = [(x, y, x + 12, y + 6) for x in (3, 48) for y in (32, 56)]
            assert [words_at(page, slot, *place) for place in places] == list(map(str, card.icons))
    assert words_at(pdf()[10], 6, 3, 50, 60, 73) == "Dribble −1 red or grey"


def test_the_pages_are_vectors_in_our_own_fonts():
    data = deck_pdf(SMALL, PrintOptions(language="hu", backs=False))
    assert b"/Subtype/Image" not in data.replace(b" ", b"")
    fonts = {
        part.get_font().get_base_name().partition("-")[0].rpartition("+")[2]
        for page in pypdfium2.PdfDocument(data)
        for part in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
    }
    assert fonts == {"BarlowCondensed", "AtkinsonHyperlegible"}


def test_backs_are_mirrored_and_every_rookies_is_alike():
    document = pdf(SMALL, paper=Paper.A4, language="hu")
    # The fourth sheet holds four Rookies, three Stars and two Coaches.
    labels = [words_at(document[7], slot, 15, 70, 48, 79) for slot in range(9)]
    assert labels == [
        "",
        "",
        "",
        "SZTÁR JÁTÉKOS",
        "SZTÁR JÁTÉKOS",
        "",
        "EDZŐ",
        "EDZŐ",
        "SZTÁR JÁTÉKOS",
    ]
    assert [bool(words_at(document[9], slot, 5, 5, 58, 84)) for slot in range(3)] == [0, 0, 1]
    first, *others = (picture(document[n]) for n in (1, 3, 5))
    assert all(np.array_equal(first, other) for other in others)


def test_the_offset_moves_the_backs_alone():
    def first_letter(page):
        return np.array(page.get_textpage().get_charbox(0)[:2]) / MM

    plain, moved = pdf(), pdf(offset_x=1.5, offset_y=-2)
    assert first_letter(moved[0]) == pytest.approx(first_letter(plain[0]))
    assert first_letter(moved[1]) - first_letter(plain[1]) == pytest.approx((1.5, 2), abs=0.01)


@pytest.mark.parametrize("offset", [5.1, -6, float("nan")])
def test_an_absurd_offset_is_refused(offset):
    with pytest.raises(DraftFusionError, match="up to 5 mm"):
        PrintOptions(offset_y=offset)


def test_ink_saving_takes_under_half_the_ink():
    saving = pdf(ink_saving=True, rules=False)
    assert len(saving) == 12
    for n in (0, 1):
        assert (255 - picture(saving[n])).mean() < 0.5 * (255 - picture(pdf()[n])).mean()


def test_the_rules_are_one_page_and_fit_the_deck():
    assert len(pdf()) == 13
    assert "ends at 9 baskets" in pdf()[12].get_textpage().get_text_range()
    hungarian = pdf(SMALL, paper=Paper.LETTER, language="hu")[10].get_textpage().get_text_range()
    assert "összesen 4 kosárig" in hungarian and "Egyszerűsített" in hungarian


def test_a_print_shop_gets_one_picture_a_card_at_300_dpi():
    with zipfile.ZipFile(io.BytesIO(png_zip(SMALL))) as archive:
        pictures = {name: archive.read(name) for name in archive.namelist()}
    assert len(set(pictures.values())) == len(SMALL.cards) + 3
    assert {"rookie-R48.png", "star-SR.png", "coach-CG.png", "back-rookie.png"} <= pictures.keys()
    for png in pictures.values():
        assert struct.unpack_from(">II", png, 16) == (825, 1125)
        assert struct.unpack_from(">4sIIB", png, 37) == (b"pHYs", 11811, 11811, 1)
