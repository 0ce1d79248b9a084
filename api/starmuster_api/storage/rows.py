"""Reads and writes one table by its keys. Each statement is built once."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar, cast

from sqlalchemy import Connection, Executable, Table, bindparam
from sqlmodel import SQLModel

M = TypeVar("M", bound=SQLModel)


def table_of(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]


@functools.cache
def _statement(table: Table, verb: str, key: tuple[str, ...]) -> Executable:
    if verb == "insert":
        return table.insert()
    matching = [table.c[name] == bindparam(f"key_{name}") for name in key]
    if verb == "select":
        return table.select().where(*matching).order_by(*table.primary_key)
    return (table.update() if verb == "update" else table.delete()).where(*matching)


class Rows(Generic[M]):
    """What is read has the model's fields, without the cost of a model's instance."""

    def __init__(self, connection: Connection, model: type[M]) -> None:
        self._connection = connection
        self.table = table_of(model)

    def _run(self, verb: str, key: Mapping[str, Any], values: Mapping[str, Any]) -> Any:
        parameters = {f"key_{name}": value for name, value in key.items()} | dict(values)
        return self._connection.execute(_statement(self.table, verb, tuple(key)), parameters)

    def find(self, **key: Any) -> M | None:
        return cast(M | None, self._run("select", key, {}).first())

    def get(self, **key: Any) -> M:
        """For a row that another refers to."""
        return cast(M, self._run("select", key, {}).one())

    def all(self, **key: Any) -> list[M]:
        return cast(list[M], self._run("select", key, {}).all())

    def add(self, **values: Any) -> None:
        self.add_all([values])

    def add_all(self, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            self._connection.execute(_statement(self.table, "insert", ()), rows)

    def change(self, key: Mapping[str, Any], **values: Any) -> None:
        self._run("update", key, values)

    def remove(self, **key: Any) -> None:
        self._run("delete", key, {})
