"""One SVG drawing of a card, for screen and paper.

The drawings hold no ids or styles, and refer to nothing but a deck's own pictures, so any number
of them can stand in one page under a strict content security policy.
"""

from draft_fusion.art.backs import back_svg
from draft_fusion.art.faces import card_svg, kind_of
from draft_fusion.art.icons import emblem_svg, icon_svg
from draft_fusion.art.lettering import FONT_FILE
from draft_fusion.art.look import Look
from draft_fusion.art.pictures import Addresses

__all__ = [
    "FONT_FILE",
    "Addresses",
    "Look",
    "back_svg",
    "card_svg",
    "emblem_svg",
    "icon_svg",
    "kind_of",
]
