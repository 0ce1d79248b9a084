"""Reads uploaded packs."""

from collections.abc import Sequence

from sqlmodel import Session, select

from starmuster import InvalidInput
from starmuster.core.document import PackRef
from starmuster.core.text import name_key
from starmuster_api.campaigns.schemas import PackContentRef
from starmuster_api.http.problems import not_found
from starmuster_api.ids import is_id
from starmuster_api.packs.models import PackRow


def get(session: Session, campaign: str, pack: str) -> PackRow:
    row = session.get(PackRow, (campaign, pack)) if is_id(pack) else None
    if row is None:
        raise not_found("There is no such pack.")
    return row


def packs_of(session: Session, campaign: str) -> Sequence[PackRow]:
    query = select(PackRow).where(PackRow.campaign_id == campaign)
    return session.exec(query.order_by(PackRow.id)).all()


def by_name_and_version(session: Session, campaign: str) -> dict[tuple[str, str], PackRow]:
    return {(name_key(row.name), row.version): row for row in packs_of(session, campaign)}


def packs_named(session: Session, campaign: str, refs: list[PackRef]) -> list[PackContentRef]:
    uploaded = by_name_and_version(session, campaign)
    packs: dict[str, PackContentRef] = {}
    for index, ref in enumerate(refs):
        row = uploaded.get((name_key(ref["name"]), ref["version"]))
        if row is None:
            raise InvalidInput.at(f"/packs/{index}", "That version of that pack is not uploaded.")
        if name_key(row.name) in packs:
            raise InvalidInput.at(f"/packs/{index}", "Use one version of each pack.")
        packs[name_key(row.name)] = {"name": row.name, "version": row.version, "digest": row.digest}
    return list(packs.values())
