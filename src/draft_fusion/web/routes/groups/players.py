"""Whoever has a group's link gives a name, finds an opponent, plays and comments."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from draft_fusion.bots.levels import DEFAULT_LEVEL
from draft_fusion.errors import DraftFusionError
from draft_fusion.game.game import Game
from draft_fusion.game.moves import Side
from draft_fusion.game.rules import Rules
from draft_fusion.locales import Text
from draft_fusion.table.metadata import Seat, checked_comment, checked_level
from draft_fusion.table.protocol.messages import Message
from draft_fusion.table.protocol.outgoing import Kind
from draft_fusion.table.protocol.refusals import Code, RefusedError, no_such_game
from draft_fusion.web.groups.messages import GroupJoined, GroupPlayer, GroupRoom
from draft_fusion.web.groups.pairing import Seeker
from draft_fusion.web.groups.settings import new_game
from draft_fusion.web.http.requests import caller_of, reply, visitor_of
from draft_fusion.web.routes.context import lobby_of, read_message
from draft_fusion.web.routes.groups.context import given_name, link_json
from draft_fusion.web.storage.group_store import Link, Player

router = APIRouter(prefix="/api/groups/{link_id}")


class Joining(Message):
    name: str
    same_as: int | None = None
    another: bool = False


class NewGame(Message):
    """Against `partner` at the same device, or else against the computer."""

    player: int
    partner: int | None = None
    level: str | None = None


class Search(Message):
    player: int
    search: Annotated[str, Field(max_length=40)]
    wants: int | None = None


class Comment(Message):
    table: str
    side: Side
    text: str


@router.get("")
async def room(request: Request, link_id: str) -> Response:
    groups, visitor = lobby_of(request).groups, visitor_of(request)
    link, here = await groups.link(link_id), await groups.players_at(link_id, visitor)
    answer: GroupRoom = {
        **link_json(link),
        "here": [*map(_json, here)],
        "owner": link.owner == visitor,
    }
    return reply(answer)


@router.post("/players")
async def join(request: Request, link_id: str) -> Response:
    groups, asked = lobby_of(request).groups, await read_message(request, Joining)
    name = given_name(asked.name)
    link, visitor = await groups.open_link(link_id), visitor_of(request)
    found = await groups.join(link.id, visitor, name, same_as=asked.same_as, another=asked.another)
    answer: GroupJoined
    if isinstance(found, Player):
        answer = {"player": _json(found), "namesakes": []}
    else:
        answer = {"player": None, "namesakes": [*map(_json, found)]}
    return reply(answer)


@router.post("/games")
async def play(request: Request, link_id: str) -> Response:
    lobby, asked = lobby_of(request), await read_message(request, NewGame)
    link, visitor = await lobby.groups.open_link(link_id), visitor_of(request)
    own = _seat(await _player(request, link, asked.player), visitor)
    if asked.partner is None:
        level = checked_level(asked.level or DEFAULT_LEVEL, lobby.bots.levels)
        table = await _begin(request, link, "computer", own, Seat(level=level))
    elif asked.partner == asked.player:
        raise DraftFusionError(Text("A game needs two different players."))
    else:
        partner = _seat(await _player(request, link, asked.partner), visitor)
        table = await _begin(request, link, "shared", own, partner)
    return reply({"id": table}, 201)


@router.post("/search")
async def search(request: Request, link_id: str) -> Response:
    lobby, asked = lobby_of(request), await read_message(request, Search)
    link, visitor = await lobby.groups.open_link(link_id), visitor_of(request)
    seeker = Seeker(await _player(request, link, asked.player), visitor, asked.search, asked.wants)

    async def begin(other: Seeker) -> str:
        seats = [_seat(each.player, each.visitor) for each in (seeker, other)]
        return await _begin(request, link, "online", *seats)

    return reply(await lobby.pairing.look(link.id, seeker, begin))


@router.delete("/search/{name}")
async def stop_search(request: Request, link_id: str, name: str) -> Response:
    lobby_of(request).pairing.stop(link_id, visitor_of(request), name)
    return Response(status_code=204)


@router.post("/comments")
async def comment(request: Request, link_id: str) -> Response:
    lobby, asked = lobby_of(request), await read_message(request, Comment)
    visitor, text = visitor_of(request), checked_comment(asked.text)
    await lobby.groups.link(link_id)  # Nobody would read a comment for a deleted link.
    table = await lobby.table_of(asked.table, visitor)
    async with table.changing():
        if not table.metadata.group or table.metadata.group.id != link_id:
            raise no_such_game()
        table.check_seat(asked.side, visitor)
        table.check_over()
        await table.save(table.metadata.with_seat(asked.side, comment=text))
    return Response(status_code=204)


def _json(player: Player) -> GroupPlayer:
    return {"number": player.number, "name": player.name}


def _seat(player: Player, visitor: str) -> Seat:
    return Seat(name=player.name, player=player.number, holder=visitor)


async def _player(request: Request, link: Link, number: int) -> Player:
    for player in await lobby_of(request).groups.players_at(link.id, visitor_of(request)):
        if player.number == number:
            return player
    raise RefusedError(Code.FORBIDDEN, Text("That player has not joined on this device."))


async def _begin(request: Request, link: Link, kind: Kind, *seats: Seat) -> str:
    lobby, metadata = lobby_of(request), new_game(link, kind, seats)
    await lobby.admit_game(caller_of(request))
    game = Game(await lobby.deck(link.deck), Rules.from_json(metadata.rules))
    return await lobby.open(metadata, game)
