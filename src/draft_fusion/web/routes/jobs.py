"""How far a queued job has got. The routes that start a job also hand out its result."""

from fastapi import APIRouter, Request, Response

from draft_fusion.web.http.requests import language_of, reply, visitor_of
from draft_fusion.web.routes.context import lobby_of

router = APIRouter(prefix="/api/jobs")


@router.get("/{job_id}")
async def progress(request: Request, job_id: str) -> Response:
    jobs = lobby_of(request).jobs
    return reply(jobs.to_json(jobs.find(job_id, visitor_of(request)), language_of(request)))


@router.delete("/{job_id}")
async def cancel(request: Request, job_id: str) -> Response:
    jobs = lobby_of(request).jobs
    jobs.cancel(jobs.find(job_id, visitor_of(request)))
    return Response(status_code=204)
