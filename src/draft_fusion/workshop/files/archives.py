"""A ZIP with a deck's file and its pictures."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence

from draft_fusion.cards import Deck
from draft_fusion.cards.pictures import Slot
from draft_fusion.errors import excerpt
from draft_fusion.locales import Text
from draft_fusion.workshop.files.limits import refusal
from draft_fusion.workshop.files.repeats import listed
from draft_fusion.workshop.pictures.attaching import slot_name
from draft_fusion.workshop.pictures.encoding import ending_of
from draft_fusion.workshop.pictures.sources import File

SPREADSHEETS = ("xlsx", "xls", "ods", "csv", "tsv")
_WORKBOOK_PARTS = ("[content_types].xml", "xl/workbook.xml", "content.xml")
_PLACES = {"picture": "pictures/{}", "face": "faces/{}-face", "back": "{}"}


def is_workbook(files: Sequence[File]) -> bool:
    """An xlsx or ods file is a ZIP too."""
    return any(str(file.path).lower() in _WORKBOOK_PARTS for file in files)


def has_pasted_pictures(workbook: Sequence[File]) -> bool:
    return any(str(file.path).startswith(("xl/media/", "Pictures/")) for file in workbook)


def deck_file(files: Sequence[File]) -> File | None:
    """Beside a spreadsheet, a JSON file is more likely some drawing program's."""
    found = [file for file in files if file.ending in SPREADSHEETS]
    found = found or [file for file in files if file.ending == "json"]
    if len(found) > 1:
        names = listed(excerpt(file.path) for file in found)
        raise refusal(Text("it holds several spreadsheets: keep one of {files}", files=names))
    return found[0] if found else None


def write_archive(deck: Deck, workbook: Callable[[Mapping[Slot, str]], bytes]) -> bytes:
    """`workbook` makes the xlsx file, given the file name for each card's picture and face."""
    paths: dict[Slot, str] = {}
    written: dict[object, str] = {}
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for slot, name in deck.pictures.items():
            # Cards can share a file, but a back is known only by its file's name.
            use = slot if slot.role == "back" else name
            if use not in written:
                picture = deck.picture_files[name]
                written[use] = f"{_PLACES[slot.role].format(slot_name(slot))}.{ending_of(picture)}"
                archive.writestr(zipfile.ZipInfo(written[use]), picture.full)
            paths[slot] = written[use]
        archive.writestr(zipfile.ZipInfo("deck.xlsx"), workbook(paths))
    return out.getvalue()
