"""The first format."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str, kind: Any = sa.String) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _campaign() -> sa.Column[Any]:
    return sa.Column("campaign_id", sa.String, sa.ForeignKey("campaigns.id"), primary_key=True)


def _columns(**kinds: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in kinds.items()]


def upgrade() -> None:
    word, json = sa.String, sa.Text
    op.create_table(
        "campaigns",
        _key("id"),
        *_columns(status=word, revision=sa.Integer, ruleset=word, edition=word),
        *_columns(name=json, description=json, strict=sa.Boolean, created_at=word, updated_at=word),
    )
    op.create_table(
        "members",
        _campaign(),
        _key("id"),
        *_columns(role=word, name=json),
        sa.Column("key_hash", word, nullable=True),
        *_columns(revoked=sa.Boolean, created_at=word),
    )
    op.create_index("ix_members_key_hash", "members", ["key_hash"], unique=True)
    op.create_table("contents", _campaign(), _key("digest"), *_columns(data=json))
    op.create_table("editions", _campaign(), _key("id"), *_columns(terms=json))
    op.create_table(
        "packs",
        _campaign(),
        _key("id"),
        *_columns(digest=word, name=json, version=json, description=json, created_at=word),
    )
    op.create_table(
        "characters", _campaign(), _key("number", sa.Integer), *_columns(id=word, summary=json)
    )
    op.create_index("ix_characters_id", "characters", ["id"], unique=True)
    op.create_table(
        "revisions",
        _campaign(),
        _key("number", sa.Integer),
        _key("revision", sa.Integer),
        *_columns(audience=word, summary=json, detail=json),
    )
    op.create_table(
        "labels",
        _key("campaign_id"),
        _key("label", sa.BigInteger),
        _key("number", sa.Integer),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "receipts", _key("scope"), _key("id"), *_columns(request=word, created_at=word, answer=json)
    )
    op.create_index("ix_receipts_age", "receipts", ["scope", "created_at"])
