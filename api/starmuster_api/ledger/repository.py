"""Reads and writes the rows of a character's ledger."""

from datetime import datetime

from sqlalchemy import select
from sqlmodel import Session, col, or_, update

from starmuster_api.characters.storing import Entry, EntryKey, LedgerChange
from starmuster_api.database.bulk import insert_rows
from starmuster_api.ids import timestamp
from starmuster_api.ledger.models import LedgerRow


def entries_at(session: Session, campaign: str, number: int, revision: int) -> list[Entry]:
    """As columns and not instances, since there may be thousands."""
    query = select(
        col(LedgerRow.added_in),
        col(LedgerRow.position),
        col(LedgerRow.event),
        col(LedgerRow.author),
        col(LedgerRow.recorded_at),
        col(LedgerRow.sealed_in),
    ).where(
        col(LedgerRow.campaign_id) == campaign,
        col(LedgerRow.number) == number,
        col(LedgerRow.added_in) <= revision,
        or_(col(LedgerRow.removed_in).is_(None), col(LedgerRow.removed_in) > revision),
    )
    rows = session.connection().execute(
        query.order_by(col(LedgerRow.added_in), col(LedgerRow.position))
    )
    return [
        Entry(
            EntryKey(added_in, position),
            event,
            {"by": by, "at": timestamp(at), "sealed": sealed is not None and sealed <= revision},
        )
        for added_in, position, event, by, at, sealed in rows
    ]


def apply(
    session: Session, campaign: str, number: int, revision: int, change: LedgerChange
) -> None:
    character = {"campaign_id": campaign, "number": number}
    for column, keys in (("removed_in", change.removed), ("sealed_in", change.sealed)):
        if keys:
            rows = [character | key._asdict() | {column: revision} for key in keys]
            session.exec(update(LedgerRow), params=rows)
    added = [
        {
            **character,
            **key._asdict(),
            "event": event,
            "author": mark["by"],
            "recorded_at": datetime.fromisoformat(mark["at"]),
            "sealed_in": revision if mark["sealed"] else None,
        }
        for key, event, mark in change.added
    ]
    insert_rows(session, LedgerRow, added)
