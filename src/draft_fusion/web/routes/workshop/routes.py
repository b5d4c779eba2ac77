"""All the Workshop's routes, as docs/workshop.md describes them."""

from fastapi import APIRouter

from draft_fusion.web.routes.workshop import decks, pictures, prints, reports

router = APIRouter()
for part in (decks, pictures, reports, prints):
    router.include_router(part.router)
