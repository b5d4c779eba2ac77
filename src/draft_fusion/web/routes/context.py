"""What routes need to know of a request: who asks, from where, in which language, for what."""

from collections.abc import Mapping

from fastapi import Request, Response
from starlette.requests import ClientDisconnect, HTTPConnection

from draft_fusion.locales import LANGUAGES, Text
from draft_fusion.table.protocol.messages import M, encode, malformed, parse, too_large
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.web.http import tokens
from draft_fusion.web.http.limits import address_key
from draft_fusion.web.lobby import Lobby

COOKIE = "draft_fusion"


def lobby_of(request: HTTPConnection) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


def address_of(request: HTTPConnection) -> str:
    return address_key(request.client.host) if request.client else ""


def token_of(request: HTTPConnection) -> str:
    token = request.cookies.get(COOKIE, "")
    if not tokens.is_token(token):
        raise RefusedError(
            Code.NO_VISITOR, Text("Games are kept by a cookie. Allow cookies and reload the page.")
        )
    return token


def visitor_of(request: HTTPConnection) -> str:
    return tokens.digest(token_of(request))


def language_of(request: HTTPConnection) -> str:
    # Browsers list languages in order of preference.
    accepted = request.headers.get("accept-language", "").lower().split(",")
    wishes = [request.query_params.get("lang"), *(wish.strip()[:2] for wish in accepted)]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")


async def read_bytes(request: Request, limit: int) -> bytes:
    """The body, given up as soon as it is known to be too long."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large(limit)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large(limit)
    except ClientDisconnect:
        raise malformed(()) from None
    return bytes(body)


async def read_message(request: Request, model: type[M]) -> M:
    return parse(model, await read_bytes(request, lobby_of(request).limits.message_bytes))


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(encode(content), status, headers, "application/json")


def refusal_response(request: HTTPConnection, error: RefusedError) -> Response:
    return reply({"error": error.to_json(language_of(request))}, error.status)
