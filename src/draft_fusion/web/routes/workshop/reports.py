"""Balance reports: ordered, then read as findings, a page or figures."""

from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Request, Response
from pydantic import Field

from draft_fusion.game.rules import Rules, RulesError
from draft_fusion.locales import Joined, Text
from draft_fusion.table.protocol.messages import Message
from draft_fusion.web.http.requests import language_of, reply
from draft_fusion.web.jobs import workshop_work
from draft_fusion.web.routes.context import read_message
from draft_fusion.web.routes.workshop.context import (
    accepted,
    download,
    job_about,
    named_deck,
    submit,
)

MOST_GAMES = 500_000
# The report is one file, with its styles and font inside, and has no script.
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; "
    "base-uri 'none'; frame-ancestors 'none'"
)

router = APIRouter(prefix="/api/workshop/reports")


class Entry(Message):
    deck: str
    rules: dict[str, Any] = {}  # noqa: RUF012 (pydantic copies defaults)


class ReportOrder(Entry):
    against: Entry | None = None
    games: Annotated[int, Field(ge=1, le=MOST_GAMES)] | None = None


class _JobKey(NamedTuple):
    subject: workshop_work.DeckWithRules
    against: workshop_work.DeckWithRules | None
    games: int | None


@router.post("")
async def order(request: Request) -> Response:
    asked = await read_message(request, ReportOrder)
    against = await deck_with_rules(request, asked.against) if asked.against else None
    about = _JobKey(await deck_with_rules(request, asked), against, asked.games)
    return accepted(
        request, submit(request, partial(workshop_work.balance, *about), about, long=True)
    )


async def deck_with_rules(request: Request, entry: Entry) -> workshop_work.DeckWithRules:
    deck, name = await named_deck(request, entry.deck)
    rules = Rules.from_json(entry.rules)
    try:
        rules.check(deck)
    except RulesError as error:
        raise RulesError(Joined([name or Text("The built-in deck"), error.text], ": ")) from None
    return workshop_work.DeckWithRules(deck, rules, name)


def _local_report(request: Request, job_id: str) -> tuple[workshop_work.LocalReport, str]:
    """The report in the reader's language, and a name for its files."""
    about, reports = job_about(request, job_id, _JobKey)
    return reports[language_of(request)], f"{about.subject.name or 'draft-fusion'}-balance"


@router.get("/{job_id}")
async def summary(request: Request, job_id: str) -> Response:
    _, reports = job_about(request, job_id, _JobKey)
    return reply({language: local.summary for language, local in reports.items()})


@router.get("/{job_id}/report.html")
async def page(request: Request, job_id: str, save: bool = False) -> Response:
    local, name = _local_report(request, job_id)
    response = download(local.page, name, "html")
    response.headers["content-security-policy"] = _POLICY
    if not save:
        del response.headers["content-disposition"]
    return response


@router.get("/{job_id}/report.json")
async def figures(request: Request, job_id: str) -> Response:
    local, name = _local_report(request, job_id)
    return download(local.figures, name, "json")
