"""A deck on paper: sheets to cut at home, and pictures for a print shop or a virtual tabletop."""

from draft_fusion.workshop.printing.layout import MAX_OFFSET, Paper, PrintOptions
from draft_fusion.workshop.printing.tabletop import tabletop_files
from draft_fusion.workshop.printing.typeset import card_pngs, deck_pdf, png_zip

__all__ = [
    "MAX_OFFSET",
    "Paper",
    "PrintOptions",
    "card_pngs",
    "deck_pdf",
    "png_zip",
    "tabletop_files",
]
