"""A designer's pictures in a drawing, which holds only their addresses."""

from collections.abc import Callable
from typing import NamedTuple

from draft_fusion.art.look import BLEED, HEIGHT, WIDTH
from draft_fusion.art.shapes import tag
from draft_fusion.cards import Card, Deck
from draft_fusion.cards.pictures import Slot

KINDS = ("rookie", "star", "coach")


def small_address(name: str) -> str:
    """Where a page finds the small copy: a plain file, relative to the page itself."""
    return f"pictures/{name}.webp"


def small_copies(deck: Deck) -> dict[str, bytes]:
    """The files that a host must serve for a deck that was read from a file, by address."""
    return {small_address(name): deck.picture_files[name].small for name in deck.pictures.values()}


class Addresses(NamedTuple):
    """Where a deck's pictures are. `locate` gives the address for a name."""

    deck: Deck | None = None
    locate: Callable[[str], str] = small_address

    def illustration(self, card: Card) -> str | None:
        return self._at(Slot("picture", card.id))

    def face(self, card: Card) -> str | None:
        return self._at(Slot("face", card.id))

    def back(self, kind: str) -> str | None:
        return self._at(Slot("back", kind))

    def _at(self, slot: Slot) -> str | None:
        name = self.deck.pictures.get(slot) if self.deck else None
        return self.locate(name) if name else None


NO_PICTURES = Addresses()


def image(address: str, x: float, y: float, width: float, height: float) -> str:
    """It fills the box, and what does not fit is cut off evenly."""
    fit = "xMidYMid slice"
    return tag("image", href=address, x=x, y=y, width=width, height=height, preserveAspectRatio=fit)


def whole_side(address: str) -> str:
    """A finished face or a back. Its bleed lies outside a drawing that has none."""
    return image(address, -BLEED, -BLEED, WIDTH + 2 * BLEED, HEIGHT + 2 * BLEED)
