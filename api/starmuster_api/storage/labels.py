"""Finds characters by their labels, in a time that does not grow with the campaign."""

import functools
from collections.abc import Collection, Iterable, Sequence

import orjson
from sqlalchemy import Connection, Executable, Integer, bindparam, literal_column, select, text

from starmuster_api.storage.engine import number_for
from starmuster_api.storage.location import Location
from starmuster_api.storage.rows import table_of
from starmuster_api.storage.tables import LabelRow

_LABELS = table_of(LabelRow)
# The sparsest label is the one whose next this many characters reach furthest.
_SAMPLE = 64

_Labelled = Iterable[tuple[int, Collection[str]]]


@functools.cache
def _reach(count: int) -> Executable:
    return select(
        *(
            select(_LABELS.c.number)
            .where(
                _LABELS.c.campaign_id == bindparam("campaign"),
                _LABELS.c.label == bindparam(f"label{index}"),
                _LABELS.c.number > bindparam("after"),
            )
            .order_by(_LABELS.c.number)
            .limit(literal_column("1"))
            .offset(literal_column(str(_SAMPLE)))
            .scalar_subquery()
            for index in range(count)
        )
    )


@functools.cache
def _walk(count: int) -> Executable:
    """Walks the first label in order, and looks up the others for each character on the way."""
    other = _LABELS.alias()
    lookups = (
        select(other.c.number)
        .where(
            other.c.campaign_id == _LABELS.c.campaign_id,
            other.c.label == bindparam(f"label{index}"),
            other.c.number == _LABELS.c.number,
        )
        .scalar_subquery()
        .is_not(None)
        for index in range(1, count)
    )
    return (
        select(_LABELS.c.number)
        .where(
            _LABELS.c.campaign_id == bindparam("campaign"),
            _LABELS.c.label == bindparam("label0"),
            _LABELS.c.number > bindparam("after"),
            *lookups,
        )
        .order_by(_LABELS.c.number)
        .limit(bindparam("most", type_=Integer))
    )


@functools.cache
def _adding(json_items: str) -> Executable:
    return text(
        "INSERT INTO labels (campaign_id, number, label) "
        f"SELECT :campaign, :number, CAST(value AS BIGINT) FROM {json_items}"
    )


class Labels:
    def __init__(self, connection: Connection, location: Location) -> None:
        self._connection = connection
        self._json_items = location.json_items

    def add(self, campaign: str, labelled: _Labelled) -> None:
        """One statement a character, not one a label."""
        rows = [
            {
                "campaign": campaign,
                "number": number,
                "items": orjson.dumps([number_for(label) for label in labels]).decode(),
            }
            for number, labels in labelled
            if labels
        ]
        if rows:
            self._connection.execute(_adding(self._json_items), rows)

    def remove(self, campaign: str, labelled: _Labelled) -> None:
        rows = [
            {"campaign": campaign, "number": number, "label": number_for(label)}
            for number, labels in labelled
            for label in labels
        ]
        if rows:
            match = "campaign_id = :campaign AND label = :label AND number = :number"
            self._connection.execute(text(f"DELETE FROM labels WHERE {match}"), rows)

    def numbers(self, campaign: str, labels: Sequence[str], after: int, most: int) -> list[int]:
        """The next characters that have every one of the labels."""
        hashes = [number_for(label) for label in labels]
        place = {"campaign": campaign, "after": after}
        if len(hashes) > 1:
            reach = self._connection.execute(_reach(len(hashes)), place | _named(hashes)).one()
            ranked = sorted(zip(reach, hashes, strict=True), key=lambda r: -(r[0] or 2**63))
            hashes = [label for _, label in ranked]
        parameters = place | _named(hashes) | {"most": most}
        return list(self._connection.execute(_walk(len(hashes)), parameters).scalars())


def _named(hashes: list[int]) -> dict[str, int]:
    return {f"label{index}": label for index, label in enumerate(hashes)}
