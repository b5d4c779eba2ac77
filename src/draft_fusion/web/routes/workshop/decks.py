"""A visitor's decks: checked, kept, renamed, removed and exported."""

from functools import partial

from fastapi import APIRouter, Request, Response

from draft_fusion.locales import Text
from draft_fusion.table.protocol.messages import Message
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.storage import deck_key
from draft_fusion.web.http.requests import language_of, reply, visitor_of
from draft_fusion.web.jobs import workshop_work
from draft_fusion.web.routes.context import lobby_of, read_message
from draft_fusion.web.routes.workshop.context import (
    download,
    is_own,
    keep_changed,
    kept_names,
    named_deck,
    open_draft,
    outcome,
    pictures_of,
)
from draft_fusion.web.routes.workshop.details import deck_details
from draft_fusion.web.routes.workshop.names import chosen_name, file_title, unused_name
from draft_fusion.web.routes.workshop.uploads import uploaded
from draft_fusion.web.storage import picture_store
from draft_fusion.workshop.files import FORMATS

router = APIRouter(prefix="/api/workshop/decks")


class Renaming(Message):
    name: str


@router.post("")
async def check_and_keep(
    request: Request, name: str = "", onto: str = "", draft: bool = False
) -> Response:
    """Finding problems is what a check is for, so they come as an answer and not as an error."""
    lobby, visitor, language = lobby_of(request), visitor_of(request), language_of(request)
    columns = dict(match.rpartition("=")[::2] for match in request.query_params.getlist("column"))
    base = await lobby.deck(onto) if await is_own(request, onto) else None
    if base and draft:  # So that the deck that comes back has the new pictures alone.
        base = base.with_pictures({})
    known = set(await picture_store.sizes(lobby.database, visitor))
    async with uploaded(request) as path:
        work = partial(workshop_work.read, path, language, name, columns, base, known)
        deck, files, found = await outcome(request, work)
    if deck is None:
        return reply({"key": None} | found)
    if found["pictures_only"] and draft:
        async with open_draft(request, onto) as opened:
            changed = opened.deck.with_pictures({**opened.deck.pictures, **deck.pictures})
            await opened.add_step(changed, files)
        return reply({"key": onto, "new": changed != opened.deck} | found)
    key, names = deck_key(deck), await kept_names(request)
    if found["pictures_only"]:
        return reply(
            {"key": await keep_changed(request, onto, deck, files), "new": key != onto} | found
        )
    if key in names or deck == lobby.default_deck:
        return reply({"key": key, "new": False} | found)
    title = unused_name(request, file_title(name), names.values())
    await lobby.kept_decks.keep(visitor, deck, title, files)
    return reply({"key": key, "new": True} | found, 201)


@router.get("/{key}")
async def details(request: Request, key: str) -> Response:
    return reply(await deck_details(request, await lobby_of(request).deck(key)))


@router.put("/{key}")
async def rename(request: Request, key: str) -> Response:
    asked = await read_message(request, Renaming)
    lobby, names = lobby_of(request), await kept_names(request)
    if names.pop(key, None) is None:
        raise RefusedError(Code.NOT_FOUND, Text("There is no such deck."))
    name = chosen_name(asked.name, names.values())
    await lobby.kept_decks.keep(visitor_of(request), await lobby.deck(key), name)
    return Response(status_code=204)


@router.delete("/{key}")
async def remove(request: Request, key: str) -> Response:
    await lobby_of(request).kept_decks.forget(visitor_of(request), key)
    return Response(status_code=204)


@router.get("/{key}/deck.{ending}")
async def export(request: Request, key: str, ending: str) -> Response:
    if ending not in FORMATS:
        raise RefusedError(Code.NOT_FOUND, Text("There is no such page."))
    deck, name = await named_deck(request, key)
    work = partial(
        workshop_work.export, deck, pictures_of(request, deck), ending, language_of(request)
    )
    return download(await outcome(request, work), name, ending)
