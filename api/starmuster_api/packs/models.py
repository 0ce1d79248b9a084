"""The table of uploaded packs."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from starmuster_api.database import columns


class PackRow(SQLModel, table=True):
    """One version of a pack. Its content is in `contents`, under `digest`."""

    __tablename__ = "packs"

    campaign_id: str = columns.campaign_key()
    id: str = Field(primary_key=True)
    digest: str
    name: str = columns.user_text()
    version: str = columns.user_text()
    description: str = columns.user_text()
    created_at: datetime
