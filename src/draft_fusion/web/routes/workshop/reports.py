"""Balance reports: ordered, then read as findings, a page or figures."""

from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Request, Response
from pydantic import Field

from draft_fusion.game.rules import Rules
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


class _About(NamedTuple):
    subject: workshop_work.Entrant
    against: workshop_work.Entrant | None
    games: int | None


@router.post("")
async def order(request: Request) -> Response:
    wish = await read_message(request, ReportOrder)
    against = await _entrant(request, wish.against) if wish.against else None
    about = _About(await _entrant(request, wish), against, wish.games)
    return accepted(
        request, submit(request, partial(workshop_work.balance, *about), about, long=True)
    )


async def _entrant(request: Request, entry: Entry) -> workshop_work.Entrant:
    deck, name = await named_deck(request, entry.deck)
    rules = Rules.from_json(entry.rules)
    rules.check(deck)
    return workshop_work.Entrant(deck, rules, name)


def _edition(request: Request, job_id: str) -> tuple[workshop_work.Edition, str]:
    """The report in the reader's language, and a name for its files."""
    about, editions = job_about(request, job_id, _About)
    return editions[language_of(request)], f"{about.subject.name or 'draft-fusion'}-balance"


@router.get("/{job_id}")
async def summary(request: Request, job_id: str) -> Response:
    _, editions = job_about(request, job_id, _About)
    return reply({language: edition.summary for language, edition in editions.items()})


@router.get("/{job_id}/report.html")
async def page(request: Request, job_id: str, save: bool = False) -> Response:
    edition, name = _edition(request, job_id)
    response = download(edition.page, name, "html")
    response.headers["content-security-policy"] = _POLICY
    if not save:
        del response.headers["content-disposition"]
    return response


@router.get("/{job_id}/report.json")
async def figures(request: Request, job_id: str) -> Response:
    edition, name = _edition(request, job_id)
    return download(edition.figures, name, "json")
