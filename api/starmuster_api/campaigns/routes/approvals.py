"""The GM's sign-off: accepting a character, and approving or waiving its findings."""

from typing import Annotated, Any, NotRequired, cast

from starmuster.core.reading import read
from starmuster.core.shapes import Shape, Text, about
from starmuster_api.campaigns import review, revisions
from starmuster_api.campaigns.differences import differences
from starmuster_api.campaigns.revisions import Revision
from starmuster_api.campaigns.routes.characters import gives_character
from starmuster_api.campaigns.serving import CHARACTER, Gate, reading
from starmuster_api.campaigns.shapes import (
    Approval,
    Detail,
    Difference,
    Digest,
    Signature,
    StoredFinding,
)
from starmuster_api.campaigns.stamps import timestamp
from starmuster_api.campaigns.visit import Answer, Visit, conflict, etag
from starmuster_api.campaigns.writes import revising
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import not_found
from starmuster_api.web.responses import JSON

MAX_LAPSED_KEPT = 50

_Changes = Annotated[list[Difference], about("How the creation differs from what the GM saw.")]


class NewApproval(Shape):
    """Approves a finding that needs it, or waives an error."""

    finding: Annotated[Digest, about("The finding's `id`.")]
    reason: NotRequired[Text]


class GivenApproval(Approval):
    """An approval lapses when its entry's values change. Only GMs see one that has."""

    lapsed: bool
    changes: NotRequired[_Changes]


class Accepted(Signature):
    """When a GM accepted the character."""

    revision: int
    changes: _Changes


class SignOff(Shape):
    """What waits for a GM, and what they have settled."""

    revision: int
    pending: list[StoredFinding]
    items: list[GivenApproval]
    accepted: Accepted | None


def _changes_since(visit: Visit, current: Revision, revision: int) -> list[Difference]:
    seen = revisions.visible_revision(visit, revision) or current
    return list(differences(seen.creation, current.creation, "/build"))


def _get(visit: Visit) -> Answer:
    current = revisions.latest(visit)
    findings = review.standing_findings(current.detail)
    standing = {finding["id"] for finding in findings}
    items: list[GivenApproval] = []
    for approval in current.detail["approvals"]:
        if approval["id"] in standing:
            items.append(cast(GivenApproval, {**approval, "lapsed": False}))
        elif visit.caller.is_gm:
            changes = _changes_since(visit, current, approval["revision"])
            items.append({**approval, "lapsed": True, "changes": changes})
    accepted: Accepted | None = None
    if acceptance := current.detail["acceptance"]:
        revision = acceptance["revision"]
        changes = _changes_since(visit, current, revision)
        by, at = acceptance["by"], acceptance["at"]
        accepted = {"by": by, "at": at, "revision": revision, "changes": changes}
    sign_off: SignOff = {
        "revision": current.summary["revision"],
        "pending": [finding for finding in findings if finding["severity"] != "note"],
        "items": items,
        "accepted": accepted,
    }
    return Answer(sign_off, etag(sign_off["revision"]))


def _accepted(visit: Visit, current: Revision) -> Answer:
    detail = current.detail.copy()
    if detail["acceptance"] is None or review.has_changed(detail):
        detail["acceptance"] = {
            "by": visit.caller.id,
            "at": timestamp(),
            "revision": current.summary["revision"],
            "creation": detail["creation"],
        }
    detail["witnessed"] = detail["dice"]
    detail["marks"] = [mark | {"sealed": True} for mark in detail["marks"]]
    return revisions.revise(visit, current, "accept", detail).answer(visit.caller)


def _accept(visit: Visit) -> Answer:
    # So that a player cannot slip in a change between the GM's look and the GM's yes.
    visit.check_revision(visit.row.summary["revision"], required=True)
    return _accepted(visit, revisions.latest(visit))


def _reopen(visit: Visit) -> Answer:
    current = revisions.latest(visit)
    detail = current.detail | {"acceptance": None}
    return revisions.revise(visit, current, "reopen", detail).answer(visit.caller)


def _approve(visit: Visit) -> Answer:
    sent, current = read(NewApproval, visit.body), revisions.latest(visit)
    findings = {finding["id"]: finding for finding in review.standing_findings(current.detail)}
    finding = findings.get(sent["finding"])
    if finding is None:
        raise conflict("no-such-finding", "The character has no such finding; it may have changed.")
    if review.is_settled_by_accepting(finding):
        return _accepted(visit, current)
    if finding["severity"] == "note":
        return current.answer(visit.caller)
    approval: Approval = {
        "id": finding["id"],
        "rule": finding["rule"],
        "message": finding["message"],
        "reason": sent.get("reason", ""),
        "by": visit.caller.id,
        "at": timestamp(),
        "revision": current.summary["revision"],
    }
    given = current.detail["approvals"]
    lapsed = [each for each in given if each["id"] not in findings][-MAX_LAPSED_KEPT:]
    kept = [*lapsed, *(each for each in given if each["id"] in findings), approval]
    detail: Detail = current.detail | {"approvals": kept}
    return revisions.revise(visit, current, "approve", detail).answer(visit.caller)


def _withdraw(visit: Visit) -> Answer:
    current, named = revisions.latest(visit), visit.call.path_params["finding"]
    kept = [approval for approval in current.detail["approvals"] if approval["id"] != named]
    if kept == current.detail["approvals"]:
        raise not_found("There is no such approval.")
    detail = current.detail | {"approvals": kept}
    return revisions.revise(visit, current, "withdraw", detail).answer(visit.caller)


def operations() -> list[Operation]:
    approvals, acceptance = f"{CHARACTER}/approvals", f"{CHARACTER}/acceptance"
    character: dict[str, Any] = gives_character()
    return [
        reading(
            Gate(approvals, "reader"),
            _get,
            id="list_approvals",
            summary="Show what waits for a GM, what is settled, and what has changed since",
            gives={JSON: SignOff},
            response_headers={"ETag": "The revision."},
        ),
        revising(
            "POST",
            Gate(approvals, "gm"),
            _approve,
            id="approve_finding",
            summary="Approve a finding, or waive an error",
            description="It holds while the entry keeps its values. "
            "Approving `unwitnessed` or `creation_changed` accepts the character.",
            takes={JSON: NewApproval},
            examples={JSON: {"finding": "9c1185a5c5e9fc54612808977ee8f548", "reason": "Fits."}},
            status=201,
            **character,
        ),
        revising(
            "DELETE",
            Gate(f"{approvals}/{{finding}}", "gm"),
            _withdraw,
            id="withdraw_approval",
            summary="Withdraw an approval or a waiver",
            **character,
        ),
        revising(
            "PUT",
            Gate(acceptance, "gm"),
            _accept,
            id="accept_character",
            summary="Accept a character's creation and its dice",
            description="Needs If-Match. From now on a change to the creation needs approval.",
            other_statuses=(428,),
            **character,
        ),
        revising(
            "DELETE",
            Gate(acceptance, "gm"),
            _reopen,
            id="reopen_character",
            summary="Let a player change the creation freely again",
            **character,
        ),
    ]
