"""Moving characters to the campaign's present content, packs and house rules."""

from typing import Annotated, Any, NotRequired

from starmuster.core.findings import Verdict
from starmuster.core.shapes import Shape, about
from starmuster.core.whatif import Change, change_between
from starmuster_api.campaigns import contract, revisions, saving
from starmuster_api.campaigns.differences import differences
from starmuster_api.campaigns.revisions import Revision
from starmuster_api.campaigns.searching import find_page
from starmuster_api.campaigns.serving import CAMPAIGN, CHARACTER, Gate
from starmuster_api.campaigns.shapes import Difference, Id, PageQuery
from starmuster_api.campaigns.visit import Answer, Visit, etag
from starmuster_api.campaigns.writes import revising
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import HttpProblem
from starmuster_api.web.responses import JSON


class UpgradeQuery(Shape, total=False):
    dry_run: Annotated[bool, about("Show the difference, and change nothing.")]


class CampaignUpgradeQuery(PageQuery, UpgradeQuery):
    pass


class Upgrade(Shape):
    """What the campaign's present rules make of one character."""

    id: Id
    name: str
    revision: int
    upgraded: Annotated[bool, about("False in a dry run, or if a strict campaign refuses it.")]
    verdict_before: Verdict
    verdict: Verdict
    differences: Annotated[list[Difference], about("Pointers lead into the document.")]
    change: NotRequired[Annotated[Change, about("Prices and findings that differ.")]]


def _on_present_rules(visit: Visit, before: Revision) -> Revision:
    present = visit.edition()
    defaults = visit.ruleset.campaign_defaults(present.book.content)
    old, had = defaults | visit.terms(before.summary["edition"])["fields"], defaults | before.build
    # A figure that a GM gave this one character stays.
    own = {name: had[name] for name in defaults if had[name] != old[name]}
    build = saving.with_figures(present, before.build, present.terms["fields"] | own)
    detail = saving.evaluated(present, before.detail, build)
    return revisions.next_revision(visit, before, "upgrade", detail, edition=present.id)


def _price_change(visit: Visit, before: Revision, after: Revision) -> Change | None:
    try:
        old, new = (
            visit.edition(each.summary["edition"]).book.evaluate({"build": each.build})
            for each in (before, after)
        )
    except HttpProblem:
        return None  # Content too old to evaluate must still be able to leave.
    return change_between(old.breakdown, old.findings.items, new.breakdown, new.findings.items)


def _upgraded(visit: Visit, before: Revision) -> Upgrade:
    after = _on_present_rules(visit, before)
    refused = visit.campaign.strict and after.summary["verdict"] == "illegal"
    stored = not (after is before or refused or visit.query.get("dry_run"))
    if stored:
        visit.drafts.append((before, after))
    upgrade: Upgrade = {
        "id": before.summary["id"],
        "name": before.summary["name"],
        "revision": (after if stored else before).summary["revision"],
        "upgraded": stored,
        "verdict_before": before.summary["verdict"],
        "verdict": after.summary["verdict"],
        "differences": list(differences(before.detail["character"], after.detail["character"])),
    }
    if change := _price_change(visit, before, after):
        upgrade["change"] = change
    return upgrade


def _upgrade_one(visit: Visit) -> Answer:
    upgrade = _upgraded(visit, revisions.latest(visit))
    return Answer(upgrade, etag(upgrade["revision"]))


def _upgrade_page(visit: Visit) -> Answer:
    rows, following = find_page(visit, [], visit.query)
    due = [row for row in rows if row.summary["edition"] != visit.campaign.edition]
    items = [_upgraded(visit, revisions.latest(visit, row)) for row in due]
    return Answer({"items": items, "next": following})


def operations() -> list[Operation]:
    page: Any = contract.page_of(Upgrade, "UpgradePage")
    return [
        revising(
            "POST",
            Gate(f"{CHARACTER}/upgrade", "gm"),
            _upgrade_one,
            id="upgrade_character",
            summary="Move a character to the campaign's present content, packs and house rules",
            query=UpgradeQuery,
            gives={JSON: Upgrade},
            response_headers={"ETag": "The revision."},
        ),
        revising(
            "POST",
            Gate(f"{CAMPAIGN}/upgrade", "gm"),
            _upgrade_page,
            id="upgrade_characters",
            summary="Upgrade a campaign's characters, a page at a time",
            description="Lists those on the page that were due. Go on until `next` is null.",
            many=True,
            query=CampaignUpgradeQuery,
            gives={JSON: page},
        ),
    ]
