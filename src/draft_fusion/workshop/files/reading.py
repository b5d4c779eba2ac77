"""Tells a file's format by what is in it, since people rename files."""

import os
import re
from pathlib import Path

import chardet

from draft_fusion.cards import Deck, DeckError, Problem
from draft_fusion.errors import excerpt, printable
from draft_fusion.locales import Text
from draft_fusion.workshop.files.delimited import delimited_sheet
from draft_fusion.workshop.files.json_rows import json_deck
from draft_fusion.workshop.files.limits import MAX_BYTES, MEGABYTE, refusal
from draft_fusion.workshop.files.sheets import deck_in
from draft_fusion.workshop.files.workbooks import xls_sheets, zipped_sheets

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(r'\s*(\[\s*\{|\{\s*")')
# Unicode, and the code pages in which Hungarian programs save.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp852")
_BINARY = re.compile(r"[\x00-\x08]")


def read_deck(path: str | os.PathLike[str]) -> Deck:
    """The deck in a CSV, TSV, xlsx, xls, ods or JSON file."""
    name = printable(os.fspath(path))
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise DeckError([Problem(Text("there is no such file"))], name) from None
    except OSError as error:
        cause = Text("it cannot be opened ({reason})", reason=error.strerror)
        raise DeckError([Problem(cause)], name) from None
    return _named(data, name)


def parse_deck(data: bytes, name: str) -> Deck:
    """The deck in a file's bytes. Errors carry the file's name."""
    return _named(data, excerpt(name, 200))


def _named(data: bytes, name: str) -> Deck:
    try:
        return _deck(data, name)
    except DeckError as error:
        raise DeckError(error.problems, name) from None


def _deck(data: bytes, name: str) -> Deck:
    if len(data) > MAX_BYTES:
        raise refusal(Text("it is larger than {n} MB", n=MAX_BYTES // MEGABYTE))
    if data.startswith(_ZIP):
        return deck_in(zipped_sheets(data))
    if data.startswith(_COMPOUND_FILE):
        return deck_in(xls_sheets(data))
    text = _decode(data)
    if not text.strip():
        raise refusal(Text("it is empty"))
    if _JSON_START.match(text) or name.lower().endswith(".json"):
        return json_deck(text)
    return deck_in([delimited_sheet(text)])


def _decode(data: bytes) -> str:
    # Some programs pad a file with zeros, and DOS ends one with Ctrl-Z.
    found = chardet.detect(
        data.partition(bytes(8))[0],
        max_bytes=MAX_BYTES,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
    )
    try:
        text = data.decode(found["encoding"] or "utf-8").lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeDecodeError:
        text = None
    if text is None or _BINARY.search(text):
        raise refusal(Text("it is not a CSV, TSV, xlsx, xls, ods or JSON file"))
    return text
