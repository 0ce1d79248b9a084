"""The table of answers kept for replay."""

from datetime import datetime

from sqlmodel import Field, Index, SQLModel

from starmuster.core.shapes import JsonObject
from starmuster_api.database import columns


class ReceiptRow(SQLModel, table=True):
    """The answer to a call with an Idempotency-Key. `scope` is the write lock that guards it."""

    __tablename__ = "receipts"
    __table_args__ = (Index("ix_receipts_age", "scope", "created_at"),)

    scope: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    request: str
    created_at: datetime
    # `headers`, and either the JSON `value` or the `revision` of a character to show again.
    answer: JsonObject = columns.json()
