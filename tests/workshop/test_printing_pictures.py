"""A designer's pictures on paper, at a print shop and in Tabletop Simulator."""

from itertools import islice

import numpy as np
import pypdfium2
import pytest

from draft_fusion.art import card_svg
from draft_fusion.workshop.files import parse_deck
from draft_fusion.workshop.printing import PrintOptions, card_pngs, deck_pdf
from draft_fusion.workshop.printing.typeset import paper_look, side_png
from tests.commands import run
from tests.decks import PLAIN, plain_rows
from tests.pictures import (
    CYAN,
    FILES,
    LIME,
    MAGENTA,
    ZIP,
    opened,
    picture,
    saved,
    share,
    sheet,
    zipped,
)
from tests.programs import package

package("typst")

DECK = parse_deck(ZIP, "deck.zip")
PIXELS = 10  # a millimetre


def cut(page, slot):
    """What the scissors leave of one of an A4 page's nine places."""
    x, y = 9.75 + slot % 3 * 63.5, 15.15 + slot // 3 * 88.9
    return page.crop([round(edge * PIXELS) for edge in (x, y, x + 63.5, y + 88.9)])


def rendered(document, number):
    return document[number].render(scale=PIXELS * 25.4 / 72).to_pil()


def test_the_pdf_holds_the_full_pictures():
    document = pypdfium2.PdfDocument(deck_pdf(DECK))
    fronts, backs = rendered(document, 0), rendered(document, 1)
    assert 0.3 < share(cut(fronts, 0), MAGENTA) < 0.7
    assert share(cut(fronts, 1), CYAN) > 0.98 and share(cut(backs, 4), LIME) > 0.98
    images = document[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert [image.get_px_size() for image in images] == [(750, 1050), (825, 1125)]


def test_a_drifting_printer_marks_no_rookie_by_its_back():
    back = opened(picture(LIME))
    back.paste(MAGENTA, (0, 0, 375, 525))
    files = FILES | {"back-rookie.webp": saved(back), "back-star.png": picture(CYAN)}
    options = PrintOptions(offset_x=2, offset_y=-2, rules=False)
    document = pypdfium2.PdfDocument(deck_pdf(parse_deck(zipped(files), "deck.zip"), options))
    assert len(document) == 14
    full, last = rendered(document, 1), rendered(document, 11)
    backs = [cut(full, slot) for slot in range(9)] + [cut(last, slot) for slot in range(3)]
    first, *others = (np.asarray(each.resize((63, 89))).astype(int) for each in backs)
    assert max(np.abs(other - first).max() for other in others) < 40


def test_a_print_shops_files_have_the_pictures_out_to_the_bleed():
    first, second = (opened(png) for _, png in islice(card_pngs(DECK), 2))
    assert share(first, MAGENTA) > 0.25 and share(second, CYAN) == 1


@pytest.mark.parametrize("ink_saving", [False, True])
@pytest.mark.parametrize("card", ["R01", "SR", "CR"])
def test_only_plain_colour_lies_outside_the_safe_zone(card, ink_saving):
    svg = card_svg(PLAIN[card], paper_look(PrintOptions(ink_saving=ink_saving)))
    pixels = np.array(opened(side_png(svg, 300)))
    pixels[75:-75, 75:-75] = pixels[0, 0]  # ⅛ inch of bleed, and ⅛ inch inside the cut
    assert (pixels == pixels[0, 0]).all()


def test_tabletop_sheets_are_an_even_grid_with_a_hidden_card_last(tmp_path):
    rows = plain_rows(R02={"face": "Kész.png"}, R03={"qty": 23})
    (file := tmp_path / "deck.zip").write_bytes(zipped(FILES | {"deck.csv": sheet(rows)}))
    assert run("print", "--tabletop", tmp_path / "out", "--deck", file).code == 0
    files = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    guide = files.pop("tabletop-simulator.txt").decode()
    assert len(files) == 7 and all(name in guide for name in files)
    assert "sheet-1.png\nBack: rookie-back.png\nWidth: 10\nHeight: 7\nNumber: 69" in guide
    assert "rookie-sheet-2.png\nBack: rookie-back.png\nWidth: 10\nHeight: 7\nNumber: 1\n" in guide
    assert "star-back.png\nWidth: 2\nHeight: 2\nNumber: 3" in guide

    first = opened(files["rookie-sheet-1.png"])
    assert (first.mode, first.size) == ("RGB", (4050, 3969))
    assert share(first.crop((0, 0, 405, 567)), MAGENTA) > 0.3
    assert share(first.crop((405, 0, 810, 567)), CYAN) == 1
    assert share(first.crop((3645, 3402, 4050, 3969)), LIME) == 1
    assert share(opened(files["rookie-back.png"]), LIME) == 1
