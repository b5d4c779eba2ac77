"""Which file is which card's picture."""

import unicodedata
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from draft_fusion.art import kind_of
from draft_fusion.art.pictures import KINDS
from draft_fusion.cards import Deck
from draft_fusion.cards.pictures import Slot
from draft_fusion.workshop.pictures.sources import File

READABLE = ("png", "jpg", "jpeg", "webp")
# These are matched too, so that the designer is told why they are not shown.
_UNREADABLE = ("gif", "bmp", "tif", "tiff", "heic", "avif", "svg", "psd")


class Matched(NamedTuple):
    """`missing` has the names in cells that no file has, and `rivals` the files that lost one."""

    files: dict[Slot, File]
    missing: dict[Slot, str]
    rivals: list[File]
    unused: list[File]


def is_picture(file: File) -> bool:
    return file.ending in READABLE + _UNREADABLE


def match(deck: Deck, files: Sequence[File], home: PurePosixPath) -> Matched:
    """`home` is the folder of the deck's file. Of two files with one name, the nearer is taken."""
    pictures = sorted(filter(is_picture, files), key=lambda file: file.ending not in READABLE)
    by_name: dict[str, list[File]] = {}
    for file in pictures:
        for name in {_folded(file.path.name), _folded(file.path.stem)}:
            by_name.setdefault(name, []).append(file)
    found = Matched({}, {}, [], [])

    def take(slot: Slot, candidates: Sequence[File]) -> None:
        if candidates:
            found.files[slot] = candidates[0]
            found.rivals.extend(file for file in candidates[1:] if file.ending in READABLE)

    for slot, cell in deck.named_files.items():
        take(slot, _named(cell, by_name, home))
        if slot not in found.files:
            found.missing[slot] = cell
    named = set(found.files.values())
    ours = _print_folders(deck, [file for file in pictures if file not in named])

    def called(name: str) -> list[File]:
        files = by_name.get(_folded(name), ())
        return [file for file in files if file not in named and file.path.parent not in ours]

    for card in deck:
        if (slot := Slot("picture", card.id)) not in deck.named_files:
            take(slot, called(card.id) or called(deck.originals[card.id]))
    for kind in KINDS:
        take(Slot("back", kind), called(f"back-{kind}"))
    used = set(found.files.values())
    found.rivals[:] = [file for file in dict.fromkeys(found.rivals) if file not in used]
    # R01.psd beside R01.png is only its working file.
    stems = {file.path.stem for file in used}
    found.unused.extend(
        file
        for file in pictures
        if file not in used and file not in found.rivals and file.path.parent not in ours
        if file.ending in READABLE or file.path.stem not in stems
    )
    return found


def _named(cell: str, by_name: dict[str, list[File]], home: PurePosixPath) -> list[File]:
    """A cell may leave out the ending, and may hold a whole path from the designer's computer."""
    wanted = PurePosixPath(_folded(cell).replace("\\", "/"))
    candidates = by_name.get(wanted.name, [])
    place = PurePosixPath(_folded(str(home))) / wanted.parent

    def folder(file: File) -> PurePosixPath:
        return PurePosixPath(_folded(str(file.path.parent)))

    exact = [file for file in candidates if folder(file) == place]
    alike = [file for file in candidates if wanted.parent.name == folder(file).name]
    return exact or alike or candidates


def _print_folders(deck: Deck, files: Sequence[File]) -> set[PurePosixPath]:
    """The folders that `print --png` wrote. Their backs are ours, and not the designer's."""
    printed = {f"{kind_of(card)}-{card.id}.png" for card in deck}
    paths = {file.path for file in files}
    return {
        folder
        for folder in {path.parent for path in paths if path.name in printed}
        if sum(folder / name in paths for name in printed) > len(printed) / 2
    }


def _folded(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name).casefold().strip()
