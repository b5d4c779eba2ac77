"""What a client asks first, and the ways to begin a game."""

import asyncio
import json
from typing import Any

from fastapi import APIRouter, Request, Response

from draft_fusion.bots import LEVELS
from draft_fusion.game.game import Game
from draft_fusion.game.moves import SIDES, Side
from draft_fusion.game.rules import Rules, form_fields
from draft_fusion.table.metadata import Kind, Seat, Sheet, checked_level, checked_name, trimmed_name
from draft_fusion.table.protocol.messages import Message
from draft_fusion.web.http import tokens
from draft_fusion.web.http.guards import host_name
from draft_fusion.web.http.limits import NAME_LENGTH
from draft_fusion.web.http.network import Site, is_loopback, opening_command
from draft_fusion.web.routes.context import (
    COOKIE,
    address_of,
    language_of,
    lobby_of,
    read_bytes,
    read_message,
    reply,
    visitor_of,
)
from draft_fusion.web.storage.deck_store import deck_key

PROTOCOL = 1
_COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow. Every visit renews it.

router = APIRouter()


class NewTable(Message):
    kind: Kind
    side: Side = Side.HOME
    level: str | None = None
    names: dict[Side, str] = {}  # noqa: RUF012 (pydantic copies defaults)
    sums: dict[Side, bool] = {}  # noqa: RUF012
    rules: dict[str, Any] = {}  # noqa: RUF012
    hints: bool = False
    deck: str | None = None

    def seat(self, side: Side, visitor: str) -> Seat:
        seat = Seat(name=checked_name(self.names.get(side, "")), sums=self.sums.get(side, False))
        if side is self.side or self.kind == "shared":
            return seat.but(holder=visitor, hints=self.hints, first=side is self.side)
        if self.kind == "online":
            return seat.but(taken=False)
        return seat.but(level=checked_level(self.level or next(iter(LEVELS))), sums=False)


@router.api_route("/health", methods=["GET", "HEAD"])
async def health(request: Request) -> Response:
    lobby = lobby_of(request)
    await lobby.database.check_health()
    return reply(
        {
            "status": "ok",
            "ready": lobby.warming.engine.is_set(),
            "tables": len(lobby.loaded),
            "sockets": lobby.sockets.total(),
        }
    )


@router.get("/api/hello")
async def hello(request: Request) -> Response:
    lobby, language = lobby_of(request), language_of(request)
    token = request.cookies.get(COOKIE, "")
    if not tokens.is_token(token):
        token = tokens.new_token()
    levels = [
        {"name": name, "title": level.title.render(language), "blurb": level.blurb.render(language)}
        for name, level in LEVELS.items()
    ]
    response = reply(
        {
            "protocol": PROTOCOL,
            "ready": lobby.warming.engine.is_set(),
            "deck": deck_key(lobby.shelf.default),
            "levels": levels,
            "house_rules": form_fields(lobby.shelf.default),
            "decks": await lobby.shelf.kept_by(tokens.digest(token)),
            "network": _network(request),
            "limits": {"name": NAME_LENGTH, "record": lobby.limits.record_bytes},
        }
    )
    # With no path a cookie belongs to this route's folder, whatever prefix a proxy adds.
    secure = request.scope["scheme"] == "https"
    response.set_cookie(COOKIE, token, _COOKIE_SECONDS, path=None, secure=secure, httponly=True)
    return response


def _network(request: Request) -> dict[str, object]:
    """A link to 127.0.0.1 is no use to a guest. Only a local page learns the other addresses."""
    site: Site = request.app.state.site
    local = is_loopback(host_name("//" + request.headers["host"]))
    if not local or not is_loopback(address_of(request)):
        return {"open": True, "addresses": [], "command": None}
    closed = is_loopback(site.host)
    command = opening_command() if closed else None
    return {"open": not closed, "addresses": site.addresses(), "command": command}


@router.post("/api/tables")
async def new_table(request: Request) -> Response:
    lobby, visitor = lobby_of(request), visitor_of(request)
    wish = await read_message(request, NewTable)
    deck = await lobby.shelf.deck(wish.deck) if wish.deck else lobby.shelf.default
    rules = Rules.from_json(wish.rules)
    rules.check(deck)
    sheet = Sheet(
        kind=wish.kind,
        rules=rules.to_json(),
        seats={side: wish.seat(side, visitor) for side in SIDES},
    )
    await lobby.admit(visitor, address_of(request))
    return reply({"id": await lobby.open(sheet, Game(deck, rules))}, 201)


@router.post("/api/records")
async def open_record(request: Request) -> Response:
    lobby, visitor = lobby_of(request), visitor_of(request)
    data = await read_bytes(request, lobby.limits.record_bytes)
    await lobby.admit(visitor, address_of(request))
    game = await asyncio.to_thread(Game.loads, data)
    seats = {
        side: Seat(name=trimmed_name(name), holder=visitor)
        for side, name in zip(SIDES, game.players, strict=True)
    }
    resigned = None if game.result else _who_resigned(data)
    sheet = Sheet(kind="shared", rules=game.rules.to_json(), seats=seats, resigned=resigned)
    return reply({"id": await lobby.open(sheet, game)}, 201)


def _who_resigned(record: bytes) -> Side | None:
    try:
        return Side(json.loads(record).get("resigned"))
    except ValueError:
        return None
