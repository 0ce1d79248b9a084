"""Pooled connections and their transactions."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self

from sqlalchemy import Connection, QueuePool, create_engine, event, exc, text

from starmuster_api.storage.errors import Duplicate, first_line
from starmuster_api.storage.location import Location

_KEPT_CONNECTIONS = 6


def number_for(name: str) -> int:
    """Any text as a 64-bit integer."""
    digest = hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


class Engine:
    def __init__(self, location: Location) -> None:
        self.location = location
        self._engine = create_engine(
            location.dialect,
            creator=location.connect,
            poolclass=QueuePool,
            pool_size=_KEPT_CONNECTIONS,
            max_overflow=-1,  # Threads and streams are already bounded.
            pool_use_lifo=True,
            pool_pre_ping=location.lock is not None,
            hide_parameters=True,
        )
        event.listen(self._engine, "checkout", self._refuse_stale)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._engine.dispose()

    def _refuse_stale(self, _connection: Any, record: Any, _proxy: Any) -> None:
        identity = self.location.identity()
        if record.info.setdefault("identity", identity) != identity:
            raise exc.DisconnectionError

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One snapshot, which holds up no writer."""
        with self.reporting(), self._engine.connect() as connection:
            connection.exec_driver_sql(self.location.begin_reading)
            yield connection
            connection.commit()  # A rollback would drop PostgreSQL's prepared statements.

    @contextmanager
    def writing(self, locks: Iterable[str]) -> Iterator[Connection]:
        """Writers that share a lock take turns, on any machine. Ends with a durable commit."""
        with self.reporting(), self._engine.connect() as connection:
            connection.exec_driver_sql(self.location.begin_writing)
            if self.location.lock:
                # All at the start and in one order, so that two writers cannot deadlock.
                for number in sorted({number_for(name) for name in locks}):
                    connection.execute(text(self.location.lock), {"number": number})
            yield connection
            connection.commit()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        with self.location.reporting():
            try:
                yield
            except exc.IntegrityError as error:
                raise Duplicate(first_line(error.orig or error)) from None
            except exc.DataError:
                raise  # The fault is ours, and waiting will not mend it.
            except exc.DBAPIError as error:
                raise error.orig or error from None
