"""Adds many rows at once."""

import functools
from collections.abc import Sequence

from sqlalchemy import Insert
from sqlmodel import Session, SQLModel, insert

from starmuster.core.shapes import JsonObject


def insert_rows(session: Session, model: type[SQLModel], rows: Sequence[JsonObject]) -> None:
    """As columns and not instances, which would hold the write lock several times as long."""
    if rows:
        session.connection().execute(_insert_into(model), rows)


@functools.cache
def _insert_into(model: type[SQLModel]) -> Insert:
    return insert(model)
