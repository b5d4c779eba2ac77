"""The page and what it loads: scripts, fonts, pictures, translations and the rules."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles

from draft_fusion import locales
from draft_fusion.art.fonts import faces
from draft_fusion.locales.rules_page import rules_html
from draft_fusion.table.protocol.messages import Language
from draft_fusion.web.http.requests import reply
from draft_fusion.web.routes.context import lobby_of
from draft_fusion.web.storage import picture_store

_STATIC = Path(__file__).parents[2] / "client"

router = APIRouter()


def client_files() -> StaticFiles:
    # Windows takes types from the registry, where .js is often text/plain: modules would not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    return StaticFiles(directory=_STATIC)


@router.api_route("/", methods=["GET", "HEAD"])
def start_page() -> Response:
    return FileResponse(_STATIC / "index.html")


@router.get("/api/messages/{language}")
def messages(language: Language) -> Response:
    return reply(locales.catalogue(language))


@router.get("/api/rules/{language}")
def rules(language: Language) -> Response:
    return HTMLResponse(rules_html(language))


@router.get("/fonts.css")
def font_faces() -> Response:
    return Response("".join(face.css() for face in faces()), media_type="text/css")


@router.get("/fonts/{name}")
def font(name: str) -> Response:
    for face in faces():
        if face.path.name == name:
            return FileResponse(face.path, 200, {"cache-control": "max-age=604800"}, "font/ttf")
    raise HTTPException(404)


@router.get("/pictures/{name}.webp")
async def picture(request: Request, name: str) -> Response:
    """Like a deck's key, the name stands for the content, and cannot be guessed."""
    if (small := await picture_store.small_copy(lobby_of(request).database, name)) is None:
        raise HTTPException(404)
    headers = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(small, 200, headers, "image/webp")
