"""Tells a file's format by what is in it, since people rename files."""

import io
import os
import re
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import BinaryIO

import chardet

from draft_fusion.cards import Deck, DeckError, Problem
from draft_fusion.cards.columns import COLUMNS, column_named
from draft_fusion.errors import DraftFusionError, excerpt, printable
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.files import archives
from draft_fusion.workshop.files.delimited import delimited_sheet
from draft_fusion.workshop.files.headings import Matches
from draft_fusion.workshop.files.json_rows import json_deck
from draft_fusion.workshop.files.limits import MAX_BYTES, MEGABYTE, refusal
from draft_fusion.workshop.files.sheets import Reading, read_sheets
from draft_fusion.workshop.files.workbooks import xls_sheets, zipped_sheets
from draft_fusion.workshop.pictures.attaching import attach
from draft_fusion.workshop.pictures.matching import is_picture, match
from draft_fusion.workshop.pictures.sources import File, archive_files, folder_files

ZIP_START = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(r'\s*(\[\s*\{|\{\s*")')
# Unicode, and the code pages in which Hungarian programs save.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp852")
_UNUSUAL_LETTER = re.compile("(?i)[^ -~áéíóöúü]")
_BINARY = re.compile(r"[\x00-\x08]")


def read_deck(
    path: str | os.PathLike[str], columns: Matches | None = None, *, pictures: bool = True
) -> Deck:
    """The deck in a CSV, TSV, xlsx, xls, ods or JSON file, or in a ZIP with its pictures.

    `columns` says what the file's own headings are: `{"Érték": "roll"}`. "" ignores a column.
    Pictures beside the file are read too. `pictures=False` saves the time that they take.
    """
    name = printable(os.fspath(path))
    try:
        with Path(path).open("rb") as opened:
            # A pipe can be read only once, and has no folder.
            is_file = Path(path).is_file()
            file = opened if is_file else io.BytesIO(opened.read(MAX_BYTES + 1))
            folder = Path(path).parent if is_file else None
            reading = examine(file, name, columns or {}, folder=folder, pictures=pictures)
    except FileNotFoundError:
        raise DeckError([Problem(Text("there is no such file"))], name) from None
    except OSError as error:
        cause = Text("it cannot be opened ({reason})", reason=error.strerror)
        raise DeckError([Problem(cause)], name) from None
    return _deck_or_error(reading, name)


def parse_deck(data: bytes, name: str, columns: Matches | None = None) -> Deck:
    """The deck in a file's bytes. Errors carry the file's name."""
    name = excerpt(name, 200)
    return _deck_or_error(examine(io.BytesIO(data), name, columns or {}), name)


class HeaderError(DeckError):
    """A file whose header lacks a column, or that has no header."""


def _deck_or_error(reading: Reading, name: str) -> Deck:
    if reading.deck is None:
        raise (HeaderError if reading.missing else DeckError)(reading.problems, name)
    return reading.deck


def examine(
    file: BinaryIO,
    name: str,
    columns: Matches,
    *,
    folder: Path | None = None,
    pictures: bool = True,
    onto: Deck | None = None,
    known: Container[str] = (),
) -> Reading:
    """All that is found in a file, for a page that lets the designer match its columns.

    A ZIP of pictures alone goes `onto` a deck. `known` names pictures that are already stored.
    """
    matches = {heading: _matched_column(column) for heading, column in columns.items()}
    try:
        files = archive_files(file) if file.read(len(ZIP_START)) == ZIP_START else None
        if files is None or archives.is_workbook(files):
            file.seek(0)
            reading = _read(file.read(MAX_BYTES + 1), name, matches)
            if reading.deck and pictures:
                return replace(reading, deck=_with_pictures_in(folder, reading.deck))
            return reading
        if inner := archives.deck_file(files):
            reading, home = _read_inner(inner, matches), inner.path.parent
        elif onto:
            reading, home = Reading(onto, pictures_only=True), PurePosixPath()
        else:
            raise refusal(Text("it holds no spreadsheet: add the deck's file to it"))
        if reading.deck and pictures:
            deck = attach(reading.deck, match(reading.deck, files, home), known=known)
            return replace(reading, deck=deck)
        return reading
    except DeckError as error:
        return Reading(None, error.problems)
    except DraftFusionError as error:
        return Reading(None, [Problem(error.text)])


def _read_inner(file: File, matches: Matches) -> Reading:
    if file.size > MAX_BYTES:
        too_large = Text("it is larger than {n} MB", n=MAX_BYTES // MEGABYTE)
        raise refusal(Joined([excerpt(file.path), too_large], ": "))
    return _read(file.read(), file.path.name, matches)


def _with_pictures_in(folder: Path | None, deck: Deck) -> Deck:
    files = folder_files(folder) if folder else []
    matched = match(deck, files, PurePosixPath())
    endings = (*archives.SPREADSHEETS, "json", "pdf", "zip")
    has_other_uses = not all(is_picture(file) or file.ending in endings for file in files)
    # The pictures in somebody's Downloads were never meant for a deck that uses none.
    if has_other_uses and not matched.files and not matched.missing:
        return deck
    return attach(deck, matched, refuse=False)


def _matched_column(given: str) -> str:
    if (name := column_named(given)) or not given:
        return name or ""
    raise DraftFusionError(
        Text("“{value}” is unknown: use {choices}", value=excerpt(given), choices=Joined(COLUMNS))
    )


def _read(data: bytes, name: str, matches: Matches) -> Reading:
    if len(data) > MAX_BYTES:
        raise refusal(Text("it is larger than {n} MB", n=MAX_BYTES // MEGABYTE))
    if data.startswith(ZIP_START):
        reading = read_sheets(zipped_sheets(data), matches)
        if reading.deck and archives.has_pasted_pictures(archive_files(io.BytesIO(data))):
            pasted = Text("Pictures pasted into the workbook are not read. Save each as a file.")
            reading.deck.notes = (*reading.deck.notes, Problem(pasted))
        return reading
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
