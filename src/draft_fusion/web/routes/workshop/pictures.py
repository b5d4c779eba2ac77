"""One picture put on a card or a back, or taken off: as an edit, or in the saved deck's place."""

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
from draft_fusion.web.routes.workshop.context import keep_changed, open_draft, outcome
from draft_fusion.web.routes.workshop.details import draft_details
from draft_fusion.web.routes.workshop.uploads import uploaded
from draft_fusion.workshop.editing.edits import copies_in
from draft_fusion.workshop.pictures.attaching import with_picture
from draft_fusion.workshop.pictures.limits import MAX_PICTURE_BYTES

Role = Literal["picture", "face", "back"]
_PLACE = "/pictures/{role}/{owner}"

router = APIRouter(prefix="/api/workshop/decks/{key}")


@router.put(_PLACE)
async def put(request: Request, key: str, role: Role, owner: str, name: str = "") -> Response:
    deck = await lobby_of(request).deck(key)
    changed, files, warnings = await _attached(request, deck, _slot(deck, role, owner), name)
    return reply({"key": await keep_changed(request, key, changed, files), "warnings": warnings})


@router.delete(_PLACE)
async def remove(request: Request, key: str, role: Role, owner: str) -> Response:
    deck = await lobby_of(request).deck(key)
    changed = with_picture(deck, [_slot(deck, role, owner)], None)
    return reply({"key": await keep_changed(request, key, changed, {}), "warnings": {}})


@router.api_route(f"/draft{_PLACE}", methods=["PUT", "DELETE"])
async def edit(
    request: Request, key: str, role: Role, owner: str, name: str = "", copies: bool = False
) -> Response:
    saved = await lobby_of(request).deck(key)
    slot, picture = _slot(saved, role, owner), None
    files: Mapping[str, Picture] = {}
    warnings: dict[str, list[str]] = {}
    if request.method == "PUT":
        attached, files, warnings = await _attached(request, saved, slot, name)
        picture = attached.pictures[slot]
    async with open_draft(request, key) as draft:
        families = copies_in(draft.deck) if copies and role != "back" else []
        owners = next((ids for ids in families if slot.owner in ids), [slot.owner])
        slots = [Slot(role, each) for each in owners]
        await draft.add_step(with_picture(draft.deck, slots, picture), files)
    async with open_draft(request, key) as draft:
        return reply(await draft_details(request, draft) | {"picture_warnings": warnings})


def _slot(deck: Deck, role: Role, owner: str) -> Slot:
    if owner not in (KINDS if role == "back" else deck):
        raise RefusedError(Code.NOT_FOUND, Text("This deck has no such card."))
    return Slot(role, owner if role == "back" else deck[owner].id)


async def _attached(
    request: Request, deck: Deck, slot: Slot, name: str
) -> tuple[Deck, Mapping[str, Picture], dict[str, list[str]]]:
    async with uploaded(request, MAX_PICTURE_BYTES) as path:
        return await outcome(request, partial(workshop_work.put_picture, path, name, deck, slot))
