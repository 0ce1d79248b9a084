"""SQLModel sessions as async routes use them."""

import threading
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import anyio.to_thread
from sqlmodel import Session

from starmuster_api.database.engine import Engine
from starmuster_api.database.errors import Unavailable
from starmuster_api.database.location import locate
from starmuster_api.database.migrations import migrate
from starmuster_api.errors import StartupError
from starmuster_api.http.problems import too_many
from starmuster_api.settings import Settings
from starmuster_api.work.queues import Queues

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MAX_WAITING_WRITES = 1024


class Database:
    """One app's engine, and the threads that use it."""

    def __init__(self, settings: Settings) -> None:
        self.engine = Engine(locate(settings), settings.database_pool_size)
        self.writers = Queues()
        # One for each connection, and not FastAPI's own: a database that hangs then takes none
        # from the open routes.
        self._threads = anyio.CapacityLimiter(settings.database_pool_size)
        self._migrating = threading.Lock()
        self._migrated = False

    def prepare(self) -> None:
        """Creates or migrates the database, once."""
        with self._migrating:
            if not self._migrated:
                migrate(self.engine.location)
                self._migrated = True

    async def on_thread(self, work: Callable[[], T]) -> T:
        if not self._migrated:
            try:
                await anyio.to_thread.run_sync(self.prepare, limiter=self._threads)
            except StartupError as error:
                raise Unavailable(str(error)) from None
        return await anyio.to_thread.run_sync(work, limiter=self._threads)

    def close(self) -> None:
        self.engine.bind.dispose()


class RequestSession(Session):
    """A request's session. Each transaction is one function, run on a thread.

    So it holds a connection only while it talks to the database, never while the request
    waits for its client or for the rules.
    """

    def __init__(self, database: Database) -> None:
        super().__init__(database.engine.bind, expire_on_commit=False)
        self._database = database

    async def read(self, work: Callable[[Session, *Arguments], T], *arguments: *Arguments) -> T:
        def transaction() -> T:
            with self._database.engine.reading(self):
                return work(self, *arguments)

        return await self._database.on_thread(transaction)

    async def write(self, lock: str, work: Callable[[Session], T], *, queue: str = "") -> T:
        """Returns once the work is on disk. No other work with this lock runs meanwhile.

        Writes that share a `queue` line up behind each other first, so that a crowd in one queue
        costs another queue only one turn.
        """
        engine, writers = self._database.engine, self._database.writers

        def transaction() -> T:
            with engine.writing(lock, self):
                return work(self)

        if writers.length((lock, queue)) >= MAX_WAITING_WRITES:
            raise too_many("busy", "Too many writes are waiting. Try again soon.", 1)
        # Waiting here takes no thread. SQLite has one lock for everything.
        shared = lock if engine.location.lock else ""
        async with writers.turn((lock, queue)), writers.turn(shared):
            return await self._database.on_thread(transaction)
