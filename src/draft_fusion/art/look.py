"""The card's size and colours, and the ways in which it can be drawn."""

from dataclasses import dataclass
from typing import NamedTuple

from draft_fusion.cards import Colour

# A unit is a hundredth of an inch: 63.5 × 88.9 mm, and an eighth of an inch of bleed.
WIDTH = 250
HEIGHT = 350
BLEED = 12.5

INK = "#16203a"
CREAM = "#fff7e6"
WHITE = "#fff"
ORANGE = "#f28a1e"
GOLD = "#ffc933"


@dataclass(frozen=True, slots=True, kw_only=True)
class Look:
    """`compact` has numbers for a thumb-sized card; `simple` only the simple game's values.

    `on_paper` leaves a finished face as it is. At the table, the values that count lie over it.
    """

    language: str = "en"
    compact: bool = False
    simple: bool = False
    ink_saving: bool = False
    bleed: bool = False
    on_paper: bool = False


class Palette(NamedTuple):
    main: str
    dark: str
    mid: str
    light: str


PALETTES = {
    Colour.RED: Palette("#c8322b", "#8c1d1c", "#ffb59c", "#ffd9c2"),
    Colour.BLUE: Palette("#1c5fb8", "#123c7c", "#9fd0f7", "#cfe9fd"),
    Colour.GREEN: Palette("#1b7a45", "#0f4f2d", "#a9df9f", "#d7f2c4"),
    Colour.GREY: Palette("#5c6470", "#3a404b", "#c5cad6", "#e4e7ee"),
}
