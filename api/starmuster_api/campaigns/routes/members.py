"""A campaign's members and their keys."""

from typing import TYPE_CHECKING

from starmuster.core.reading import read
from starmuster_api.campaigns import contract
from starmuster_api.campaigns.keys import hash_of, new_key
from starmuster_api.campaigns.serving import CAMPAIGN, Gate, reading
from starmuster_api.campaigns.shapes import Member, MemberWithKey, NewMember
from starmuster_api.campaigns.stamps import is_id, new_id, timestamp
from starmuster_api.campaigns.visit import Answer, Visit, conflict
from starmuster_api.campaigns.writes import writing
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import not_found
from starmuster_api.web.responses import JSON

if TYPE_CHECKING:
    from starmuster_api.storage.tables import MemberRow

MAX_MEMBERS = 1000


def _shown(row: "MemberRow") -> dict[str, object]:
    return {
        "id": row.id,
        "role": row.role,
        "name": row.name,
        "revoked": row.revoked,
        "has_key": row.key_hash is not None,
        "created_at": row.created_at,
    }


def _with_new_key(visit: Visit, member: str) -> Answer:
    key, which = new_key(), {"campaign_id": visit.campaign.id, "id": member}
    visit.db.members.change(which, key_hash=hash_of(key), revoked=False)
    return Answer(_shown(visit.db.members.get(**which)), secrets={"key": key})


def _create(visit: Visit) -> Answer:
    sent, member = read(NewMember, visit.body), new_id()
    if len(visit.db.members.all(campaign_id=visit.campaign.id)) >= MAX_MEMBERS:
        raise conflict("full", f"A campaign may have {MAX_MEMBERS:,} members.")
    visit.db.members.add(
        campaign_id=visit.campaign.id,
        id=member,
        role=sent["role"],
        name=sent.get("name", ""),
        key_hash=None,
        revoked=False,
        created_at=timestamp(),
    )
    return _with_new_key(visit, member)


def _list(visit: Visit) -> Answer:
    rows = visit.db.members.all(campaign_id=visit.campaign.id)
    return Answer({"items": [_shown(row) for row in rows], "next": None})


def _named(visit: Visit) -> str:
    member: str = visit.call.path_params["member"]
    if not (is_id(member) and visit.db.members.find(campaign_id=visit.campaign.id, id=member)):
        raise not_found("There is no such member.")
    return member


def _replace(visit: Visit) -> Answer:
    return _with_new_key(visit, _named(visit))


def _revoke(visit: Visit) -> Answer:
    which = {"campaign_id": visit.campaign.id, "id": _named(visit)}
    visit.db.members.change(which, key_hash=None, revoked=True)
    return Answer()


def operations() -> list[Operation]:
    keys = f"{CAMPAIGN}/keys"
    return [
        writing(
            "POST",
            Gate(keys, "gm"),
            _create,
            id="create_key",
            summary="Add a member, and get their key",
            description="The key is given once. If it is lost, replace it.",
            takes={JSON: NewMember},
            examples={JSON: {"role": "player", "name": "Seat 1"}},
            status=201,
            gives={JSON: MemberWithKey},
        ),
        reading(
            Gate(keys, "gm"),
            _list,
            id="list_keys",
            summary="List the members, without their keys",
            gives={JSON: contract.page_of(Member, "MemberPage")},
        ),
        writing(
            "POST",
            Gate(f"{keys}/{{member}}/replace", "gm"),
            _replace,
            id="replace_key",
            summary="Give a member a new key; the old one stops at once",
            description="This also lets in again a member who was revoked or imported.",
            gives={JSON: MemberWithKey},
        ),
        writing(
            "DELETE",
            Gate(f"{keys}/{{member}}", "gm"),
            _revoke,
            id="revoke_key",
            summary="Revoke a member's key; their characters stay",
            status=204,
        ),
    ]
