"""Streams that cannot hold every letter, such as output sent to a file on Windows."""

import codecs
import io
import sys
import unicodedata
from contextlib import suppress

_STAND_INS = {
    "−–—─": "-",
    "“”„": '"',
    "’": "'",
    "·▁▂▃": ".",
    "×": "x",
    "±": "+/-",
    "▄▅▆▇█": "#",
    "│└": "|",
}
_SIGNS = {ord(sign): plain for signs, plain in _STAND_INS.items() for sign in signs}


def tolerate_any_letter() -> None:
    codecs.register_error("nearest", _nearest)
    for stream, errors in (
        (sys.stdin, "replace"),
        (sys.stdout, "nearest"),
        (sys.stderr, "nearest"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors=errors)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """A question mark for each would turn −4 into ?4, and Győző into Gy?z?."""
    assert isinstance(error, UnicodeEncodeError)
    letters = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_SIGNS))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return plain.encode("ascii", "replace").decode(), error.end
