"""The queue for slow work: reviews, spreadsheets, balance reports and printing.

It has two workers, so that seconds of work never wait behind minutes of it.
Jobs live in memory only: after a restart they are asked for again.
"""

import asyncio
import logging
import time
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Generic

from draft_fusion.errors import DraftFusionError
from draft_fusion.locales import Text
from draft_fusion.table.metadata import new_id
from draft_fusion.table.protocol import outgoing as out
from draft_fusion.table.protocol.refusals import Code, RefusedError, failed, server_full, too_fast
from draft_fusion.web.http.limits import Limits, RateLimiter
from draft_fusion.web.jobs.worker import T, Work, Worker

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job(Generic[T]):
    """`about` says what the job is for, to the route that hands out its result."""

    visitor: str
    address: str
    about: Hashable
    worker: Worker
    id: str = field(default_factory=new_id)
    state: out.JobState = "queued"
    progress: float = 0.0
    error: RefusedError | None = None
    ended_at: float | None = None
    size: int = 0
    workshop: bool = False
    _value: T = field(init=False)
    _task: asyncio.Task[None] = field(init=False)
    _ended: asyncio.Event = field(default_factory=asyncio.Event)

    def result(self) -> T:
        """Raises the refusal to pass on, unless the job is done."""
        if self.error:
            raise self.error.with_traceback(None)
        if self.state != "done":
            raise RefusedError(Code.UNFINISHED, Text("That is not ready yet."))
        return self._value

    async def wait(self) -> T:
        await self._ended.wait()
        return self.result()

    def _report(self, share: float) -> None:
        self.progress = min(1.0, max(self.progress, share))

    def _end(self, error: RefusedError | None) -> None:
        if self.ended_at is None:
            self.state, self.error = "failed" if error else "done", error
            self.progress = self.progress if error else 1.0
            self.ended_at = time.monotonic()
            self._ended.set()


class Jobs:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._jobs: dict[str, Job[Any]] = {}
        self._quick, self._long = Worker(), Worker()
        self._submitted = RateLimiter(limits.jobs_per_hour / 3600, limits.jobs_per_hour)

    def submit(
        self,
        work: Work[T],
        *,
        visitor: str,
        address: str,
        about: Hashable,
        long: bool = False,
        workshop: bool = False,
    ) -> Job[T]:
        """Queues `work(report)`, which must pickle, as must its result.

        A visitor who asks for the same thing again gets the first job, unless that failed.
        """
        for job in self._jobs.values():
            if (job.visitor, job.about) == (visitor, about) and not job.error:
                return job
        limits = self._limits
        unfinished = [job for job in self._jobs.values() if job.ended_at is None]
        _check_room(unfinished, address, limits.jobs_per_address, limits.jobs)
        if workshop:
            heavy = [job for job in unfinished if job.workshop]
            _check_room(heavy, address, limits.workshop_jobs_per_address, limits.workshop_jobs)
        if not self._submitted[address].take():
            raise too_fast()
        job = Job(visitor, address, about, self._long if long else self._quick, workshop=workshop)
        self._jobs[job.id] = job
        job._task = asyncio.create_task(self._run(job, work))
        return job

    def find(self, job_id: str, visitor: str) -> Job[Any]:
        job = self._jobs.get(job_id)
        if job is None or job.visitor != visitor:
            raise RefusedError(Code.NOT_FOUND, Text("This work is no longer kept. Start it again."))
        return job

    def cancel(self, job: Job[Any]) -> None:
        """Stops the job if it has not ended, and forgets it."""
        self._jobs.pop(job.id, None)
        job._end(RefusedError(Code.NOT_NOW, Text("The work was stopped.")))
        job._task.cancel()

    def to_json(self, job: Job[Any], language: str) -> out.Job:
        queue = [j for j in self._jobs.values() if j.worker is job.worker and j.ended_at is None]
        return {
            "id": job.id,
            "state": job.state,
            "progress": round(job.progress, 3),
            "ahead": queue.index(job) if job in queue else 0,
            "error": job.error.to_json(language) if job.error else None,
        }

    def tidy(self) -> None:
        """Forgets old results, and ends workers that have had nothing to do."""
        now, limits = time.monotonic(), self._limits
        ended = sorted((job.ended_at, job.id) for job in self._jobs.values() if job.ended_at)
        size = 0
        for newer, (ended_at, job_id) in enumerate(reversed(ended)):
            size += self._jobs[job_id].size
            crowded = newer >= limits.results or (newer and size > limits.result_bytes)
            if crowded or now - ended_at > limits.result_ms / 1000:
                del self._jobs[job_id]
        for worker in (self._quick, self._long):
            if not worker.turn.locked() and now - worker.last_used > limits.idle_ms / 1000:
                worker.stop()

    def close(self) -> None:
        for job in list(self._jobs.values()):
            self.cancel(job)
        self._quick.stop()
        self._long.stop()

    async def _run(self, job: Job[T], work: Work[T]) -> None:
        try:
            async with job.worker.turn, asyncio.timeout(self._limits.job_ms / 1000):
                job.state = "running"
                job._value, job.size = await job.worker.run(work, job._report)
            job._end(None)
        except DraftFusionError as error:
            job._end(RefusedError.of(error))
        except TimeoutError:
            job._end(RefusedError(Code.TOO_LARGE, Text("The work took too long, and was stopped.")))
        except Exception:
            log.exception("A job failed")
            job._end(failed())
        self.tidy()


def _check_room(jobs: list[Job[Any]], address: str, per_address: int, in_all: int) -> None:
    if sum(job.address == address for job in jobs) >= per_address:
        raise RefusedError(Code.TOO_MANY, Text("Wait until your other work is done."))
    if len(jobs) >= in_all:
        raise server_full()
