"""The table of members."""

from datetime import datetime

from sqlmodel import BigInteger, Field, SQLModel

from starmuster_api.database import columns
from starmuster_api.members.schemas import Role


class MemberRow(SQLModel, table=True):
    __tablename__ = "members"

    campaign_id: str = columns.campaign_key()
    id: str = Field(primary_key=True)
    role: Role = columns.one_of(Role)
    name: str = columns.user_text()
    key_hash: str | None = Field(default=None, index=True, unique=True)
    revoked: bool = False
    # What a player has stored with their present key, which is limited.
    stored_bytes: int = Field(default=0, sa_type=BigInteger)
    created_at: datetime
