"""Links to a table, and every typed code. All are POSTs, which no link preview makes."""

from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Request, Response
from pydantic import Field

from draft_fusion.table.metadata import checked_name
from draft_fusion.table.protocol import states
from draft_fusion.table.protocol.messages import Message
from draft_fusion.web import invitations
from draft_fusion.web.http import tokens
from draft_fusion.web.http.requests import address_of, language_of, reply, token_of, visitor_of
from draft_fusion.web.routes.context import lobby_of, read_message

router = APIRouter(prefix="/api")


# Only the client knows the prefix and the name under which a proxy offers the page.
Base = Annotated[str, Field(pattern=r"^https?://[!-~]+$", max_length=200)]


class LinkWanted(Message):
    purpose: Literal["invite", "move", "watch"]
    base: Base


class Acceptance(Message):
    code: str
    name: str = ""
    sums: bool = False
    hints: bool = False


@router.post("/tables/{table_id}/links")
async def make_link(request: Request, table_id: str) -> Response:
    lobby, visitor = lobby_of(request), visitor_of(request)
    wanted = await read_message(request, LinkWanted)
    table = await lobby.table_of(table_id, visitor)
    code = None
    if wanted.purpose == "invite":
        code = await invitations.invite(lobby, table, token_of(request))
    elif wanted.purpose == "move":
        code = await invitations.offer_to_move(lobby, table, visitor)
    route = f"join/{code}" if code else f"watch/{table.id}/{table.metadata.watch_key}"
    return link_reply(wanted.base, route, code)


def link_reply(base: str, route: str, code: str | None) -> Response:
    link = f"{base.partition('#')[0]}#/{route}"
    # A fixed mask: trying all eight would hold the event loop several times as long.
    qr = segno.make_qr(link, error="m", mask=2).svg_data_uri(scale=8, light="#fff")
    return reply({"link": link, "code": code, "qr": qr})


@router.post("/codes/peek")
async def peek(request: Request) -> Response:
    lobby, visitor = lobby_of(request), visitor_of(request)
    digest = tokens.code_digest((await read_message(request, Acceptance)).code)
    with invitations.guessing(lobby, visitor, address_of(request)):
        if link_id := await lobby.groups.find_code(digest):
            return reply({"purpose": "group", "group": link_id})
        if await lobby.groups.find_move_code(digest):
            return reply({"purpose": "take_over"})
        code = await invitations.look_up(lobby, digest)
    table = await lobby.table(code.table_id)
    own = table.metadata.sides_of(visitor)
    return reply(
        {
            "purpose": code.purpose,
            "side": (own or invitations.sides_given(code, table))[0],
            "table": states.table_json(table, visitor, language_of(request)),
            "yours": bool(own),
        }
    )


@router.post("/codes/accept")
async def accept(request: Request) -> Response:
    visitor, guest = visitor_of(request), await read_message(request, Acceptance)
    lobby, name = lobby_of(request), checked_name(guest.name)
    with invitations.guessing(lobby, visitor, address_of(request)):
        code = await invitations.look_up(lobby, tokens.code_digest(guest.code))
    table = await lobby.table(code.table_id)
    await invitations.accept(code, table, visitor, name=name, sums=guest.sums, hints=guest.hints)
    return reply({"id": table.id})
