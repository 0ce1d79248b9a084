"""Everything stored, as one transaction sees it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, cast

from sqlalchemy import Connection, Integer, Text, bindparam, func, select, tuple_, type_coerce
from sqlmodel import SQLModel

from starmuster_api.storage.labels import Labels
from starmuster_api.storage.location import Location
from starmuster_api.storage.rows import Rows, table_of
from starmuster_api.storage.tables import (
    CampaignRow,
    CharacterRow,
    ContentRow,
    EditionRow,
    MemberRow,
    PackRow,
    ReceiptRow,
    RevisionRow,
)

_CHARACTERS, _REVISIONS = table_of(CharacterRow), table_of(RevisionRow)
_REVISIONS_AT_ONCE = 32
_REMOVED_AT_ONCE = 2000

_LAST_NUMBER = select(func.max(_CHARACTERS.c.number)).where(
    _CHARACTERS.c.campaign_id == bindparam("campaign")
)
_NUMBERED = _CHARACTERS.select().where(
    _CHARACTERS.c.campaign_id == bindparam("campaign"),
    _CHARACTERS.c.number.in_(bindparam("numbers", expanding=True)),
)
_DETAIL_LENGTH = select(func.length(_REVISIONS.c.detail)).where(
    *(column == bindparam(column.name) for column in _REVISIONS.primary_key)
)
_NEXT_REVISIONS = (
    select(
        _REVISIONS.c.number,
        _REVISIONS.c.revision,
        type_coerce(_REVISIONS.c.summary, Text),
        type_coerce(_REVISIONS.c.detail, Text),
    )
    .where(
        _REVISIONS.c.campaign_id == bindparam("campaign"),
        tuple_(_REVISIONS.c.number, _REVISIONS.c.revision)
        > tuple_(bindparam("number", type_=Integer), bindparam("revision", type_=Integer)),
    )
    .order_by(_REVISIONS.c.number, _REVISIONS.c.revision)
    .limit(_REVISIONS_AT_ONCE)
)


class Records:
    def __init__(self, connection: Connection, location: Location) -> None:
        self._connection = connection
        self.campaigns = Rows(connection, CampaignRow)
        self.members = Rows(connection, MemberRow)
        self.contents = Rows(connection, ContentRow)
        self.editions = Rows(connection, EditionRow)
        self.packs = Rows(connection, PackRow)
        self.characters = Rows(connection, CharacterRow)
        self.revisions = Rows(connection, RevisionRow)
        self.receipts = Rows(connection, ReceiptRow)
        self.labels = Labels(connection, location)

    def campaigns_after(self, status: str, after: str, most: int) -> list[CampaignRow]:
        table = self.campaigns.table
        query = table.select().where(table.c.status == status, table.c.id > after)
        rows = self._connection.execute(query.order_by(table.c.id).limit(most))
        return cast(list[CampaignRow], rows.all())

    def content_digests(self, campaign: str) -> list[str]:
        table = self.contents.table
        query = select(table.c.digest).where(table.c.campaign_id == campaign)
        return list(self._connection.execute(query.order_by(table.c.digest)).scalars())

    def last_number(self, campaign: str) -> int:
        return self._connection.execute(_LAST_NUMBER, {"campaign": campaign}).scalar() or 0

    def numbered(self, campaign: str, numbers: Sequence[int]) -> list[CharacterRow]:
        rows = self._connection.execute(_NUMBERED, {"campaign": campaign, "numbers": numbers})
        return sorted(cast(list[CharacterRow], rows.all()), key=lambda row: row.number)

    def detail_length(self, row: CharacterRow) -> int:
        """Of the character's latest revision, without fetching it."""
        key = {"campaign_id": row.campaign_id, "number": row.number}
        found = self._connection.execute(
            _DETAIL_LENGTH, key | {"revision": row.summary["revision"]}
        )
        return int(found.scalar_one())

    def history(
        self, campaign: str, number: int, audiences: Collection[str] | None, before: int, most: int
    ) -> list[Any]:
        """The summaries of a character's revisions, the latest first."""
        columns = _REVISIONS.c
        query = select(columns.summary).where(
            columns.campaign_id == campaign, columns.number == number, columns.revision < before
        )
        if audiences is not None:
            query = query.where(columns.audience.in_(audiences))
        query = query.order_by(columns.revision.desc()).limit(most)
        return list(self._connection.execute(query).scalars())

    def every_revision(self, campaign: str) -> Iterator[tuple[str, str]]:
        """Each summary and detail as JSON text, character by character, in flat memory."""
        place = {"campaign": campaign, "number": 0, "revision": 0}
        while rows := self._connection.execute(_NEXT_REVISIONS, place).all():
            yield from ((summary, detail) for _, _, summary, detail in rows)
            place |= {"number": rows[-1].number, "revision": rows[-1].revision}

    def forget_receipts(self, scope: str, before: str) -> None:
        table = self.receipts.table
        old = table.delete().where(table.c.scope == scope, table.c.created_at < before)
        self._connection.execute(old)

    def erase_some(self, campaign: str) -> bool:
        """Erases part of a campaign, so as not to hold up other writes. False once it is gone."""
        for table in reversed(SQLModel.metadata.sorted_tables):
            if "campaign_id" in table.c:
                keys = select(*table.primary_key).where(table.c.campaign_id == campaign)
                some = tuple_(*table.primary_key).in_(keys.limit(_REMOVED_AT_ONCE))
                if self._connection.execute(table.delete().where(some)).rowcount:
                    return True
        self.campaigns.remove(id=campaign)
        return False
