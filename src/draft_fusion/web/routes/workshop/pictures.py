"""One picture put on a card or a back, or taken off. Either gives the deck a new key."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from fastapi import APIRouter, Request, Response

from draft_fusion.art.pictures import KINDS
from draft_fusion.cards import Deck
from draft_fusion.cards.pictures import Picture, Slot
from draft_fusion.locales import Text
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.web.http.requests import reply
from draft_fusion.web.jobs import workshop_work
from draft_fusion.web.routes.context import lobby_of
from draft_fusion.web.routes.workshop.context import keep_changed, outcome
from draft_fusion.web.routes.workshop.uploads import uploaded
from draft_fusion.workshop.pictures.limits import MAX_PICTURE_BYTES

Role = Literal["picture", "face", "back"]

router = APIRouter(prefix="/api/workshop/decks/{key}/pictures/{role}/{owner}")


@router.put("")
async def put(request: Request, key: str, role: Role, owner: str, name: str = "") -> Response:
    deck = await lobby_of(request).deck(key)
    slot = _slot(deck, role, owner)
    async with uploaded(request, MAX_PICTURE_BYTES) as path:
        work = partial(workshop_work.put_picture, path, name, deck, slot)
        changed, files, warnings = await outcome(request, work)
    return await _kept(request, key, changed, files, warnings)


@router.delete("")
async def remove(request: Request, key: str, role: Role, owner: str) -> Response:
    deck = await lobby_of(request).deck(key)
    slot = _slot(deck, role, owner)
    others = {other: name for other, name in deck.pictures.items() if other != slot}
    return await _kept(request, key, deck.with_pictures(others), {}, {})


def _slot(deck: Deck, role: Role, owner: str) -> Slot:
    if owner not in (KINDS if role == "back" else deck):
        raise RefusedError(Code.NOT_FOUND, Text("This deck has no such card."))
    return Slot(role, owner if role == "back" else deck[owner].id)


async def _kept(
    request: Request, key: str, deck: Deck, files: Mapping[str, Picture], warnings: object
) -> Response:
    return reply({"key": await keep_changed(request, key, deck, files), "warnings": warnings})
