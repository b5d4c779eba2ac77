"""Tells a file's format by what is in it, since people rename files."""

import os
import re
from contextlib import suppress
from pathlib import Path

import chardet

from draft_fusion.cards import Deck, DeckError, Problem
from draft_fusion.cards.columns import COLUMNS, column_named
from draft_fusion.errors import DraftFusionError, excerpt, printable
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.files.delimited import delimited_sheet
from draft_fusion.workshop.files.headings import Matches
from draft_fusion.workshop.files.json_rows import json_deck
from draft_fusion.workshop.files.limits import MAX_BYTES, MEGABYTE, refusal
from draft_fusion.workshop.files.sheets import Reading, read_sheets
from draft_fusion.workshop.files.workbooks import xls_sheets, zipped_sheets

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(r'\s*(\[\s*\{|\{\s*")')
# Unicode, and the code pages in which Hungarian programs save.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp852")
_UNUSUAL_LETTER = re.compile("(?i)[^ -~áéíóöúü]")
_BINARY = re.compile(r"[\x00-\x08]")


def read_deck(path: str | os.PathLike[str], columns: Matches | None = None) -> Deck:
    """The deck in a CSV, TSV, xlsx, xls, ods or JSON file.

    `columns` says what the file's own headings are: `{"Érték": "roll"}`. "" ignores a column.
    """
    name = printable(os.fspath(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise DeckError([Problem(Text("there is no such file"))], name) from None
    except OSError as error:
        cause = Text("it cannot be opened ({reason})", reason=error.strerror)
        raise DeckError([Problem(cause)], name) from None
    return _deck_or_error(data, name, columns)


def parse_deck(data: bytes, name: str, columns: Matches | None = None) -> Deck:
    """The deck in a file's bytes. Errors carry the file's name."""
    return _deck_or_error(data, excerpt(name, 200), columns)


class HeaderError(DeckError):
    """A file whose header lacks a column, or that has no header."""


def _deck_or_error(data: bytes, name: str, columns: Matches | None) -> Deck:
    reading = examine(data, name, columns or {})
    if reading.deck is None:
        raise (HeaderError if reading.missing else DeckError)(reading.problems, name)
    return reading.deck


def examine(data: bytes, name: str, columns: Matches) -> Reading:
    """All that is found in a file, for a page that lets the designer match its columns."""
    matches = {heading: _matched_column(column) for heading, column in columns.items()}
    try:
        return _read(data, name, matches)
    except DeckError as error:
        return Reading(None, error.problems)


def _matched_column(given: str) -> str:
    if (name := column_named(given)) or not given:
        return name or ""
    raise DraftFusionError(
        Text("“{value}” is unknown: use {choices}", value=excerpt(given), choices=Joined(COLUMNS))
    )


def _read(data: bytes, name: str, matches: Matches) -> Reading:
    if len(data) > MAX_BYTES:
        raise refusal(Text("it is larger than {n} MB", n=MAX_BYTES // MEGABYTE))
    if data.startswith(_ZIP):
        return read_sheets(zipped_sheets(data), matches)
    if data.startswith(_COMPOUND_FILE):
        return read_sheets(xls_sheets(data), matches)
    text, encoding = _decode(data)
    if not text.strip():
        raise refusal(Text("it is empty"))
    if _JSON_START.match(text) or name.lower().endswith(".json"):
        reading = Reading(json_deck(text))
    else:
        reading = read_sheets([delimited_sheet(text)], matches)
    if (deck := reading.deck) and not encoding.lower().startswith("utf") and not text.isascii():
        deck.notes = (Problem(_encoding_warning(deck, text, encoding)), *deck.notes)
    return reading


def _decode(data: bytes) -> tuple[str, str]:
    """The text and its encoding. Some programs pad a file with zeros, and DOS adds Ctrl-Z."""
    encoding = chardet.detect(
        data.partition(bytes(8))[0],
        max_bytes=MAX_BYTES,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
    )["encoding"]
    with suppress(UnicodeDecodeError):
        text = data.decode(encoding or "utf-8").lstrip("\ufeff").rstrip("\x1a\0")
        if not _BINARY.search(text):
            return text, encoding or "utf-8"
    raise refusal(Text("it is not a CSV, TSV, xlsx, xls, ods or JSON file"))


def _encoding_warning(deck: Deck, text: str, encoding: str) -> Text:
    """No library can be sure of a code page, so the designer is shown the least usual letters."""
    shown = [card.name for card in deck if not card.name.isascii()]
    shown = shown or [word for word in re.split(r"[\s,;|]", text) if not word.isascii()] or [text]
    return Text(
        "The file is not Unicode, and was read as {encoding}. If the letters of “{name}” are "
        "wrong, save it as UTF-8 (“CSV UTF-8” in Excel).",
        encoding=encoding,
        name=excerpt(max(shown, key=lambda name: len(_UNUSUAL_LETTER.findall(name)))),
    )
