"""Renders pages with typst. Users' text reaches it only as data, never as markup."""

import io
import json
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import fontpkg_atkinson_hyperlegible

from draft_fusion.art import FONT_FILE, Look, back_svg, card_svg, kind_of
from draft_fusion.cards import Card, Deck
from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import Text
from draft_fusion.workshop.printing import layout
from draft_fusion.workshop.printing.layout import PrintOptions
from draft_fusion.workshop.printing.summary import summary

DPI = 300
_PNG_HEADER = 33  # the signature and the IHDR chunk
_BACKS = ("rookie", "star", "coach")
_HERE = Path(__file__).parent
_DEFAULTS = PrintOptions()


def deck_pdf(deck: Deck, options: PrintOptions = _DEFAULTS) -> bytes:
    """Pages of nine cards, each followed by its backs, and then the rules."""
    look, cards = _look(options), _in_order(deck)
    sheets = [cards[n : n + layout.PER_PAGE] for n in range(0, len(cards), layout.PER_PAGE)]
    pages = []
    for number, sheet in enumerate(sheets, 1):
        caption = Text("Draft Fusion, sheet {n} of {total}", n=number, total=len(sheets))
        faces = [card_svg(card, look) for card in sheet]
        pages.append(_page(faces, options, caption.render(options.language)))
        if options.backs:
            pages.append(_page([back_svg(kind_of(card), look) for card in sheet], options, None))
    scale = Text("This line is 50 mm long when printed at 100%, not “fit to page”.")
    job = {
        "language": options.language,
        "paper": layout.PAPER_SIZES[options.paper],
        "cuts": layout.cuts(options.paper),
        "marks": layout.crop_marks(options.paper),
        "scale": scale.render(options.language),
        "pages": pages,
        "rules": summary(deck, options) if options.rules else None,
    }
    pdf: bytes = _compile("sheets.typ", job, format="pdf")
    return pdf


def card_pngs(deck: Deck, options: PrintOptions = _DEFAULTS) -> Iterator[tuple[str, bytes]]:
    """A file name and an 825 × 1125 picture, with bleed, for each card and each kind of back."""
    look = _look(options)
    drawings = {f"{kind_of(card)}-{card.id}": card_svg(card, look) for card in _in_order(deck)}
    if options.backs:
        drawings |= {f"back-{kind}": back_svg(kind, look) for kind in _BACKS}
    for name, svg in drawings.items():
        yield f"{name}.png", _with_resolution(_compile("single.typ", svg, format="png", ppi=DPI))


def picture_count(deck: Deck, options: PrintOptions) -> int:
    return len(deck.cards) + len(_BACKS) * options.backs


def png_zip(
    deck: Deck,
    options: PrintOptions = _DEFAULTS,
    progress: Callable[[float], None] = lambda share: None,
) -> bytes:
    """The pictures of `card_pngs` in one archive. `progress` is given the share that is done."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for drawn, (name, png) in enumerate(card_pngs(deck, options), 1):
            archive.writestr(name, png)
            progress(drawn / picture_count(deck, options))
    return out.getvalue()


def _with_resolution(png: bytes) -> bytes:
    """Typst leaves it out, and a shop's software would then take the picture for 72 dpi."""
    per_metre = round(DPI / 0.0254)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_PNG_HEADER] + framed + png[_PNG_HEADER:]


def _look(options: PrintOptions) -> Look:
    return Look(language=options.language, ink_saving=options.ink_saving, bleed=True)


def _in_order(deck: Deck) -> list[Card]:
    return [*deck.rookies, *deck.stars.values(), *deck.coaches.values()]


def _page(drawings: list[str], options: PrintOptions, caption: str | None) -> dict[str, object]:
    """Only a page of faces has a caption, and with it the marks to cut by."""
    slots = layout.slots(len(drawings), options, back=caption is None)
    cards = [slot._asdict() | {"svg": svg} for slot, svg in zip(slots, drawings, strict=True)]
    return {"cards": cards, "caption": caption}


def _typst() -> Any:
    try:
        import typst
    except ModuleNotFoundError:
        missing = Text(
            "Printing needs the typst package, which is not installed. It has no build for "
            "Windows on ARM: there, use the x64 Python, or print from another computer."
        )
        raise DraftFusionError(missing) from None
    return typst


@cache
def _fonts() -> Any:
    """Ours, and the system's for names in scripts that ours lack."""
    folders = [FONT_FILE.parent, fontpkg_atkinson_hyperlegible.ROOT / "files"]
    return _typst().Fonts(font_paths=folders)


def _compile(template: str, job: object, **output: Any) -> Any:
    inputs = {"job": json.dumps(job)}
    return _typst().compile(_HERE / template, font_paths=_fonts(), sys_inputs=inputs, **output)
