"""A stored character is a row of revisions. This reads them and adds to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import orjson

from starmuster import InvalidInput
from starmuster.core.findings import Finding, verdict_of
from starmuster_api.campaigns.access import Caller, audience_of
from starmuster_api.campaigns.review import is_unwitnessed, standing_findings
from starmuster_api.campaigns.searching import labels_of
from starmuster_api.campaigns.shapes import (
    MAX_REVISION,
    Action,
    Detail,
    StoredCharacter,
    StoredFinding,
    Summary,
)
from starmuster_api.campaigns.stamps import new_id, timestamp
from starmuster_api.campaigns.visit import Answer, Visit, etag
from starmuster_api.web.problems import not_found

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records
    from starmuster_api.storage.tables import CharacterRow

# Under the limit on a body, so that what is read can always be sent back.
MAX_DOCUMENT_BYTES = 1_000_000
MAX_DETAIL_BYTES = 4_000_000

_OF_THE_REVISION = ("revision", "action", "by", "updated_at")


@dataclass(frozen=True)
class Revision:
    """`number` is the character's place in its campaign, or 0 until it is stored."""

    number: int
    summary: Summary
    detail: Detail

    @property
    def build(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.detail["character"]["build"])

    @property
    def creation(self) -> dict[str, Any]:
        return {name: value for name, value in self.build.items() if name != "play"}

    @property
    def play(self) -> list[Any]:
        return cast(list[Any], self.build.get("play", []))

    @cached_property
    def detail_json(self) -> bytes:
        return orjson.dumps(self.detail)

    @cached_property
    def labels(self) -> set[str]:
        return labels_of(self.summary)

    def document_for(self, caller: Caller) -> Any:
        document = self.detail["character"]
        if caller.is_gm or not self.detail["secret_seed"]:
            return document
        return {name: value for name, value in document.items() if name != "seed"}

    def shown_to(self, caller: Caller) -> StoredCharacter:
        findings = standing_findings(self.detail)
        return {**self.summary, "findings": findings, "character": self.document_for(caller)}

    def state_for(self, caller: Caller) -> dict[str, Any]:
        """What a diff compares."""
        state = {k: value for k, value in self.summary.items() if k not in _OF_THE_REVISION}
        return state | {"character": self.document_for(caller)}

    def answer(self, caller: Caller, notes: Sequence[StoredFinding] = ()) -> Answer:
        shown = self.shown_to(caller)
        shown["findings"] += notes
        return Answer(shown, etag(self.summary["revision"]))


# A revision, after the one that it follows, if any.
Draft = tuple[Revision | None, Revision]


def latest(visit: Visit, row: "CharacterRow | None" = None) -> Revision:
    """Of the character that the path names, unless another is given."""
    row = row or visit.row
    key = {"campaign_id": row.campaign_id, "number": row.number}
    found = visit.db.revisions.get(**key, revision=row.summary["revision"])
    return Revision(row.number, row.summary, found.detail)


def visible_revision(visit: Visit, revision: int) -> Revision | None:
    """What a character was while hidden stays hidden after it is shown."""
    key = {"campaign_id": visit.campaign.id, "number": visit.row.number}
    found = visit.db.revisions.find(**key, revision=revision)
    if found is None or not visit.caller.sees(found.summary):
        return None
    return Revision(found.number, found.summary, found.detail)


def named_revision(visit: Visit, name: str | int) -> Revision:
    text = str(name)
    number = int(text) if text.isascii() and text.isdecimal() and len(text) <= 10 else 0
    found = visible_revision(visit, min(number, MAX_REVISION))
    if found is None:
        raise not_found("There is no such revision.")
    return found


def _summarized(fields: dict[str, Any], detail: Detail) -> Summary:
    sheet = detail["character"]["sheet"]
    derived = {
        "verdict": verdict_of(cast(list[Finding], standing_findings(detail))),
        "name": sheet["name"],
        "race": sheet["race"],
        "role": sheet.get("role"),
        "alive": sheet["alive"],
        "accepted": detail["acceptance"] is not None,
        "unwitnessed": is_unwitnessed(detail),
    }
    every = fields | derived
    return cast(Summary, {name: every[name] for name in Summary.__annotations__})


def _within_limits(revision: Revision) -> Revision:
    size = len(revision.detail_json)
    if size > MAX_DOCUMENT_BYTES:
        if len(orjson.dumps(revision.detail["character"])) > MAX_DOCUMENT_BYTES:
            raise InvalidInput(f"A stored document may hold {MAX_DOCUMENT_BYTES:,} bytes.")
        if size > MAX_DETAIL_BYTES:
            raise InvalidInput(f"A character and its findings may hold {MAX_DETAIL_BYTES:,} bytes.")
    return revision


def first_revision(visit: Visit, detail: Detail, **fields: Any) -> Revision:
    now = timestamp()
    fields |= {"id": new_id(), "campaign": visit.campaign.id, "edition": visit.campaign.edition}
    fields |= {"revision": 1, "action": "create", "by": visit.caller.id, "deleted": False}
    summary = _summarized(fields | {"created_at": now, "updated_at": now}, detail)
    return _within_limits(Revision(0, summary, detail))


def next_revision(
    visit: Visit, before: Revision, action: Action, detail: Detail | None = None, **fields: Any
) -> Revision:
    """Not yet stored. If nothing would change, it is `before` itself."""
    detail = detail or before.detail
    summary = _summarized({**before.summary, **fields}, detail)
    # As JSON, where 1, 1.0 and true differ.
    if summary == before.summary and _sorted_json(detail) == _sorted_json(before.detail):
        return before
    summary["revision"] += 1
    summary["action"], summary["by"], summary["updated_at"] = action, visit.caller.id, timestamp()
    return _within_limits(Revision(before.number, summary, detail))


def _sorted_json(detail: Detail) -> bytes:
    return orjson.dumps(detail, option=orjson.OPT_SORT_KEYS)


def revise(
    visit: Visit, before: Revision, action: Action, detail: Detail | None = None, **fields: Any
) -> Revision:
    after = next_revision(visit, before, action, detail, **fields)
    if after is not before:
        visit.drafts.append((before, after))
    return after


def still_follow(db: "Records", drafts: Sequence[Draft]) -> bool:
    """Whether no other revision has been stored since these were drafted."""
    earlier = (before.summary for before, _ in drafts if before)
    return all(db.characters.get(id=each["id"]).summary == each for each in earlier)


def store(db: "Records", campaign: str, drafts: Sequence[Draft]) -> None:
    if firsts := [after for before, after in drafts if before is None]:
        _store_first(db, campaign, firsts)
    for before, after in drafts:
        if before is not None:
            _store_next(db, before, after)


def _store_first(db: "Records", campaign: str, firsts: Sequence[Revision]) -> None:
    numbered = list(enumerate(firsts, db.last_number(campaign) + 1))
    db.characters.add_all(
        [
            {"campaign_id": campaign, "number": n, "id": r.summary["id"], "summary": r.summary}
            for n, r in numbered
        ]
    )
    db.revisions.add_all([_revision_row(number, first) for number, first in numbered])
    db.labels.add(campaign, [(number, first.labels) for number, first in numbered])


def _store_next(db: "Records", before: Revision, after: Revision) -> None:
    campaign, number = after.summary["campaign"], after.number
    db.characters.change({"campaign_id": campaign, "number": number}, summary=after.summary)
    db.revisions.add(**_revision_row(number, after))
    db.labels.remove(campaign, [(number, before.labels - after.labels)])
    db.labels.add(campaign, [(number, after.labels - before.labels)])


def _revision_row(number: int, revision: Revision) -> dict[str, Any]:
    summary = revision.summary
    return {
        "campaign_id": summary["campaign"],
        "number": number,
        "revision": summary["revision"],
        "audience": audience_of(summary),
        "summary": summary,
        "detail": revision.detail_json,
    }
