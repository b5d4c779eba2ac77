"""Reading a request (who asks, from where, in which language, for what), and replying."""

from collections.abc import Mapping

import orjson
from fastapi import Request, Response
from pydantic_core import to_jsonable_python
from starlette.requests import ClientDisconnect, HTTPConnection

from draft_fusion.locales import LANGUAGES
from draft_fusion.table.protocol.messages import Caller, malformed, too_large
from draft_fusion.table.protocol.refusals import RefusedError, no_visitor
from draft_fusion.web.http import tokens
from draft_fusion.web.http.limits import address_key

COOKIE = "draft_fusion"


def address_of(request: HTTPConnection) -> str:
    return address_key(request.client.host) if request.client else ""


def token_of(request: HTTPConnection) -> str:
    token = request.cookies.get(COOKIE, "")
    if not tokens.is_token(token):
        raise no_visitor()
    return token


def visitor_of(request: HTTPConnection) -> str:
    return tokens.digest(token_of(request))


def language_of(request: HTTPConnection) -> str:
    # Browsers list languages in order of preference.
    accepted = request.headers.get("accept-language", "").lower().split(",")
    choices = [request.query_params.get("lang"), *(tag.strip()[:2] for tag in accepted)]
    return next((code for code in choices if code in LANGUAGES), "en")


def caller_of(request: HTTPConnection) -> Caller:
    token = request.cookies.get(COOKIE, "")
    visitor = tokens.digest(token) if tokens.is_token(token) else None
    return Caller(visitor, language_of(request), address_of(request))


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


def encode(content: object) -> bytes:
    """The table's own encoder takes six times as long."""
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    return orjson.dumps(content, to_jsonable_python, options)


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(encode(content), status, headers, "application/json")


def refusal_response(request: HTTPConnection, error: RefusedError) -> Response:
    return reply({"error": error.to_json(language_of(request))}, error.status)
