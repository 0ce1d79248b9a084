"""Named queues, first come first served."""

from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

import anyio


class Queues:
    """A queue exists only while someone is in it, so names cost no memory."""

    def __init__(self) -> None:
        self._semaphores: dict[Hashable, anyio.Semaphore] = {}
        self._lengths: Counter[Hashable] = Counter()

    def length(self, name: Hashable) -> int:
        """How many are waiting or having their turn."""
        return self._lengths[name]

    @asynccontextmanager
    async def turn(self, name: Hashable, at_once: int = 1) -> AsyncIterator[None]:
        if name not in self._semaphores:
            self._semaphores[name] = anyio.Semaphore(at_once, fast_acquire=True)
        self._lengths[name] += 1
        try:
            async with self._semaphores[name]:
                yield
        finally:
            self._lengths[name] -= 1
            if not self._lengths[name]:
                del self._lengths[name], self._semaphores[name]
