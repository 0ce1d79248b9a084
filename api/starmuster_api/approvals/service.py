"""What waits for a GM, what is settled, and what has changed since."""

from typing import cast

from starmuster_api.approvals import jobs
from starmuster_api.approvals.schemas import Accepted, GivenApproval, SignOff
from starmuster_api.campaigns.access import CharacterAccess
from starmuster_api.characters import review
from starmuster_api.characters.revision import Revision
from starmuster_api.characters.schemas import Difference
from starmuster_api.http.answers import Answer, etag, json_answer
from starmuster_api.revisions import repository as revisions


async def sign_off(access: CharacterAccess) -> Answer:
    current = await access.latest()
    findings = review.standing_findings(current.detail)
    standing = {finding["id"] for finding in findings}
    items: list[GivenApproval] = []
    for approval in current.detail["approvals"]:
        if approval["id"] in standing:
            items.append(cast(GivenApproval, {**approval, "lapsed": False}))
        elif access.caller.is_gm:
            changes = await _changes_since(access, current, approval["revision"])
            items.append({**approval, "lapsed": True, "changes": changes})
    accepted: Accepted | None = None
    if acceptance := current.detail["acceptance"]:
        accepted = {
            "by": acceptance["by"],
            "at": acceptance["at"],
            "revision": acceptance["revision"],
            "changes": await _changes_since(access, current, acceptance["revision"]),
        }
    answer: SignOff = {
        "revision": current.summary["revision"],
        "pending": [finding for finding in findings if finding["severity"] != "note"],
        "items": items,
        "accepted": accepted,
    }
    return json_answer(answer, etag(answer["revision"]))


async def _changes_since(
    access: CharacterAccess, current: Revision, revision: int
) -> list[Difference]:
    seen = await access.session.read(revisions.find, access.caller, access.character, revision)
    return await access.run(jobs.creation_changes, seen, current) if seen else []
