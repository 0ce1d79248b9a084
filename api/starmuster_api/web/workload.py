"""Shares one worker among requests, so that no single one holds up the others."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import anyio.to_thread
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from starmuster_api.settings import Settings
from starmuster_api.web.problems import HttpProblem, too_many

T = TypeVar("T")

# Work on a body this small ends sooner than a thread could be handed it.
SMALL_BODY_BYTES = 16_000
# More threads would only take the interpreter from the event loop more often.
_THREADS = 4
_TURN_SECONDS = 0.004


class Stalled(HttpProblem):
    """A client holds a stream's slot and neither reads nor sends."""

    def __init__(self, seconds: float) -> None:
        detail = f"The stream stood still for {seconds:g} s while the server was busy."
        super().__init__(408, "stalled", detail, headers={"Connection": "close"})


class _Slots:
    def __init__(self, most: int, noun: str) -> None:
        self._most = most
        self._noun = noun
        self._taken = 0

    @property
    def are_scarce(self) -> bool:
        return self._taken * 2 > self._most

    @contextmanager
    def take(self) -> Iterator[None]:
        if self._taken >= self._most:
            detail = f"The server already has {self._most} {self._noun} running. Try again soon."
            raise too_many("busy", detail, 1)
        self._taken += 1
        try:
            yield
        finally:
            self._taken -= 1


class Workload:
    def __init__(self, settings: Settings) -> None:
        self._jobs = _Slots(settings.max_jobs, "long requests")
        self.streams = _Slots(settings.max_streams, "batches")
        self._threads = anyio.CapacityLimiter(_THREADS)
        self._turn = asyncio.Lock()
        self._stall_seconds = settings.stall_seconds

    async def run(self, work: Callable[[], T], *, quick: bool = False) -> T:
        """Work that may take long runs on a thread, which the event loop can interrupt."""
        if quick:
            return work()
        with self._jobs.take():
            return await self.on_thread(work)

    async def on_thread(self, work: Callable[[], T]) -> T:
        """For work inside a stream, which already holds a slot and can no longer be refused."""
        return await anyio.to_thread.run_sync(work, limiter=self._threads)

    async def unless_stalled(self, client: Awaitable[T]) -> T:
        """Waits for a stream's client: for ever, but only while others cannot need its slot."""
        waiting = asyncio.ensure_future(client)
        try:
            while not (await asyncio.wait([waiting], timeout=self._stall_seconds))[0]:
                if self.streams.are_scarce:
                    raise Stalled(self._stall_seconds)
            return waiting.result()
        finally:
            waiting.cancel()

    async def paced(self, pieces: Iterator[bytes], *, quick: bool) -> AsyncIterator[bytes]:
        """Pieces joined into chunks. Streams take turns, one short turn to a pass of the loop."""
        while True:
            if quick:
                async with self._turn:
                    chunk = _one_turn(pieces)
                    await asyncio.sleep(0)
            else:
                chunk = await self.on_thread(lambda: _one_turn(pieces))
            if not chunk:
                return
            yield chunk


def _one_turn(pieces: Iterator[bytes]) -> bytes:
    clock = time.perf_counter
    deadline = clock() + _TURN_SECONDS
    chunk = []
    for piece in pieces:
        chunk.append(piece)
        if clock() > deadline:
            break
    return b"".join(chunk)


class HeldStream(StreamingResponse):
    """A streamed answer that releases what it holds when it ends or the client leaves."""

    def __init__(
        self,
        chunks: AsyncIterator[bytes],
        media_type: str,
        held: ExitStack,
        headers: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(self._then_release(chunks), headers=headers, media_type=media_type)
        self._held = held.pop_all()

    async def _then_release(self, chunks: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
        """Before the client sees the end, so that its next request finds the slot free."""
        async for chunk in chunks:
            yield chunk
        self._held.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._held:
            await super().__call__(scope, receive, send)
