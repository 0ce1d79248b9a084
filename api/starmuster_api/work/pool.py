"""anyio's process pool, with a deadline and a fair share for each kind of caller."""

import asyncio
import logging
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import anyio
import anyio.to_process

from starmuster_api.http.problems import HttpProblem, too_many
from starmuster_api.settings import Settings
from starmuster_api.work.process import get_ready, run_job
from starmuster_api.work.queues import Queues

T = TypeVar("T")

logger = logging.getLogger("starmuster")

# An abandoned job may run on this long, since killing its process costs more than that.
_GRACE_SECONDS = 0.3


@dataclass(frozen=True)
class Lane:
    """Callers who share some of the pool's processes, and wait only for each other."""

    name: str
    processes: int
    deadline_seconds: float


class TooSlow(HttpProblem):
    def __init__(self, seconds: float) -> None:
        detail = (
            f"The work was stopped at this server's deadline of {seconds:g} s, and nothing was "
            "stored. Ask for fewer characters at once, or with fewer constraints."
        )
        super().__init__(422, "too-slow", detail)


class Pool:
    """Processes start when first needed. One that is killed or crashes is replaced on demand."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._lanes = Queues()
        self._free = anyio.Semaphore(settings.max_processes)
        # Also counts the abandoned jobs that are in their grace.
        self._processes = anyio.CapacityLimiter(settings.max_processes)
        self._calls: set[asyncio.Future[Any]] = set()

    async def run(
        self, lane: Lane, job: Callable[..., T], arguments: Sequence[object], *, refusable: bool
    ) -> T:
        """Only a `refusable` job gets a 429 if its turn is too far off. Cancel it to stop it."""
        if not refusable or self._lanes.length(lane.name) < self._settings.max_jobs:
            patience = self._settings.deadline_seconds if refusable else math.inf
            with anyio.move_on_after(patience) as waiting:
                async with self._lanes.turn(lane.name, lane.processes), self._free:
                    waiting.deadline = math.inf
                    return await self._in_a_process(job, arguments, lane.deadline_seconds)
        raise too_many("busy", "Too many long requests are waiting. Try again soon.", 1)

    async def close(self) -> None:
        """Waits for what was abandoned, so that the event loop leaves no process behind."""
        if self._calls:
            await asyncio.wait(self._calls)

    async def _in_a_process(
        self, job: Callable[..., T], arguments: Sequence[object], seconds: float
    ) -> T:
        try:
            # Starting a process takes a second, which is not the job's time and is never undone.
            await asyncio.shield(self._call(get_ready, job))
            call: asyncio.Future[T] = self._call(run_job, job, arguments)
            try:
                if not (await asyncio.wait([call], timeout=seconds))[0]:
                    raise TooSlow(seconds)
            finally:
                if not call.done():
                    asyncio.get_running_loop().call_later(_GRACE_SECONDS, call.cancel)
            return call.result()
        except anyio.BrokenWorkerProcess:
            logger.exception("A pool process ended during a job.")
            detail = "The process that ran this request ended. Nothing was stored."
            raise HttpProblem(500, "internal", detail) from None

    def _call(self, function: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        """Runs in the process that was last idle, or a new one. Cancelling it kills that."""
        call = asyncio.ensure_future(
            anyio.to_process.run_sync(
                function, *arguments, cancellable=True, limiter=self._processes
            )
        )
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        call.add_done_callback(ignore_outcome)
        return call


def ignore_outcome(task: asyncio.Future[T]) -> None:
    """Keeps asyncio from logging the error of a task that nobody waits for."""
    if not task.cancelled():
        task.exception()
