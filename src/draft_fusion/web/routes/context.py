"""The lobby that a request has come to, and a body within that lobby's limit."""

from fastapi import Request
from starlette.requests import HTTPConnection

from draft_fusion.table.protocol.messages import M, parse
from draft_fusion.web.http.requests import read_bytes
from draft_fusion.web.lobby import ServerLobby


def lobby_of(request: HTTPConnection) -> ServerLobby:
    lobby: ServerLobby = request.app.state.lobby
    return lobby


async def read_message(request: Request, model: type[M]) -> M:
    return parse(model, await read_bytes(request, lobby_of(request).limits.message_bytes))
