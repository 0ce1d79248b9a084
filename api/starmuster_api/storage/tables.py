"""The tables. A change here needs a migration in `starmuster_migrations/versions`.

What users write is kept only in JSON columns, where NUL and every other character is the same on
both databases. Nothing is searched there: lists are filtered through `labels`.
"""

from typing import Any

import orjson
from sqlalchemy import BigInteger, Index, Text, TypeDecorator
from sqlmodel import Field, SQLModel


class Json(TypeDecorator[Any]):
    """JSON as text, which keeps the order of fields. Bytes are taken as JSON already."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Any) -> str:
        return (value if isinstance(value, bytes) else orjson.dumps(value)).decode()

    def process_result_value(self, value: Any, dialect: Any) -> Any:
        return orjson.loads(value)


def _json() -> Any:
    return Field(sa_type=Json)


def _campaign_key() -> Any:
    return Field(primary_key=True, foreign_key="campaigns.id")


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaigns"

    id: str = Field(primary_key=True)
    status: str  # live, deleted, importing or erasing
    revision: int
    ruleset: str
    edition: str
    name: str = _json()
    description: str = _json()
    strict: bool
    created_at: str
    updated_at: str


class MemberRow(SQLModel, table=True):
    __tablename__ = "members"

    campaign_id: str = _campaign_key()
    id: str = Field(primary_key=True)
    role: str
    name: str = _json()
    key_hash: str | None = Field(index=True, unique=True)
    revoked: bool
    created_at: str


class ContentRow(SQLModel, table=True):
    """A version of the built-in content or of a pack, under the SHA-256 of its JSON."""

    __tablename__ = "contents"

    campaign_id: str = _campaign_key()
    digest: str = Field(primary_key=True)
    data: Any = _json()


class EditionRow(SQLModel, table=True):
    """Content, packs and house rules that a campaign has had together. Never changed."""

    __tablename__ = "editions"

    campaign_id: str = _campaign_key()
    id: str = Field(primary_key=True)
    terms: Any = _json()


class PackRow(SQLModel, table=True):
    __tablename__ = "packs"

    campaign_id: str = _campaign_key()
    id: str = Field(primary_key=True)
    digest: str
    name: str = _json()
    version: str = _json()
    description: str = _json()
    created_at: str


class CharacterRow(SQLModel, table=True):
    """`number` orders a campaign's characters; `summary` is the latest revision's."""

    __tablename__ = "characters"

    campaign_id: str = _campaign_key()
    number: int = Field(primary_key=True)
    id: str = Field(index=True, unique=True)
    summary: Any = _json()


class RevisionRow(SQLModel, table=True):
    """Never changed. `audience` is who, beside the GMs, may see it."""

    __tablename__ = "revisions"

    campaign_id: str = _campaign_key()
    number: int = Field(primary_key=True)
    revision: int = Field(primary_key=True)
    audience: str
    summary: Any = _json()
    detail: Any = _json()


class LabelRow(SQLModel, table=True):
    """A character is found by each of its labels, which are hashed."""

    __tablename__ = "labels"
    __table_args__ = ({"sqlite_with_rowid": False},)

    campaign_id: str = Field(primary_key=True)
    label: int = Field(primary_key=True, sa_type=BigInteger)
    number: int = Field(primary_key=True)


class ReceiptRow(SQLModel, table=True):
    """The answer to a call with an Idempotency-Key. `scope` is the lock that guards it."""

    __tablename__ = "receipts"
    __table_args__ = (Index("ix_receipts_age", "scope", "created_at"),)

    scope: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    request: str
    created_at: str
    answer: Any = _json()
