"""A visitor's decks: checked, kept, renamed, removed and exported."""

import re
import unicodedata
from functools import partial

from fastapi import APIRouter, Request, Response

from draft_fusion.cards import Deck
from draft_fusion.cards.checks import baskets_that_fit
from draft_fusion.errors import DraftFusionError
from draft_fusion.game.rules import form_fields
from draft_fusion.locales import Text
from draft_fusion.table.metadata import checked_name, trimmed_name
from draft_fusion.table.protocol.messages import Message
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.table.storage import deck_key
from draft_fusion.web.http.requests import language_of, reply, visitor_of
from draft_fusion.web.jobs import workshop_work
from draft_fusion.web.routes.context import lobby_of, read_message
from draft_fusion.web.routes.workshop.context import (
    download,
    keep_changed,
    kept_names,
    named_deck,
    outcome,
    pictures_of,
    unused_name,
)
from draft_fusion.web.routes.workshop.uploads import uploaded
from draft_fusion.web.storage import picture_store
from draft_fusion.workshop.files import FORMATS
from draft_fusion.workshop.pictures.attaching import coarse_warning, slot_name
from draft_fusion.workshop.printing.typeset import sheets_of

router = APIRouter(prefix="/api/workshop/decks")


class Renaming(Message):
    name: str


@router.post("")
async def check_and_keep(request: Request, name: str = "", onto: str = "") -> Response:
    """Finding problems is what a check is for, so they come as an answer and not as an error."""
    lobby, visitor, language = lobby_of(request), visitor_of(request), language_of(request)
    columns = dict(match.rpartition("=")[::2] for match in request.query_params.getlist("column"))
    is_own = onto == deck_key(lobby.default_deck) or onto in await kept_names(request)
    base = await lobby.deck(onto) if is_own else None
    known = set(await picture_store.sizes(lobby.database, visitor))
    async with uploaded(request) as path:
        work = partial(workshop_work.read, path, language, name, columns, base, known)
        deck, files, found = await outcome(request, work)
    if deck is None:
        return reply({"key": None} | found)
    key, names = deck_key(deck), await kept_names(request)
    if found["pictures_only"]:
        return reply(
            {"key": await keep_changed(request, onto, deck, files), "new": key != onto} | found
        )
    if key in names or deck == lobby.default_deck:
        return reply({"key": key, "new": False} | found)
    stem = re.sub(r"\.\w{1,5}$", "", unicodedata.normalize("NFC", name))
    title = unused_name(request, trimmed_name(stem), names.values())
    await lobby.kept_decks.keep(visitor, deck, title, files)
    return reply({"key": key, "new": True} | found, 201)


@router.get("/{key}")
async def details(request: Request, key: str) -> Response:
    deck, language = await lobby_of(request).deck(key), language_of(request)
    fit = partial(baskets_that_fit, len(deck.rookies))
    dpi = await picture_store.sharpness(lobby_of(request).database, key)
    coarse = coarse_warning({slot_name(s): dpi[n] for s, n in deck.pictures.items() if n in dpi})
    return reply(
        {
            "built_in": deck.cards == Deck.builtin().cards,
            "warnings": [warning.render(language) for warning in deck.warnings],
            "print_warnings": [warning.render(language) for warning in coarse],
            "sheets": {
                "backs": len(sheets_of(deck)),
                "no_backs": len(sheets_of(deck, backs=False)),
            },
            "baskets": {"standard": fit(), "simple": fit(simple=True)},
            "house_rules": form_fields(deck),
        }
    )


@router.put("/{key}")
async def rename(request: Request, key: str) -> Response:
    name = checked_name((await read_message(request, Renaming)).name)
    lobby, names = lobby_of(request), await kept_names(request)
    if names.pop(key, None) is None:
        raise RefusedError(Code.NOT_FOUND, Text("There is no such deck."))
    if not name or name in names.values():
        raise DraftFusionError(Text("Give the deck a name that none of your others has."))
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
