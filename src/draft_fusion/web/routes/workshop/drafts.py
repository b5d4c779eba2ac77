"""Edits to a deck: made, undone, discarded, or saved as a new version. Tabs share them."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import LANGUAGES, Text
from draft_fusion.table.protocol.messages import Message, parse
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.web.http.requests import read_bytes, reply, visitor_of
from draft_fusion.web.routes.context import lobby_of, read_message
from draft_fusion.web.routes.workshop.context import OpenDraft, kept_names, open_draft
from draft_fusion.web.routes.workshop.details import draft_details
from draft_fusion.web.routes.workshop.names import chosen_name
from draft_fusion.web.storage.deck_store import Origin
from draft_fusion.workshop.editing.differences import differences
from draft_fusion.workshop.editing.edits import Edit, EditConflictError, edited

# Enough for a tuning of the largest deck.
MOST_EDITS = 600

router = APIRouter(prefix="/api/workshop/decks/{key}/draft")


class Edits(Message):
    edits: Annotated[list[Edit], Field(max_length=MOST_EDITS)]


class Seen(Message):
    """The draft that the page shows, so that nothing is undone or saved unseen."""

    key: str


class Saving(Seen):
    name: str


@router.get("")
async def show(request: Request, key: str) -> Response:
    async with open_draft(request, key) as draft:
        return reply(await draft_details(request, draft))


@router.post("/edits")
async def edit(request: Request, key: str) -> Response:
    edits = parse(Edits, await read_bytes(request, lobby_of(request).record_bytes)).edits
    async with open_draft(request, key) as draft:
        try:
            await draft.add_step(await run_in_threadpool(edited, draft.deck, edits, draft.saved))
        except EditConflictError as error:
            raise RefusedError(Code.STALE, error.text) from None
    return await show(request, key)


@router.post("/undo")
async def undo(request: Request, key: str) -> Response:
    return await _take_step(request, key, undo=True)


@router.post("/redo")
async def redo(request: Request, key: str) -> Response:
    return await _take_step(request, key, undo=False)


async def _take_step(request: Request, key: str, *, undo: bool) -> Response:
    seen = await read_message(request, Seen)
    async with open_draft(request, key) as draft:
        _check_seen(draft, seen)
        await lobby_of(request).kept_decks.take_step(visitor_of(request), key, undo=undo)
    return await show(request, key)


@router.post("/discard")
async def discard(request: Request, key: str) -> Response:
    seen = await read_message(request, Seen)
    async with open_draft(request, key) as draft:
        _check_seen(draft, seen)
        await lobby_of(request).kept_decks.discard_draft(visitor_of(request), key)
    return await show(request, key)


@router.post("/save")
async def save(request: Request, key: str) -> Response:
    asked, lobby = await read_message(request, Saving), lobby_of(request)
    async with open_draft(request, key) as draft:
        _check_seen(draft, asked)
        names = await kept_names(request)
        if asked.key == key:
            raise DraftFusionError(Text("There are no changes to save."))
        if asked.key in names or draft.deck == lobby.default_deck:
            await lobby.kept_decks.discard_draft(visitor_of(request), key)
            return reply({"key": asked.key, "new": False})
        found = differences(draft.saved, draft.deck)
        worded = {language: [each.to_json(language) for each in found] for language in LANGUAGES}
        name, origin = chosen_name(asked.name, names.values()), Origin(key, names.get(key), worded)
        await lobby.kept_decks.keep_version(visitor_of(request), draft.deck, name, origin)
    return reply({"key": asked.key, "new": True}, 201)


def _check_seen(draft: OpenDraft, seen: Seen) -> None:
    if seen.key != draft.steps.key:
        text = Text("The deck was changed in another tab. Look at it, and try again.")
        raise RefusedError(Code.STALE, text)
