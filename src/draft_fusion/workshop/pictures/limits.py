"""How large a deck's pictures may be. 57 photographs from a phone are well inside every limit."""

from draft_fusion.errors import DraftFusionError

MEGABYTE = 1024 * 1024
MEGAPIXEL = 1_000_000

MAX_PICTURE_BYTES = 40 * MEGABYTE
MAX_PICTURE_PIXELS = 50 * MEGAPIXEL
# A ZIP, and all the pictures that a deck uses.
MAX_TOTAL_BYTES = 500 * MEGABYTE
MAX_TOTAL_PIXELS = 2000 * MEGAPIXEL
MAX_ENTRIES = 2000


class TooLargeError(DraftFusionError):
    """Past a limit. Any other fault of a picture only leaves its card without it."""
