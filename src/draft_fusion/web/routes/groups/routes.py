"""All the groups' routes."""

from fastapi import APIRouter

from draft_fusion.web.routes.groups import owner, players

router = APIRouter()
for part in (owner, players):
    router.include_router(part.router)
