"""One thread makes all of a worker's writes, and commits those that wait together as a group.

A commit waits for the disk, so sharing one is what makes durable writes quick.
"""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection

from starmuster_api.storage.engine import Engine
from starmuster_api.storage.errors import Overloaded, Unavailable
from starmuster_api.storage.records import Records

T = TypeVar("T")

MAX_WAITING = 1024
_MAX_GROUP = 64


@dataclass(slots=True)
class _Write:
    lock: str
    work: Callable[[Records], Any]
    future: Future[Any]
    result: Any = None
    error: Exception | None = None


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._waiting: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def submit(self, lock: str, work: Callable[[Records], T]) -> Future[T]:
        """The future is done only after the commit. Work that raises leaves nothing behind."""
        if self._waiting.qsize() >= MAX_WAITING:
            raise Overloaded
        write = _Write(lock, work, Future())
        self._waiting.put(write)
        return write.future

    def close(self) -> None:
        """Finishes the writes that wait."""
        self._waiting.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            taken = [self._waiting.get()]
            while len(taken) < _MAX_GROUP and not self._waiting.empty():
                taken.append(self._waiting.get())
            if group := [w for w in taken if w and w.future.set_running_or_notify_cancel()]:
                self._commit(group)
            if None in taken:
                return

    def _commit(self, group: list[_Write]) -> None:
        try:
            with self._engine.writing(write.lock for write in group) as connection:
                records = Records(connection, self._engine.location)
                for write in group:
                    self._attempt(write, connection, records)
        except Exception as error:
            # Even a refusal may rest on a write of this group, which is now undone.
            for write in group:
                write.error = error
        for write in group:
            if write.error is None:
                write.future.set_result(write.result)
            else:
                write.future.set_exception(write.error)

    def _attempt(self, write: _Write, connection: Connection, records: Records) -> None:
        connection.exec_driver_sql("SAVEPOINT attempt")
        try:
            with self._engine.reporting():
                write.result = write.work(records)
        except Unavailable:
            raise
        except Exception as error:
            write.error = error
            connection.exec_driver_sql("ROLLBACK TO SAVEPOINT attempt")
        connection.exec_driver_sql("RELEASE SAVEPOINT attempt")
