"""The queue for slow work: reviews, spreadsheets, balance reports and printing.

Each of its two lanes has a worker, so that seconds of work never wait behind minutes of it.
Jobs live in memory only: after a restart they are asked for again.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable, Hashable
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
    id: str = field(default_factory=new_id)
    state: out.JobState = "queued"
    progress: float = 0.0
    error: RefusedError | None = None
    ended_at: float | None = None
    size: int = 0
    workshop: bool = False
    _value: T = field(init=False)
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
        self._quick, self._long = _Lane(limits, self.tidy), _Lane(limits, self.tidy)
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
        job = Job(visitor, address, about, workshop=workshop)
        self._jobs[job.id] = job
        (self._long if long else self._quick).add(job, work)
        return job

    def find(self, job_id: str, visitor: str) -> Job[Any]:
        job = self._jobs.get(job_id)
        if job is None or job.visitor != visitor:
            raise RefusedError(Code.NOT_FOUND, Text("This work is no longer kept. Start it again."))
        return job

    def cancel(self, job: Job[Any]) -> None:
        """Stops the job if it is still to end, and forgets it."""
        self._jobs.pop(job.id, None)
        for lane in (self._quick, self._long):
            lane.drop(job)

    def to_json(self, job: Job[Any], language: str) -> out.Job:
        return {
            "id": job.id,
            "state": job.state,
            "progress": round(job.progress, 3),
            "ahead": self._quick.ahead_of(job) + self._long.ahead_of(job),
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
        for lane in (self._quick, self._long):
            lane.rest_if_idle()

    def close(self) -> None:
        for lane in (self._quick, self._long):
            lane.close()


def _check_room(jobs: list[Job[Any]], address: str, per_address: int, in_all: int) -> None:
    if sum(job.address == address for job in jobs) >= per_address:
        raise RefusedError(Code.TOO_MANY, Text("Wait until your other work is done."))
    if len(jobs) >= in_all:
        raise server_full()


class _Lane:
    """The job at the head of the line is the one that is running."""

    def __init__(self, limits: Limits, on_end: Callable[[], None]) -> None:
        self._limits, self._on_end, self._worker = limits, on_end, Worker()
        self._line: deque[tuple[Job[Any], Work[Any]]] = deque()
        self._working: asyncio.Task[None] | None = None
        self._last_used = time.monotonic()

    def add(self, job: Job[T], work: Work[T]) -> None:
        self._line.append((job, work))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())

    def ahead_of(self, job: Job[Any]) -> int:
        waiting = [each for each, _ in self._line if each.ended_at is None]
        return waiting.index(job) if job in waiting else 0

    def drop(self, job: Job[Any]) -> None:
        if job.ended_at is None and any(each is job for each, _ in self._line):
            if job.state == "running":
                self._worker.stop()
            job._end(RefusedError(Code.NOT_NOW, Text("The work was stopped.")))

    def rest_if_idle(self) -> None:
        if not self._line and time.monotonic() - self._last_used > self._limits.idle_ms / 1000:
            self._worker.stop()

    def close(self) -> None:
        for job, _ in self._line:
            self.drop(job)
        self._worker.stop()

    async def _work(self) -> None:
        while self._line:
            job, work = self._line[0]
            if job.ended_at is None:
                job._end(await self._run(job, work))
            self._line.popleft()
            self._last_used = time.monotonic()
            self._on_end()

    async def _run(self, job: Job[T], work: Work[T]) -> RefusedError | None:
        job.state = "running"
        try:
            async with asyncio.timeout(self._limits.job_ms / 1000):
                do = self._worker.start()
                job._value, job.size = await asyncio.to_thread(do, work, job._report)
        except DraftFusionError as error:
            return RefusedError.of(error)
        except TimeoutError:
            self._worker.stop()
            return RefusedError(Code.TOO_LARGE, Text("The work took too long, and was stopped."))
        except Exception:
            if job.ended_at is None:
                log.exception("A job failed")
            self._worker.stop()
            return failed()
        return None
