"""All the Workshop's routes, as docs/workshop.md describes them."""

from fastapi import APIRouter

from draft_fusion.web.routes.workshop import decks, prints, reports

router = APIRouter()
for part in (decks, reports, prints):
    router.include_router(part.router)
