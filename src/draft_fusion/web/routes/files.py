"""The page and what it loads: scripts, fonts, translations and the rules."""

import mimetypes
from functools import cache
from pathlib import Path

import fontpkg
from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from markdown_it import MarkdownIt

from draft_fusion import locales
from draft_fusion.table.protocol.messages import Language
from draft_fusion.web.http.requests import reply

_STATIC = Path(__file__).parents[2] / "client"
_FAMILIES = ("Barlow Condensed", "Atkinson Hyperlegible")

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
    return HTMLResponse(_rules_html(language))


@cache
def _rules_html(language: str) -> str:
    source = Path(locales.__file__).with_name(f"rules.{language}.md").read_text(encoding="utf-8")
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(source)
    # Aligned columns come as style attributes, which the content security policy forbids.
    return html.replace(' style="text-align:', ' class="align-')


@router.get("/fonts.css")
def font_faces() -> Response:
    faces = (
        f'@font-face {{ font-family: "{family}"; font-weight: {file.weight}; '
        f'font-style: {file.style}; font-display: swap; src: url("fonts/{file.path.name}"); }}\n'
        for family in _FAMILIES
        for file in fontpkg.family(family).files
    )
    return Response("".join(faces), media_type="text/css")


@router.get("/fonts/{name}")
def font(name: str) -> Response:
    for family in _FAMILIES:
        for file in fontpkg.family(family).files:
            if file.path.name == name:
                return FileResponse(file.path, 200, {"cache-control": "max-age=604800"}, "font/ttf")
    raise HTTPException(404)
