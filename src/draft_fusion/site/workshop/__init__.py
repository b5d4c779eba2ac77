"""The Workshop inside a browser's workers. A player downloads none of it."""

import sys

# A player's segno is only a folder with its encoder, and may have been imported as that.
sys.modules.pop("segno", None)
