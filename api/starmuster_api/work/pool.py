"""anyio's process pool, with a deadline and a fair share for each kind of caller."""

import asyncio
import logging
import secrets
import tempfile
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import anyio
import anyio.to_process

from starmuster.core import effort
from starmuster_api.http.problems import HttpProblem, too_many
from starmuster_api.settings import Settings
from starmuster_api.work.process import get_ready, run_job
from starmuster_api.work.queues import Queues

T = TypeVar("T")

logger = logging.getLogger("starmuster")

# A job has this long to stop itself before its process is killed, which costs a new one.
_GRACE_SECONDS = 1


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
        self._running: set[asyncio.Future[Any]] = set()

    async def run(
        self, lane: Lane, job: Callable[..., T], arguments: Sequence[object], *, refusable: bool
    ) -> T:
        """Only a `refusable` job gets a 429 if its turn is too far off. Cancel it to stop it."""
        place, abandoned = await self._place_in(lane, refusable), asyncio.Event()

        async def run_then_leave() -> T:
            # The place is kept until the process is free, even if the caller has gone.
            async with place:
                # Starting a process takes a second, which is not the job's time. A lane starts
                # one at a time, so that a burst cannot take every core for it.
                async with self._lanes.turn((lane.name, "start")):
                    if not abandoned.is_set():
                        await _get_process_ready(job)
                return await _in_a_process(job, arguments, lane.deadline_seconds, abandoned)

        running = asyncio.ensure_future(run_then_leave())
        self._running.add(running)
        running.add_done_callback(self._running.discard)
        running.add_done_callback(ignore_outcome)
        try:
            return await asyncio.shield(running)
        except anyio.BrokenWorkerProcess:
            logger.exception("A pool process ended during a job.")
            detail = "The process that ran this request ended. Nothing was stored."
            raise HttpProblem(500, "internal", detail) from None
        finally:
            abandoned.set()

    async def close(self) -> None:
        """Waits for what was abandoned, so that the event loop leaves no process behind."""
        if self._running:
            await asyncio.wait(self._running)

    async def _place_in(self, lane: Lane, refusable: bool) -> AsyncExitStack:
        if not refusable or self._lanes.length(lane.name) < self._settings.max_jobs:
            async with AsyncExitStack() as place:
                with anyio.move_on_after(self._settings.deadline_seconds if refusable else None):
                    await place.enter_async_context(self._lanes.turn(lane.name, lane.processes))
                    await place.enter_async_context(self._free)
                    return place.pop_all()
        raise too_many("busy", "Too many long requests are waiting. Try again soon.", 1)


async def _get_process_ready(job: object) -> None:
    try:
        await _call(get_ready, job)
    except anyio.BrokenWorkerProcess:
        # It was killed while idle, or by a Ctrl-C while it started. The job is not to blame.
        await _call(get_ready, job)


async def _in_a_process(
    job: Callable[..., T], arguments: Sequence[object], seconds: float, abandoned: asyncio.Event
) -> T:
    if not abandoned.is_set():
        stop_file = Path(tempfile.gettempdir()) / f"starmuster-stop-{secrets.token_hex(12)}"
        call: asyncio.Future[T] = _call(run_job, job, arguments, seconds, stop_file)
        leaving = asyncio.ensure_future(abandoned.wait())
        either: list[asyncio.Future[Any]] = [call, leaving]
        await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        leaving.cancel()
        if not call.done():
            await _stop(call, stop_file)
        elif not isinstance(call.exception(), effort.TooManySteps):
            return call.result()
    raise TooSlow(seconds)


def _call(function: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
    """Runs in the process that was last idle, or a new one. Cancelling it kills that process."""
    # `Pool` does the limiting. anyio's shared limit would be the number of cores.
    own_limit = anyio.CapacityLimiter(1)
    return asyncio.ensure_future(
        anyio.to_process.run_sync(function, *arguments, cancellable=True, limiter=own_limit)
    )


async def _stop(call: asyncio.Future[T], stop_file: Path) -> None:
    """Asks first, through a file, since anyio does not say which process has the job."""
    call.add_done_callback(ignore_outcome)
    with suppress(OSError):
        stop_file.touch(exist_ok=False)
        await asyncio.wait([call], timeout=_GRACE_SECONDS)
        stop_file.unlink()
    call.cancel()
    await asyncio.wait([call])


def ignore_outcome(task: asyncio.Future[T]) -> None:
    """Keeps asyncio from logging the error of a task that nobody waits for."""
    if not task.cancelled():
        task.exception()
