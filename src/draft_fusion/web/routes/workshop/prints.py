"""A deck for the printer: a proof of its first sheet, the PDF, and the pictures in a ZIP."""

from functools import lru_cache, partial
from typing import Literal, NamedTuple

from fastapi import APIRouter, Request, Response
from pydantic_core import to_json
from starlette.concurrency import run_in_threadpool

from draft_fusion.art import Addresses, Look, back_svg, card_svg
from draft_fusion.cards import Deck
from draft_fusion.table.protocol.messages import Language, Message
from draft_fusion.web.http.requests import language_of
from draft_fusion.web.jobs import workshop_work
from draft_fusion.web.routes.context import lobby_of, read_message
from draft_fusion.web.routes.workshop.context import (
    accepted,
    download,
    job_about,
    named_deck,
    pictures_of,
    submit,
)
from draft_fusion.workshop.printing import Paper, PrintOptions
from draft_fusion.workshop.printing.layout import PER_PAGE

router = APIRouter(prefix="/api/workshop")


class PrintOrder(Message):
    deck: str
    format: Literal["pdf", "zip", "tabletop"] = "pdf"
    language: Language | None = None
    paper: Paper = Paper.A4
    ink_saving: bool = False
    backs: bool = True
    rules: bool = True
    offset_x: float = 0
    offset_y: float = 0


class _JobKey(NamedTuple):
    deck: Deck
    name: str | None
    format: str
    options: PrintOptions


@router.post("/prints")
async def order(request: Request) -> Response:
    asked = await read_message(request, PrintOrder)
    chosen = asked.model_dump(exclude={"deck", "format", "language"})
    options = PrintOptions(language=asked.language or language_of(request), **chosen)
    deck, name = await named_deck(request, asked.deck)
    make = partial(
        workshop_work.print_deck, deck, pictures_of(request, deck), asked.format, options
    )
    return accepted(request, submit(request, make, _JobKey(deck, name, asked.format, options)))


@router.get("/prints/{job_id}")
async def file(request: Request, job_id: str) -> Response:
    about, data = job_about(request, job_id, _JobKey)
    return download(data, about.name, "pdf" if about.format == "pdf" else "zip")


@router.get("/decks/{key}/proof")
async def proof(
    request: Request, key: str, language: Language = "en", ink_saving: bool = False
) -> Response:
    deck = await lobby_of(request).deck(key)
    look = Look(language=language, ink_saving=ink_saving, bleed=True, on_paper=True)
    return Response(await run_in_threadpool(_proof, deck, look), media_type="application/json")


@lru_cache(maxsize=8)
def _proof(deck: Deck, look: Look) -> bytes:
    faces = [card_svg(card, look, Addresses(deck)) for card in deck.rookies[:PER_PAGE]]
    return to_json({"faces": faces, "back": back_svg("rookie", look, Addresses(deck))})
