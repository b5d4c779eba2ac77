"""All the Workshop's routes, as docs/workshop.md describes them."""

from fastapi import APIRouter

from draft_fusion.web.routes.workshop import decks, drafts, pictures, prints, reports, tunings

router = APIRouter()
for part in (decks, drafts, pictures, reports, tunings, prints):
    router.include_router(part.router)
