"""Column types that the features' models share. A change to a model needs a migration."""

from typing import Any, get_args

import orjson
from sqlalchemy import JSON, Dialect, Enum, Text, TypeDecorator
from sqlmodel import Field

from starmuster.core.shapes import TypeHint


class UserText(TypeDecorator[str]):
    """Text as a JSON string, since a user's may hold a NUL and PostgreSQL's cannot."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else orjson.dumps(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return None if value is None else str(orjson.loads(value))


def campaign_key() -> Any:
    return Field(primary_key=True, foreign_key="campaigns.id")


def user_text(*, primary_key: bool = False) -> Any:
    return Field(sa_type=UserText, primary_key=primary_key)


def json() -> Any:
    """On PostgreSQL `json` and not `jsonb`, which would lose the order of fields."""
    return Field(sa_type=JSON)


def one_of(words: TypeHint, *, primary_key: bool = False) -> Any:
    """An enum of a Literal's words."""
    kind: Any = Enum(*get_args(words), native_enum=False, validate_strings=True)
    return Field(sa_type=kind, primary_key=primary_key)
