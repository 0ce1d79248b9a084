"""Starting, reading, changing and deleting campaigns."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import ConfigDict, with_config

from starmuster import registry
from starmuster.core.reading import read
from starmuster.core.shapes import Name, Shape, about
from starmuster_api.campaigns import contract, house_rules
from starmuster_api.campaigns.editions import (
    pack_refs,
    terms_of,
)
from starmuster_api.campaigns.serving import CAMPAIGN, Gate, reading
from starmuster_api.campaigns.shapes import (
    USUAL_PAGE,
    PageQuery,
)
from starmuster_api.campaigns.stamps import new_id, timestamp
from starmuster_api.campaigns.visit import Answer, Visit, etag
from starmuster_api.campaigns.writes import Work, planning, writing
from starmuster_api.web.operation import Operation
from starmuster_api.web.responses import JSON

if TYPE_CHECKING:
    from starmuster_api.storage.tables import CampaignRow

_OWN_FIELDS = ("name", "description", "strict")


class CampaignsQuery(PageQuery, total=False):
    deleted: Annotated[bool, about("List deleted campaigns instead.")]


@with_config(ConfigDict(extra="ignore"))
class _WhichRuleset(Shape):
    ruleset: Name


def shown(visit: Visit, row: "CampaignRow") -> dict[str, Any]:
    terms = terms_of(visit.db, row.id, row.edition)
    built_in = registry.rulebook(row.ruleset)
    return {
        "id": row.id,
        "revision": row.revision,
        "name": row.name,
        "description": row.description,
        "ruleset": row.ruleset,
        "strict": row.strict,
        "options": terms["options"],
        **{name: terms["fields"].get(name) for name in built_in.ruleset.campaign_fields},
        "content": terms["content"]["version"],
        "latest_content": built_in.version,
        "packs": pack_refs(terms),
        "edition": row.edition,
        "deleted": row.status == "deleted",
        "you": {"role": visit.caller.role, "member": visit.caller.member},
        "created_at": row.created_at,
        "updated_at": row.updated_at,
    }


def answer_with(visit: Visit, campaign: str) -> Answer:
    row = visit.db.campaigns.get(id=campaign)
    return Answer(shown(visit, row), etag(row.revision) | {"Location": f"/v1/campaigns/{row.id}"})


def change_campaign(visit: Visit, **values: Any) -> None:
    row = visit.campaign
    if any(getattr(row, name) != value for name, value in values.items()):
        stamp = {"revision": row.revision + 1, "updated_at": timestamp()}
        visit.db.campaigns.change({"id": row.id}, **values, **stamp)
        visit.campaign = visit.db.campaigns.get(id=row.id)


def _create(visit: Visit) -> Answer:
    ruleset = registry.ruleset(read(_WhichRuleset, visit.body)["ruleset"])
    sent = house_rules.read_settings(contract.new_campaign(ruleset), ruleset, visit.body)
    campaign, now = new_id(), timestamp()
    edition = house_rules.edition_asked(visit, campaign, house_rules.first_terms(ruleset.id), sent)
    visit.db.campaigns.add(
        id=campaign,
        status="live",
        revision=1,
        ruleset=ruleset.id,
        edition=edition.id,
        name=sent["name"],
        description=sent.get("description", ""),
        strict=sent.get("strict", False),
        created_at=now,
        updated_at=now,
    )
    house_rules.keep(visit, campaign, edition)
    return answer_with(visit, campaign)


def _list(visit: Visit) -> Answer:
    caller, query = visit.caller, visit.query
    status, most = "deleted" if query.get("deleted") else "live", query.get("limit", USUAL_PAGE)
    if caller.campaign is None:
        rows = visit.db.campaigns_after(status, query.get("cursor", ""), most + 1)
    elif status == "live" or caller.is_gm:
        rows = visit.db.campaigns.all(id=caller.campaign, status=status)
    else:
        rows = []
    following = rows[most - 1].id if len(rows) > most else None
    return Answer({"items": [shown(visit, row) for row in rows[:most]], "next": following})


def _get(visit: Visit) -> Answer:
    return Answer(shown(visit, visit.campaign), etag(visit.campaign.revision))


def _plan_change(early: Visit) -> Work:
    row, ruleset = early.campaign, early.ruleset
    early.check_revision(row.revision)
    sent = house_rules.read_settings(contract.campaign_change(ruleset), ruleset, early.body)
    values = {name: sent[name] for name in _OWN_FIELDS if name in sent}
    edition = None
    if sent.keys() - _OWN_FIELDS:
        edition = house_rules.edition_asked(early, row.id, early.terms(), sent)
        values["edition"] = edition.id

    def change(visit: Visit) -> Answer:
        house_rules.packs_named(visit, sent.get("packs", []))  # One may have gone since the plan.
        if edition:
            house_rules.keep(visit, row.id, edition)
        change_campaign(visit, **values)
        return _get(visit)

    return change


def _delete(visit: Visit) -> Answer:
    visit.check_revision(visit.campaign.revision)
    change_campaign(visit, status="deleted")
    return Answer()


def _undelete(visit: Visit) -> Answer:
    change_campaign(visit, status="live")
    return _get(visit)


def operations() -> list[Operation]:
    campaign: dict[str, Any] = {
        "gives": {JSON: contract.any_campaign()},
        "response_headers": {"ETag": "The revision."},
    }
    return [
        writing(
            "POST",
            Gate("/v1/campaigns", "owner"),
            _create,
            id="create_campaign",
            summary="Start a campaign",
            takes={JSON: contract.any_ruleset(contract.new_campaign)},
            examples={JSON: {"name": "Rim Runners", "ruleset": "starfarer", "options": {}}},
            status=201,
            gives=campaign["gives"],
            response_headers={"ETag": "The revision.", "Location": "Where it now is."},
        ),
        reading(
            Gate("/v1/campaigns", "reader"),
            _list,
            id="list_campaigns",
            summary="List the campaigns that this key opens",
            query=CampaignsQuery,
            gives={JSON: contract.page_of(contract.any_campaign(), "CampaignPage")},
        ),
        reading(
            Gate(CAMPAIGN, "reader"), _get, id="get_campaign", summary="Get a campaign", **campaign
        ),
        planning(
            "PATCH",
            Gate(CAMPAIGN, "gm"),
            _plan_change,
            id="change_campaign",
            summary="Change a campaign's name, house rules, packs or content version",
            description="Stored characters keep the rules that they have until they are upgraded.",
            takes={JSON: contract.any_ruleset(contract.campaign_change)},
            examples={JSON: {"description": "Fridays, on the Rim."}},
            **campaign,
        ),
        writing(
            "DELETE",
            Gate(CAMPAIGN, "gm"),
            _delete,
            id="delete_campaign",
            summary="Delete a campaign; this can be undone",
            status=204,
        ),
        writing(
            "POST",
            Gate(f"{CAMPAIGN}/undelete", "gm", deleted_too=True),
            _undelete,
            id="undelete_campaign",
            summary="Bring back a deleted campaign, keys and all",
            **campaign,
        ),
    ]
