"""The tuner's search for a fairer deck, and the quick estimate of an edit."""

from functools import partial
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Request, Response
from pydantic import Field

from draft_fusion.web.http.requests import reply
from draft_fusion.web.jobs import tuning_work, workshop_work
from draft_fusion.web.routes.context import read_message
from draft_fusion.web.routes.workshop.context import accepted, job_about, outcome, submit
from draft_fusion.web.routes.workshop.reports import Entry, deck_with_rules
from draft_fusion.workshop.tuning import Locks

MOST_GAMES = 100_000

router = APIRouter(prefix="/api/workshop")


class TuningOrder(Entry):
    locks: tuple[str, ...] = ()
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**32)] | None = None


class EstimateOrder(Entry):
    against: str


class _JobKey(NamedTuple):
    subject: workshop_work.DeckWithRules
    locks: frozenset[str]
    games: int | None
    seed: int | None


@router.post("/tunings")
async def order(request: Request) -> Response:
    asked = await read_message(request, TuningOrder)
    subject = await deck_with_rules(request, asked)
    Locks(subject.deck, asked.locks)
    about = _JobKey(subject, frozenset(asked.locks), asked.games, asked.seed)
    return accepted(request, submit(request, partial(tuning_work.tune, *about), about, long=True))


@router.get("/tunings/{job_id}")
async def proposal(request: Request, job_id: str) -> Response:
    return reply(job_about(request, job_id, _JobKey)[1])


@router.post("/estimates")
async def estimate(request: Request) -> Response:
    asked = await read_message(request, EstimateOrder)
    after = await deck_with_rules(request, asked)
    before = await deck_with_rules(request, Entry(deck=asked.against, rules=asked.rules))
    work = partial(tuning_work.estimate, before.deck, after.deck, after.rules)
    return reply(await outcome(request, work))
