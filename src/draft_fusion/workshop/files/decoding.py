"""The text in a file's bytes, and the value in a cell."""

import codecs
import datetime
import re
import unicodedata

from draft_fusion.cards import DeckError
from draft_fusion.cards.problems import BadCell
from draft_fusion.locales import Text
from draft_fusion.workshop.files.limits import refusal

# UTF-32 comes first, for its mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_UTF8_LETTER = re.compile(rb"[\xc3\xc5][\x80-\xbf]")
# What the accented letters of DOS and old Mac files become when read as Windows-1250.
_WRONG_CODE_PAGE = re.compile(r"\ufffd|[^\W\d][‚‹˘ˇ‡†‰˛˙˝¸]|[a-z][ŽŚź][a-z]")
_BINARY = re.compile(r"[\x00-\x08]")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
DATE = BadCell(
    Text("the spreadsheet has made this a date or a time: format it as text or a number")
)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, or else the Windows-1250 that a Hungarian Excel writes."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and (start := data[:400]).count(0) > len(start) // 3:
        encoding = "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is None and b"\0" in data:
            raise _not_a_deck() from None
        if encoding or _UTF8_LETTER.search(data):
            raise _garbled(data[: error.start].decode(encoding or "utf-8", "replace")) from None
        text = data.decode("cp1250", "replace")
        if odd := _WRONG_CODE_PAGE.search(text):
            raise _garbled(text[: odd.start()]) from None
    # DOS ends a file with Ctrl-Z, and some programs pad one with zeros.
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if _BINARY.search(text):
        raise _not_a_deck()
    return text


def _not_a_deck() -> DeckError:
    return refusal(Text("it is not a CSV, TSV, xlsx, xls, ods or JSON file"))


def _garbled(before: str) -> DeckError:
    return refusal(
        Text("the letters are not all UTF-8, UTF-16 or Windows-1250: save the file as UTF-8"),
        Text("line {line}", line=before.count("\n") + 1),
    )


def cleaned(value: object) -> object:
    """The value without what nobody can see in a cell; None for an empty one."""
    if isinstance(value, str):
        return " ".join(unicodedata.normalize("NFC", value).translate(_INVISIBLE).split()) or None
    # A spreadsheet shows 15 digits, so a formula's 6.999999999999999 is 7 to its author.
    if isinstance(value, float) and (shown := float(f"{value:.15g}")).is_integer():
        return int(shown)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    return value
