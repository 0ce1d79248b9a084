"""Reads members."""

from collections.abc import Sequence

from sqlmodel import Session, bindparam, func, select

from starmuster_api.http.problems import unauthorized
from starmuster_api.ids import is_id
from starmuster_api.members.models import MemberRow

# Built once, since every request runs it.
_BY_KEY = select(MemberRow).where(MemberRow.key_hash == bindparam("key_hash"))


def holder_of(session: Session, key_hash: str) -> MemberRow:
    """Looked up for every request, so that a revoked key stops at once on every worker."""
    member = session.exec(_BY_KEY, params={"key_hash": key_hash}).first()
    if member is None:
        raise unauthorized("This key is unknown, or was replaced or revoked.")
    return member


def find(session: Session, campaign: str, member: str) -> MemberRow | None:
    return session.get(MemberRow, (campaign, member)) if is_id(member) else None


def members_of(session: Session, campaign: str) -> Sequence[MemberRow]:
    query = select(MemberRow).where(MemberRow.campaign_id == campaign)
    return session.exec(query.order_by(MemberRow.id)).all()


def count(session: Session, campaign: str) -> int:
    return session.exec(select(func.count()).where(MemberRow.campaign_id == campaign)).one()
