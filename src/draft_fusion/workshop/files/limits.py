"""How large a deck's file may be. Every limit is far above any real deck."""

from draft_fusion.cards import DeckError, Problem
from draft_fusion.locales import Text

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED = 25 * MEGABYTE
MAX_CELLS = 100_000
# Rows times columns, empty ones too: calamine holds a sheet as one full rectangle.
MAX_AREA = 2_000_000


def refusal(cause: Text, place: Text | None = None) -> DeckError:
    """An error for a file that cannot be read any further."""
    return DeckError([Problem(cause, cell=place)])


def too_many_cells() -> DeckError:
    return refusal(Text("it holds far more than a deck: keep the cards in a file of their own"))


def unpacks_too_far() -> DeckError:
    return refusal(Text("it unpacks to more than {n} MB", n=MAX_UNPACKED // MEGABYTE))
