"""A deck's own pictures. A deck knows each by a name that stands for its content."""

from typing import NamedTuple


class Slot(NamedTuple):
    """Where a picture goes: a card's `picture` or `face`, or the `back` of a kind of card."""

    role: str
    owner: str


class Picture(NamedTuple):
    """`full` is a JPEG or PNG for print, `dpi` its sharpness there. `small` is a WebP."""

    full: bytes
    small: bytes
    dpi: int
