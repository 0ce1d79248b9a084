"""Writes a campaign as JSON Lines, in flat memory."""

from collections.abc import Iterator
from datetime import datetime
from heapq import merge

import orjson
from sqlmodel import Session, SQLModel, col, select

from starmuster.core.shapes import TypeHint
from starmuster_api.campaigns import repository as campaigns
from starmuster_api.campaigns.models import CampaignRow, ContentRow
from starmuster_api.characters.models import CharacterRow, RevisionRow
from starmuster_api.characters.repository import summary_of
from starmuster_api.http.answers import json_line
from starmuster_api.ids import timestamp
from starmuster_api.ledger.models import LedgerRow
from starmuster_api.members import repository as members
from starmuster_api.packs import repository as packs
from starmuster_api.transfer import schemas

# Few, since a row may hold a megabyte.
_ROWS_AT_ONCE = 50


def archive_of(session: Session, campaign: CampaignRow) -> Iterator[bytes]:
    count = 0
    for line in _lines(session, campaign):
        count += 1
        yield line
    yield json_line({"kind": "end", "lines": count})


def _lines(session: Session, campaign: CampaignRow) -> Iterator[bytes]:
    yield _line("campaign", schemas.CampaignLine, campaign, format=schemas.FORMAT)
    contents = select(ContentRow).where(ContentRow.campaign_id == campaign.id)
    for content in session.exec(
        contents.order_by(ContentRow.digest).execution_options(yield_per=1)
    ):
        yield _line("content", schemas.ContentLine, content, data=orjson.Fragment(content.data))
    for edition in campaigns.editions_of(session, campaign.id):
        yield _line("edition", schemas.EditionLine, edition)
    for pack in packs.packs_of(session, campaign.id):
        yield _line("pack", schemas.PackLine, pack)
    for member in members.members_of(session, campaign.id):
        yield _line("member", schemas.MemberLine, member)
    # Merging is stable, so each character's revisions come before its events.
    by_character = _revisions(session, campaign.id), _events(session, campaign.id)
    yield from (line for _, line in merge(*by_character, key=lambda numbered: numbered[0]))


def _revisions(session: Session, campaign: str) -> Iterator[tuple[int, bytes]]:
    query = (
        select(CharacterRow, RevisionRow)
        .join(RevisionRow)
        .where(RevisionRow.campaign_id == campaign)
        .order_by(col(RevisionRow.number), col(RevisionRow.revision))
    )
    for character, row in session.exec(query.execution_options(yield_per=_ROWS_AT_ONCE)):
        held_as = "detail" if row.base_revision == row.revision else "patch"
        line = {"kind": "revision", "summary": summary_of(character, row)}
        yield row.number, json_line(line | {held_as: orjson.Fragment(row.data)})


def _events(session: Session, campaign: str) -> Iterator[tuple[int, bytes]]:
    query = (
        select(LedgerRow)
        .where(LedgerRow.campaign_id == campaign)
        .order_by(col(LedgerRow.number), col(LedgerRow.added_in), col(LedgerRow.position))
    )
    for row in session.exec(query.execution_options(yield_per=_ROWS_AT_ONCE)):
        yield row.number, _line("event", schemas.EventLine, row, by=row.author, at=row.recorded_at)


def _line(kind: str, shape: TypeHint, row: SQLModel, **given: object) -> bytes:
    """Only the shape's fields leave the database."""
    line: dict[str, object] = {"kind": kind}
    for name in shape.__annotations__:
        if name != "kind":
            value = given[name] if name in given else getattr(row, name)
            line[name] = timestamp(value) if isinstance(value, datetime) else value
    return json_line(line)
