"""Gives a deck the pictures among some files, and warns of each that it cannot use well."""

import io
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath

from draft_fusion.cards import Deck, Problem
from draft_fusion.cards.pictures import Slot
from draft_fusion.errors import DraftFusionError, excerpt
from draft_fusion.locales import Joined, Text
from draft_fusion.workshop.pictures import limits
from draft_fusion.workshop.pictures.encoding import Encoded, count_pixels, encode
from draft_fusion.workshop.pictures.limits import MEGABYTE, MEGAPIXEL, TooLargeError
from draft_fusion.workshop.pictures.matching import Matched
from draft_fusion.workshop.pictures.sources import File

COARSE_DPI = 250
_MOST_LISTED = 12


def attach(
    deck: Deck, matched: Matched, *, known: Container[str] = (), refuse: bool = True
) -> Deck:
    """The deck with these pictures added to its own, and with more notes.

    Unless it is to `refuse` past a limit, it warns: a deck's file opens whatever lies beside it.
    """
    faults: dict[File, Text] = {}

    @contextmanager
    def noting(file: File) -> Iterator[None]:
        try:
            yield
        except DraftFusionError as error:
            if refuse and isinstance(error, TooLargeError):
                raise TooLargeError(Joined([_shown(file), error.text], ": ")) from None
            faults[file] = error.text

    check_size = _size_check()
    for file in dict.fromkeys(matched.files.values()):
        with noting(file):
            check_size(file)
    encoded: dict[tuple[File, bool], Encoded] = {}
    names = dict(deck.pictures)
    for slot, file in matched.files.items():
        use = file, slot.role != "picture"
        if use not in encoded and file not in faults:
            with noting(file):
                encoded[use] = encode(file.read(), whole=use[1], known=known)
        if use in encoded:
            names[slot] = encoded[use].name
    result = deck.with_pictures(names, {each.name: each.picture for each in encoded.values()})
    warnings = list(_warnings(matched, encoded, faults))
    drawn = [slot.owner for slot in matched.files if slot.role == "picture"]
    if hidden := [card for card in drawn if Slot("face", card) in names]:
        warnings.append(
            Text("A finished face hides the illustration of: {cards}.", cards=_listed(hidden))
        )
    result.notes = (*deck.notes, *map(Problem, warnings))
    return result


def attach_one(deck: Deck, slot: Slot, name: str, data: bytes) -> Deck:
    """The card shows it in place of whichever picture it had. A fault is an error."""
    file = File(PurePosixPath(name or slot_name(slot)), len(data), lambda: io.BytesIO(data))
    try:
        encoded = encode(data, whole=slot.role != "picture")
    except DraftFusionError as error:
        raise DraftFusionError(Joined([_shown(file), error.text], ": ")) from None
    names = with_picture(deck, [slot], encoded.name).pictures
    result = deck.with_pictures(names, {encoded.name: encoded.picture})
    warnings = _warnings(Matched({slot: file}, {}, [], []), {(file, True): encoded}, {})
    result.notes = tuple(map(Problem, warnings))
    return result


def with_picture(deck: Deck, slots: Iterable[Slot], name: str | None) -> Deck:
    """With no name, the picture is removed. An illustration removes the face that would hide it."""
    pictures = dict(deck.pictures)
    for slot in slots:
        pictures.pop(slot, None)
        if name:
            pictures[slot] = name
        if name and slot.role == "picture":
            pictures.pop(Slot("face", slot.owner), None)
    return deck.with_pictures(pictures)


def _size_check() -> Callable[[File], None]:
    """Checks one file after another against the limits on each, and on all together."""
    size = pixels = 0

    def check(file: File) -> None:
        nonlocal size, pixels
        if file.size > limits.MAX_PICTURE_BYTES:
            most = limits.MAX_PICTURE_BYTES // MEGABYTE
            raise TooLargeError(Text("it is larger than {n} MB", n=most))
        size += file.size
        if size <= limits.MAX_TOTAL_BYTES:
            pixels += count_pixels(file.open)
        if size > limits.MAX_TOTAL_BYTES or pixels > limits.MAX_TOTAL_PIXELS:
            raise TooLargeError(
                Text(
                    "together the pictures have more than {size} MB or {pixels} million pixels",
                    size=limits.MAX_TOTAL_BYTES // MEGABYTE,
                    pixels=limits.MAX_TOTAL_PIXELS // MEGAPIXEL,
                )
            )

    return check


def _warnings(
    matched: Matched, encoded: Mapping[tuple[File, bool], Encoded], faults: Mapping[File, Text]
) -> Iterator[Text]:
    for cause in dict.fromkeys(faults.values()):
        names = _listed(sorted(_shown(file) for file in faults if faults[file] == cause))
        yield Text("Not used: {files} ({cause}).", files=names, cause=cause)
    if missing := [f"{excerpt(cell, 60)} ({slot.owner})" for slot, cell in matched.missing.items()]:
        yield Text(
            "These pictures are missing: {files}. Put them beside the spreadsheet, in a folder "
            "below it, or in one ZIP with it.",
            files=_listed(missing),
        )
    if matched.unused:
        yield Text(
            "These pictures match no card: {files}. Name each after its card's id, or write its "
            "name in the picture or face column.",
            files=_names(matched.unused),
        )
    if matched.rivals:
        yield Text(
            "These pictures are not used, since another has the same name: {files}.",
            files=_names(matched.rivals),
        )
    yield from coarse_warning({_shown(file): e.picture.dpi for (file, _), e in encoded.items()})
    if padded := [file for (file, _), each in encoded.items() if each.padded]:
        yield Text(
            "These do not have a card's shape (5 : 7), so their edges are drawn out: {files}.",
            files=_names(padded),
        )


def coarse_warning(sharpness: Mapping[str, int]) -> Iterator[Text]:
    """From the dpi of each picture, by what the designer calls it."""
    if coarse := [f"{name} ({dpi} dpi)" for name, dpi in sharpness.items() if dpi < COARSE_DPI]:
        yield Text(
            "These pictures are too coarse for print: {files}. 750 × 1050 pixels give 300 dpi.",
            files=_listed(coarse),
        )


def slot_name(slot: Slot) -> str:
    """What a file for this place is called, without its ending."""
    return f"back-{slot.owner}" if slot.role == "back" else slot.owner


def _shown(file: File) -> str:
    return excerpt(str(file.path), 80)


def _names(files: Iterable[File]) -> Text:
    return _listed([_shown(file) for file in files])


def _listed(names: Sequence[str]) -> Text:
    shown, more = Joined(names[:_MOST_LISTED]), len(names) - _MOST_LISTED
    return Text("{names} and {n} more", names=shown, n=more) if more > 0 else shown
