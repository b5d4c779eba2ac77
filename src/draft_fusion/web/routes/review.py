"""The coach's routes. docs/review.md describes them."""

from functools import partial

from fastapi import APIRouter, Request, Response

from draft_fusion.game.moves import SIDES, Side
from draft_fusion.locales import Text
from draft_fusion.review import hints
from draft_fusion.table import seating
from draft_fusion.table.protocol.messages import Message
from draft_fusion.table.protocol.refusals import Code, RefusedError
from draft_fusion.web.jobs.review_work import review_record, warm_hints
from draft_fusion.web.routes.context import (
    address_of,
    language_of,
    lobby_of,
    read_message,
    reply,
    visitor_of,
)
from draft_fusion.web.routes.games import finished_table

_USUAL_LEVEL = "pro"

router = APIRouter(prefix="/api/tables/{table_id}")


class Retry(Message):
    n: int
    side: Side
    level: str | None = None


@router.get("/hints")
async def give_hints(request: Request, table_id: str, side: Side, n: int) -> Response:
    lobby, visitor, language = lobby_of(request), visitor_of(request), language_of(request)
    view = (await lobby.table_of(table_id, visitor)).view_for_hint(side, visitor, n)
    await lobby.warming.once(warm_hints)
    best = await lobby.computer.think(lambda seconds: hints(view, seconds=seconds))
    return reply({"n": n, "hints": [hint.to_json(language) for hint in best]})


@router.post("/review")
async def start_review(request: Request, table_id: str) -> Response:
    table, language = await finished_table(request, table_id), language_of(request)
    players = dict(zip(SIDES, table.sheet.names(language), strict=True))
    jobs = lobby_of(request).jobs
    job = jobs.submit(
        partial(review_record, table.game.to_json() | {"players": players}, language),
        visitor=visitor_of(request),
        address=address_of(request),
        about=("review", table.id, language),
    )
    return reply(jobs.to_json(job, language), 202)


@router.get("/review/{job_id}")
async def read_review(request: Request, table_id: str, job_id: str) -> Response:
    table = await finished_table(request, table_id)
    job = lobby_of(request).jobs.find(job_id, visitor_of(request))
    if not isinstance(job.about, tuple) or job.about[:2] != ("review", table.id):
        raise RefusedError(Code.NOT_FOUND, Text("There is no such page."))
    return reply(job.result())


@router.post("/retry")
async def try_again(request: Request, table_id: str) -> Response:
    table, wish = await finished_table(request, table_id), await read_message(request, Retry)
    if not 0 <= wish.n < table.standing.n:
        raise RefusedError(Code.INVALID, Text("A game can be tried again only before a move."))
    met = next((seat.level for seat in table.sheet.seats.values() if seat.level), _USUAL_LEVEL)
    new_id = await seating.play_on_from(
        lobby_of(request),
        table,
        table.game.rewound(wish.n),
        side=wish.side,
        level=wish.level or met,
        visitor=visitor_of(request),
        address=address_of(request),
    )
    return reply({"id": new_id}, 201)
