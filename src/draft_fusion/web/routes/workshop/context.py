"""What the Workshop's routes share: a visitor's decks and jobs, and files as replies."""

import re
from collections.abc import AsyncIterator, Hashable, Mapping
from contextlib import asynccontextmanager
from typing import Any, NamedTuple
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from draft_fusion.cards import Deck
from draft_fusion.cards.pictures import Picture
from draft_fusion.cards.words import fold
from draft_fusion.locales import Text
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.storage import deck_key
from draft_fusion.web.http.requests import address_of, caller_of, language_of, reply, visitor_of
from draft_fusion.web.jobs.queue import Job
from draft_fusion.web.jobs.worker import T, Work
from draft_fusion.web.routes.context import lobby_of
from draft_fusion.web.routes.workshop.names import unused_name
from draft_fusion.web.storage import draft_store
from draft_fusion.web.storage.picture_store import StoredPictures

_CHUNK = 256 * 1024
_MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xls": "application/vnd.ms-excel",
    "ods": "application/vnd.oasis.opendocument.spreadsheet",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "json": "application/json",
    "html": "text/html",
    "pdf": "application/pdf",
    "zip": "application/zip",
}


async def kept_names(request: Request) -> dict[str, str]:
    """The names of the visitor's decks, by key."""
    kept = await lobby_of(request).kept_decks.kept_by(visitor_of(request))
    return {deck["key"]: deck["name"] for deck in kept}


async def named_deck(request: Request, key: str) -> tuple[Deck, str | None]:
    """A draft is named after the deck that it comes from."""
    lobby, names = lobby_of(request), await kept_names(request)
    deck, name = await lobby.deck(key), names.get(key)
    if not name and deck != lobby.default_deck:
        base = await draft_store.base_of(lobby.database, visitor_of(request), key)
        if base in names:
            name = Text("{name}, edited", name=names[base]).render(language_of(request))
    return deck, name


async def is_own(request: Request, key: str) -> bool:
    """Whether the visitor's Workshop lists the deck."""
    return key == deck_key(lobby_of(request).default_deck) or key in await kept_names(request)


async def _check_own(request: Request, key: str) -> None:
    if not await is_own(request, key):
        text = Text("This deck was changed or removed. Reload the page.")
        raise RefusedError(Code.NOT_FOUND, text)


class OpenDraft(NamedTuple):
    """`deck` is `saved`, whose key is `base`, with the unsaved edits."""

    request: Request
    base: str
    saved: Deck
    deck: Deck
    steps: draft_store.Steps

    async def add_step(self, deck: Deck, files: Mapping[str, Picture] | None = None) -> None:
        if deck != self.deck:
            caller = caller_of(self.request)
            await lobby_of(self.request).kept_decks.add_step(caller, self.base, deck, files)


@asynccontextmanager
async def open_draft(request: Request, base: str) -> AsyncIterator[OpenDraft]:
    """The visitor's other tabs wait meanwhile, so that each edit starts from the last."""
    lobby, visitor = lobby_of(request), visitor_of(request)
    async with lobby.kept_decks.turn_of(visitor):
        await _check_own(request, base)
        steps = await draft_store.read(lobby.database, visitor, base)
        yield OpenDraft(request, base, await lobby.deck(base), await lobby.deck(steps.key), steps)


async def keep_changed(request: Request, old: str, deck: Deck, files: Mapping[str, Picture]) -> str:
    """Keeps a deck with other pictures in the place of `old`, and returns its key."""
    lobby, visitor = lobby_of(request), visitor_of(request)
    key, names = deck_key(deck), await kept_names(request)
    if key == old:
        return key
    await _check_own(request, old)
    if (await draft_store.read(lobby.database, visitor, old)).key != old:
        raise RefusedError(Code.NOT_NOW, Text("Save or discard the changes to this deck first."))
    if deck == lobby.default_deck:
        await lobby.kept_decks.forget(visitor, old)
        return key
    name = names.get(key) or names.get(old) or unused_name(request, "", names.values())
    return await lobby.kept_decks.keep(visitor, deck, name, files, replacing=old)


def pictures_of(request: Request, deck: Deck) -> StoredPictures:
    return StoredPictures(lobby_of(request).database.path, frozenset(deck.pictures.values()))


def submit(request: Request, work: Work[T], about: Hashable, *, long: bool = False) -> Job[T]:
    return lobby_of(request).jobs.submit(
        work,
        visitor=visitor_of(request),
        address=address_of(request),
        about=about,
        long=long,
        workshop=True,
    )


async def outcome(request: Request, work: Work[T]) -> T:
    """For work so short that the request waits for it. Nothing is kept afterwards."""
    job = submit(request, work, about=object())
    try:
        return await job.wait()
    finally:
        lobby_of(request).jobs.cancel(job)


def accepted(request: Request, job: Job[Any]) -> Response:
    return reply(lobby_of(request).jobs.to_json(job, language_of(request)), 202)


def job_about(request: Request, job_id: str, kind: type[T]) -> tuple[T, Any]:
    """What the visitor's finished job of this kind was about, and its result."""
    job = lobby_of(request).jobs.find(job_id, visitor_of(request))
    if not isinstance(job.about, kind):
        raise RefusedError(Code.NOT_FOUND, Text("There is no such page."))
    return job.about, job.result()


def download(data: bytes, name: str | None, ending: str) -> Response:
    """A file named after its deck, in pieces and uncompressed so as not to hold up a move."""

    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(data), _CHUNK):
            yield data[start : start + _CHUNK]

    stem = " ".join(re.sub(r"[^\w(),+-]", " ", name or "").split()) or "draft-fusion"
    plain = re.sub(r"[^a-z0-9-]+", "_", fold(stem))
    names = f"filename=\"{plain}.{ending}\"; filename*=UTF-8''{quote(stem)}.{ending}"
    headers = {
        "content-disposition": f"attachment; {names}",
        "content-length": str(len(data)),
        "content-encoding": "identity",
    }
    return StreamingResponse(pieces(), headers=headers, media_type=_MEDIA_TYPES[ending])
