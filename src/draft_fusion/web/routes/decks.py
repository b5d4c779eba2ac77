"""A deck's rows and its drawings."""

from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from draft_fusion.art import Look, back_svg, card_svg, emblem_svg, icon_svg
from draft_fusion.cards import Coach, Colour, Deck, Icons
from draft_fusion.locales import Text
from draft_fusion.table.protocol.messages import encode
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.web.routes.context import language_of, lobby_of, reply

# A key names a deck's content, so only an upgrade can change an answer.
_CACHED = {"cache-control": "private, max-age=3600", "vary": "Accept-Language"}
_ICONS = ("shot", "defence", "dribble", "pass", "ball", "roll", "star")
_Values = Annotated[str | None, Query(pattern=r"^[0-9]{1,3}(,[0-9]{1,3}){3}$")]

router = APIRouter(prefix="/api/decks")


@router.get("/{key}")
async def rows(request: Request, key: str) -> Response:
    deck = await lobby_of(request).shelf.deck(key)
    return reply({"key": key, "rows": deck.rows()}, headers=_CACHED)


@router.get("/{key}/art")
async def art(request: Request, key: str, simple: bool = False, compact: bool = False) -> Response:
    deck = await lobby_of(request).shelf.deck(key)
    look = Look(language=language_of(request), simple=simple, compact=compact)
    drawings = await run_in_threadpool(_drawings, deck, look)
    return Response(drawings, headers=_CACHED, media_type="application/json")


@lru_cache(maxsize=16)
def _drawings(deck: Deck, look: Look) -> bytes:
    return encode(
        {
            "cards": {card.id: card_svg(card, look) for card in deck.cards},
            "backs": {kind: back_svg(kind, look) for kind in ("rookie", "star", "coach")},
            "icons": {name: icon_svg(name) for name in _ICONS},
            "emblems": {colour: emblem_svg(colour) for colour in Colour},
        }
    )


@router.get("/{key}/cards/{card_id}.svg")
async def one_card(
    request: Request,
    key: str,
    card_id: str,
    icons: _Values = None,
    simple: bool = False,
    compact: bool = False,
) -> Response:
    deck = await lobby_of(request).shelf.deck(key)
    if card_id not in deck:
        raise RefusedError(Code.NOT_FOUND, Text("This deck has no such card."))
    card = deck[card_id]
    look = Look(language=language_of(request), simple=simple, compact=compact)
    values = Icons(*map(int, icons.split(","))) if icons and not isinstance(card, Coach) else None
    return Response(card_svg(card, look, icons=values), headers=_CACHED, media_type="image/svg+xml")
