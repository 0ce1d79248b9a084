"""The database as the event loop uses it: every call runs on another thread."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import anyio.to_thread

from starmuster_api.errors import StartupError
from starmuster_api.storage.errors import Unavailable
from starmuster_api.storage.location import Location
from starmuster_api.storage.migrations import LATEST, migrate

if TYPE_CHECKING:
    from starmuster_api.storage.engine import Engine
    from starmuster_api.storage.records import Records
    from starmuster_api.storage.writer import Writer

T = TypeVar("T")

# Threads of its own, so that a database that hangs takes none from the open routes.
_READERS = 4


class Store:
    def __init__(self, location: Location) -> None:
        self._location = location
        self._readers = anyio.CapacityLimiter(_READERS)
        self._opening = threading.Lock()
        self._migrated = False
        self._parts: tuple[Engine, Writer] | None = None

    def prepare(self) -> None:
        """Creates or migrates the database, once."""
        if not self._migrated:
            migrate(self._location)
            self._migrated = True

    def _opened(self) -> tuple["Engine", "Writer"]:
        with self._opening:
            if self._parts is None:
                from starmuster_api.storage.engine import Engine
                from starmuster_api.storage.writer import Writer

                try:
                    self.prepare()
                except StartupError as error:
                    raise Unavailable(str(error)) from None
                engine = Engine(self._location)
                self._parts = engine, Writer(engine)
            return self._parts

    @contextmanager
    def snapshot(self) -> Iterator["Records"]:
        """Blocks, so it is for code that is already on a thread."""
        engine, _ = self._parts or self._opened()
        from starmuster_api.storage.records import Records

        with engine.reading() as connection:
            yield Records(connection, self._location)

    async def on_thread(self, work: Callable[[], T]) -> T:
        return await anyio.to_thread.run_sync(work, limiter=self._readers)

    async def read(self, work: Callable[["Records"], T]) -> T:
        def in_snapshot() -> T:
            with self.snapshot() as records:
                return work(records)

        return await self.on_thread(in_snapshot)

    async def write(self, lock: str, work: Callable[["Records"], T]) -> T:
        """Returns once the work is on disk. No other work with this lock runs meanwhile."""
        _, writer = self._parts or await self.on_thread(self._opened)
        return await asyncio.wrap_future(writer.submit(lock, work))

    async def check(self) -> None:
        """Raises Unavailable unless the database answers, and is in this release's format."""
        if not self._migrated:
            await self.on_thread(self._opened)
        version = await self.on_thread(self._location.version)
        if version != LATEST:
            raise Unavailable(f"The format of {self._location} is {version}, not {LATEST}.")

    def close(self) -> None:
        if self._parts:
            (engine, writer), self._parts = self._parts, None
            writer.close()
            engine.close()
