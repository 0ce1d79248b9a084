"""Adding members, and giving and revoking their keys."""

from sqlmodel import Session

from starmuster.core.reading import read
from starmuster_api.campaigns.access import CampaignAccess
from starmuster_api.campaigns.writes import Written, write_now
from starmuster_api.http.answers import Answer, json_answer
from starmuster_api.http.problems import conflict, not_found
from starmuster_api.ids import new_id, now, timestamp
from starmuster_api.members import repository
from starmuster_api.members.keys import hash_of, new_key
from starmuster_api.members.models import MemberRow
from starmuster_api.members.schemas import Member, NewMember

MAX_MEMBERS = 1000


async def add(access: CampaignAccess, body: bytes) -> Answer:
    sent, campaign = await access.run(read, NewMember, body), access.campaign.id

    def commit(session: Session) -> Written:
        if repository.count(session, campaign) >= MAX_MEMBERS:
            raise conflict("full", f"A campaign may have {MAX_MEMBERS:,} members.")
        name = sent.get("name", "")
        member = MemberRow(
            campaign_id=campaign, id=new_id(), role=sent["role"], name=name, created_at=now()
        )
        session.add(member)
        return _with_new_key(member)

    return await write_now(access, commit)


async def listed(access: CampaignAccess) -> Answer:
    members = await access.session.read(repository.members_of, access.campaign.id)
    return json_answer({"items": [_shown(member) for member in members], "next": None})


async def replace_key(access: CampaignAccess, member: str) -> Answer:
    return await write_now(access, lambda session: _with_new_key(_named(session, access, member)))


async def revoke_key(access: CampaignAccess, member: str) -> Answer:
    def commit(session: Session) -> Written:
        _named(session, access, member).sqlmodel_update({"key_hash": None, "revoked": True})
        return Written(Answer())

    return await write_now(access, commit)


def _named(session: Session, access: CampaignAccess, member: str) -> MemberRow:
    found = repository.find(session, access.campaign.id, member)
    if found is None:
        raise not_found("There is no such member.")
    return found


def _with_new_key(member: MemberRow) -> Written:
    key = new_key()
    member.sqlmodel_update({"key_hash": hash_of(key), "revoked": False, "stored_bytes": 0})
    shown = _shown(member)
    return Written(json_answer({**shown, "key": key}), replay={"value": shown})


def _shown(member: MemberRow) -> Member:
    return {
        "id": member.id,
        "role": member.role,
        "name": member.name,
        "revoked": member.revoked,
        "has_key": member.key_hash is not None,
        "created_at": timestamp(member.created_at),
    }
