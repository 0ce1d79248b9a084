"""Stores an import part by part, and erases one that did not finish."""

from datetime import datetime, timedelta

from sqlmodel import Session, SQLModel, col, delete, select, tuple_

from starmuster_api.campaigns.models import CampaignRow
from starmuster_api.characters import repository as characters
from starmuster_api.database.bulk import insert_rows
from starmuster_api.http.problems import conflict
from starmuster_api.ids import new_id, now
from starmuster_api.ledger.models import LedgerRow
from starmuster_api.transfer.reading import ArchiveReader, Part

# An import that has written nothing for this long died with its process.
_ABANDONED_AFTER = timedelta(hours=1)
_ERASED_AT_ONCE = 2000
_UNFINISHED = ("importing", "erasing")


def reserve(session: Session, reader: ArchiveReader) -> None:
    """Ids are kept, so that links go on working, unless the campaign is here already."""
    if session.get(CampaignRow, reader.campaign):
        reader.campaign = new_id()
    header = reader.header
    row = CampaignRow(
        id=reader.campaign,
        status="importing",
        ruleset=reader.ruleset.id,
        created_at=datetime.fromisoformat(header["created_at"]),
        updated_at=now(),
        **{name: header[name] for name in ("edition", "name", "description", "strict")},
    )
    session.add(row)


def being_imported(session: Session, campaign: str) -> CampaignRow:
    row = session.get(CampaignRow, campaign)
    if row is None or row.status != "importing":
        raise conflict("abandoned", "The import stalled for too long. Send the file again.")
    return row


def store_part(session: Session, campaign: str, part: Part) -> None:
    being_imported(session, campaign).updated_at = now()
    session.add_all(part.rows)
    characters.store(session, campaign, part.drafts)
    insert_rows(session, LedgerRow, part.events)


def abandoned_imports(session: Session) -> list[str]:
    query = select(CampaignRow.id).where(
        col(CampaignRow.status).in_(_UNFINISHED), CampaignRow.updated_at < now() - _ABANDONED_AFTER
    )
    return list(session.exec(query))


def erase_some(session: Session, campaign: str) -> bool:
    """Erases part of an unfinished import, so as not to hold up other writes. False at the end."""
    row = session.get(CampaignRow, campaign)
    if row is None or row.status not in _UNFINISHED:
        return False
    row.status = "erasing"
    for table in reversed(SQLModel.metadata.sorted_tables):
        if "campaign_id" in table.c:
            keys = table.select().with_only_columns(*table.primary_key)
            some = keys.where(table.c.campaign_id == campaign).limit(_ERASED_AT_ONCE)
            if session.exec(delete(table).where(tuple_(*table.primary_key).in_(some))).rowcount:
                return True
    session.delete(row)
    return False
