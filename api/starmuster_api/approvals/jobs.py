"""Jobs that accept a character, and approve or waive its findings."""

from starmuster.core.reading import read
from starmuster_api.approvals.schemas import NewApproval
from starmuster_api.characters import review
from starmuster_api.characters.differences import differences
from starmuster_api.characters.revision import Change, Editor, Revision, next_revision
from starmuster_api.characters.schemas import Approval, Difference
from starmuster_api.http.problems import conflict, not_found
from starmuster_api.ids import timestamp

MAX_LAPSED_KEPT = 50


def accept(editor: Editor, current: Revision) -> Change:
    detail = current.detail.copy()
    if detail["acceptance"] is None or review.has_changed(detail):
        detail["acceptance"] = {
            "by": editor.caller.id,
            "at": timestamp(),
            "revision": current.summary["revision"],
            "creation": detail["creation"],
        }
    detail["witnessed"] = detail["dice"]
    detail["marks"] = [mark | {"sealed": True} for mark in detail["marks"]]
    return Change.showing(editor, next_revision(editor, current, "accept", detail))


def reopen(editor: Editor, current: Revision) -> Change:
    detail = current.detail | {"acceptance": None}
    return Change.showing(editor, next_revision(editor, current, "reopen", detail))


def approve(editor: Editor, current: Revision, body: bytes) -> Change:
    sent = read(NewApproval, body)
    findings = {finding["id"]: finding for finding in review.standing_findings(current.detail)}
    finding = findings.get(sent["finding"])
    if finding is None:
        raise conflict("no-such-finding", "The character has no such finding; it may have changed.")
    if review.is_settled_by_accepting(finding):
        return accept(editor, current)
    if finding["severity"] == "note":
        return Change.showing(editor, current)
    approval: Approval = {
        "id": finding["id"],
        "rule": finding["rule"],
        "message": finding["message"],
        "reason": sent.get("reason", ""),
        "by": editor.caller.id,
        "at": timestamp(),
        "revision": current.summary["revision"],
    }
    given = current.detail["approvals"]
    lapsed = [each for each in given if each["id"] not in findings][-MAX_LAPSED_KEPT:]
    kept = [*lapsed, *(each for each in given if each["id"] in findings), approval]
    detail = current.detail | {"approvals": kept}
    return Change.showing(editor, next_revision(editor, current, "approve", detail))


def withdraw(editor: Editor, current: Revision, finding: str) -> Change:
    kept = [approval for approval in current.detail["approvals"] if approval["id"] != finding]
    if kept == current.detail["approvals"]:
        raise not_found("There is no such approval.")
    detail = current.detail | {"approvals": kept}
    return Change.showing(editor, next_revision(editor, current, "withdraw", detail))


def creation_changes(seen: Revision, current: Revision) -> list[Difference]:
    return list(differences(seen.creation, current.creation, "/build"))
