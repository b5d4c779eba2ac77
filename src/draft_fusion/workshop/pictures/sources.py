"""The files of a folder or a ZIP. A name is only ever looked up in this list, and never opened."""

import io
import os
import zipfile
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, BinaryIO, NamedTuple

from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import Text
from draft_fusion.workshop.pictures.limits import (
    MAX_ENTRIES,
    MAX_TOTAL_BYTES,
    MEGABYTE,
    TooLargeError,
)

# A deck may lie in a home folder, which is not ours to read through.
MOST_SCANNED = 20_000
# `site` and `print --tabletop` write these. The pictures beside them are ours.
_OUTPUT_MARKS = {"index.html", "tabletop-simulator.txt"}
_LONGEST_LISTING = MEGABYTE
# The others, bzip2 and LZMA, are unpacked with no bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class File(NamedTuple):
    path: PurePosixPath
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def ending(self) -> str:
        return self.path.suffix.lower().removeprefix(".")

    def read(self) -> bytes:
        try:
            with self.open() as file:
                return file.read(self.size)
        except Exception as error:  # damage shows as almost any kind of error
            raise DraftFusionError(Text("it is damaged, or cannot be opened")) from error


def folder_files(folder: Path) -> list[File]:
    """The files in the folder and below it, nearest first. Links are not followed."""
    files, waiting, left = [], deque([PurePosixPath()]), MOST_SCANNED
    while waiting and left > 0:
        below = waiting.popleft()
        with suppress(OSError), os.scandir(folder / below) as listing:
            entries = {entry.name: entry for entry in listing if not _is_clutter(entry.name)}
            left -= len(entries)
            if below.parts and _OUTPUT_MARKS & entries.keys():
                continue
            for name, entry in sorted(entries.items()):
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(below / name)
                elif entry.is_file(follow_symlinks=False):
                    opener = partial(io.FileIO, entry.path)
                    files.append(File(below / name, entry.stat().st_size, opener))
    return files


def archive_files(file: BinaryIO) -> list[File]:
    """The files in a ZIP, nearest first. They can be read while `file` is open."""
    if file.seek(0, io.SEEK_END) > MAX_TOTAL_BYTES:
        raise TooLargeError(Text("it is larger than {n} MB", n=MAX_TOTAL_BYTES // MEGABYTE))
    archive = _archive(file)
    if len(archive.infolist()) > MAX_ENTRIES:
        raise _too_many_entries()
    files = []
    for entry in archive.infolist():
        # Some Windows programs write backslashes.
        path = PurePosixPath(entry.filename.replace("\\", "/").lstrip("/"))
        if entry.is_dir() or not path.name or any(map(_is_clutter, path.parts)):
            continue
        if entry.flag_bits & 1 or entry.compress_type not in _METHODS:
            raise DraftFusionError(
                Text("the ZIP has a password or an unusual compression: make a plain ZIP")
            )
        files.append(File(path, entry.file_size, partial(archive.open, entry)))
    return sorted(files, key=lambda file: (len(file.path.parts), file.path))


def _is_clutter(name: str) -> bool:
    """What systems and office programs leave in a folder."""
    hidden = name.startswith((".", "~$")) and name != ".."
    return hidden or name.lower() in ("__macosx", "thumbs.db", "desktop.ini")


def _too_many_entries() -> TooLargeError:
    return TooLargeError(Text("it holds more than {n} files", n=MAX_ENTRIES))


class _Listing:
    """A ZIP's list of files is read whole before it can be counted, so that read is bounded."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.bounded = file, True

    def read(self, size: int = -1) -> bytes:
        if self.bounded and size > _LONGEST_LISTING:
            raise _too_many_entries()
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def _archive(file: BinaryIO) -> zipfile.ZipFile:
    listing: Any = _Listing(file)
    try:
        # macOS writes UTF-8 without saying so, and a Hungarian Windows its DOS code page.
        try:
            archive = zipfile.ZipFile(listing, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(listing, metadata_encoding="cp852")
    except TooLargeError:
        raise
    except Exception as error:
        cause = Text("it is damaged, has a password, or is no xlsx, xls or ods workbook")
        raise DraftFusionError(cause) from error
    listing.bounded = False
    return archive
