"""Where cards and marks go on a page, in millimetres from its top left corner."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Text

CARD_WIDTH, CARD_HEIGHT = 63.5, 88.9
ACROSS = 3
PER_PAGE = ACROSS * ACROSS
MAX_OFFSET = 5
# Colour past the outermost cuts. Letter's margin of 6.35 mm must also hold the crop marks.
_OUTER_BLEED = 1.0
# It hides a printer's drift.
_BACK_BLEED = 3.0
_MARK = (1.5, 6.0)

Place = tuple[int, int]  # a column and a row


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


PAPER_SIZES = {Paper.A4: (210.0, 297.0), Paper.LETTER: (215.9, 279.4)}


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """The offsets move the backs right and down, in millimetres, as seen on the back's page."""

    language: str = "en"
    paper: Paper = Paper.A4
    ink_saving: bool = False
    backs: bool = True
    rules: bool = True
    offset_x: float = 0
    offset_y: float = 0

    def __post_init__(self) -> None:
        for offset in (self.offset_x, self.offset_y):
            if not -MAX_OFFSET <= offset <= MAX_OFFSET:
                raise DraftFusionError(
                    Text(
                        "The backs can move by up to {most} mm either way, not {offset}.",
                        most=MAX_OFFSET,
                        offset=excerpt(offset),
                    )
                )


class Slot(NamedTuple):
    """A card's corner, and how much of its bleed shows on each side. Less than 0 cuts into it."""

    x: float
    y: float
    left: float
    top: float
    right: float
    bottom: float


def origin(paper: Paper) -> tuple[float, float]:
    """The corner of the block of cards, which is centred so that the backs meet the fronts."""
    width, height = PAPER_SIZES[paper]
    return (width - ACROSS * CARD_WIDTH) / 2, (height - ACROSS * CARD_HEIGHT) / 2


def slots(count: int, options: PrintOptions) -> list[Slot]:
    """Cards touch, so that one cut serves two."""
    places = [(n % ACROSS, n // ACROSS) for n in range(count)]
    return [_slot(origin(options.paper), p, _outer(p, places, _OUTER_BLEED)) for p in places]


def back_slots(count: int, options: PrintOptions, *, overlap: bool) -> list[Slot]:
    """Only backs with one plain background can let their bleed `overlap`."""
    places = _back_places(count)
    return [
        _slot(_back_origin(options), place, _outer(place, [] if overlap else places, _BACK_BLEED))
        for place in places
    ]


def tiled_back_slots(count: int, options: PrintOptions) -> list[Slot]:
    """One back, repeated past the outer cuts in place of bleed.

    However the printer drifts, a card from the edge of the sheet then looks like any other.
    """
    places = _back_places(count)
    columns = range(min(column for column, _ in places) - 1, ACROSS + 1)
    rows = range(-1, places[-1][1] + 2)
    across, down = _BACK_BLEED - CARD_WIDTH, _BACK_BLEED - CARD_HEIGHT
    return [
        _slot(
            _back_origin(options),
            (column, row),
            [
                across * (column == columns[0]),
                down * (row == rows[0]),
                across * (column == columns[-1]),
                down * (row == rows[-1]),
            ],
        )
        for column in columns
        for row in rows
    ]


def _back_places(count: int) -> list[Place]:
    """Right to left, for a flip on the long edge."""
    return [(ACROSS - 1 - n % ACROSS, n // ACROSS) for n in range(count)]


def _back_origin(options: PrintOptions) -> tuple[float, float]:
    x, y = origin(options.paper)
    return x + options.offset_x, y + options.offset_y


def _outer(place: Place, taken: list[Place], bleed: float) -> list[float]:
    """The bleed on each side that has no neighbour."""
    column, row = place
    sides = (-1, 0), (0, -1), (1, 0), (0, 1)
    return [bleed * ((column + dx, row + dy) not in taken) for dx, dy in sides]


def _slot(corner: tuple[float, float], place: Place, bleeds: list[float]) -> Slot:
    return Slot(corner[0] + place[0] * CARD_WIDTH, corner[1] + place[1] * CARD_HEIGHT, *bleeds)


def cuts(paper: Paper) -> tuple[list[float], list[float]]:
    """The x of each vertical cut, and the y of each horizontal one."""
    x, y = origin(paper)
    steps = range(ACROSS + 1)
    return [x + n * CARD_WIDTH for n in steps], [y + n * CARD_HEIGHT for n in steps]


def crop_marks(paper: Paper) -> list[tuple[float, float, float, float]]:
    xs, ys = cuts(paper)
    near, far = _MARK
    return [
        *((x, ys[0] - near, x, ys[0] - far) for x in xs),
        *((x, ys[-1] + near, x, ys[-1] + far) for x in xs),
        *((xs[0] - near, y, xs[0] - far, y) for y in ys),
        *((xs[-1] + near, y, xs[-1] + far, y) for y in ys),
    ]
