"""Campaigns themselves: their settings and house rules."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import ConfigDict, with_config

from starmuster import InvalidInput, StarmusterError, registry
from starmuster.core.reading import read
from starmuster.core.shapes import Name, Shape, about
from starmuster.core.text import name_key
from starmuster_api.campaigns import contract
from starmuster_api.campaigns.access import campaign_for
from starmuster_api.campaigns.editions import (
    Edition,
    keep_built_in,
    keep_edition,
    pack_refs,
    terms_of,
)
from starmuster_api.campaigns.serving import CAMPAIGN, Gate, reading, writing
from starmuster_api.campaigns.shapes import (
    USUAL_PAGE,
    ContentRef,
    PackContentRef,
    PageQuery,
    Terms,
)
from starmuster_api.campaigns.stamps import new_id, timestamp
from starmuster_api.campaigns.visit import Answer, Visit, etag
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


@with_config(ConfigDict(extra="ignore"))
class _OptionsAsSent(Shape, total=False):
    options: dict[str, Any]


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


def _with_house_rules(visit: Visit, campaign: str, terms: Terms, sent: dict[str, Any]) -> Edition:
    ruleset = registry.ruleset(terms["ruleset"])
    # Checking fills in every default, so the body as sent says which options were meant.
    named = read(_OptionsAsSent, visit.body).get("options", {})
    options = terms["options"] | {name: sent["options"][name] for name in named}
    given = {name: sent[name] for name in ruleset.campaign_fields if name in sent}
    fields = {name: v for name, v in (terms["fields"] | given).items() if v is not None}
    edition = visit.library.compile(
        visit.db, campaign, {**terms, "options": options, "fields": fields}
    )
    if named or given:
        _refuse_unplayable(edition)
    keep_edition(visit.db, campaign, edition)
    return edition


def _refuse_unplayable(edition: Edition) -> None:
    try:
        edition.book.generator(edition.terms["fields"])
    except StarmusterError as error:
        detail = f"No legal character could be made under these rules. {error.detail}"
        raise InvalidInput(detail, error.errors) from None


def _create(visit: Visit) -> Answer:
    built_in = registry.rulebook(read(_WhichRuleset, visit.body)["ruleset"])
    ruleset, campaign, now = built_in.ruleset, new_id(), timestamp()
    sent: dict[str, Any] = read(contract.new_campaign(ruleset), visit.body)
    visit.db.campaigns.add(
        id=campaign,
        status="live",
        revision=1,
        ruleset=ruleset.id,
        edition="",
        name=sent["name"],
        description=sent.get("description", ""),
        strict=sent.get("strict", False),
        created_at=now,
        updated_at=now,
    )
    terms: Terms = {
        "ruleset": ruleset.id,
        "content": keep_built_in(visit.db, campaign, ruleset.id),
        "packs": [],
        "options": built_in.default_options,
        "fields": {},
    }
    edition = _with_house_rules(visit, campaign, terms, sent)
    visit.db.campaigns.change({"id": campaign}, edition=edition.id)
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


def _content_named(visit: Visit, version: str) -> ContentRef:
    row = visit.campaign
    latest = registry.rulebook(row.ruleset).version
    if version == latest:
        return keep_built_in(visit.db, row.id, row.ruleset)
    for edition in visit.db.editions.all(campaign_id=row.id):
        content: ContentRef = edition.terms["content"]
        if content["version"] == version:
            return content
    raise InvalidInput.at("/content", f"Use {latest}, or a version that this campaign has had.")


def _packs_named(visit: Visit, refs: list[dict[str, str]]) -> list[PackContentRef]:
    rows = visit.db.packs.all(campaign_id=visit.campaign.id)
    uploaded = {(name_key(row.name), row.version): row for row in rows}
    packs: dict[str, PackContentRef] = {}
    for index, ref in enumerate(refs):
        row = uploaded.get((name_key(ref["name"]), ref["version"]))
        if row is None:
            raise InvalidInput.at(f"/packs/{index}", "That version of that pack is not uploaded.")
        if name_key(row.name) in packs:
            raise InvalidInput.at(f"/packs/{index}", "Use one version of each pack.")
        packs[name_key(row.name)] = {"name": row.name, "version": row.version, "digest": row.digest}
    return list(packs.values())


def _change(visit: Visit) -> Answer:
    row = visit.campaign
    visit.check_revision(row.revision)
    sent: dict[str, Any] = read(contract.campaign_change(visit.ruleset), visit.body)
    values = {name: sent[name] for name in _OWN_FIELDS if name in sent}
    if sent.keys() - _OWN_FIELDS:
        terms = terms_of(visit.db, row.id, row.edition)
        if "content" in sent:
            terms["content"] = _content_named(visit, sent["content"])
        if "packs" in sent:
            terms["packs"] = _packs_named(visit, sent["packs"])
        values["edition"] = _with_house_rules(visit, row.id, terms, sent).id
    change_campaign(visit, **values)
    visit.campaign = campaign_for(visit.db, visit.caller, row.id)
    return _get(visit)


def _delete(visit: Visit) -> Answer:
    visit.check_revision(visit.campaign.revision)
    change_campaign(visit, status="deleted")
    return Answer()


def _undelete(visit: Visit) -> Answer:
    change_campaign(visit, status="live")
    visit.campaign = campaign_for(visit.db, visit.caller, visit.campaign.id)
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
        writing(
            "PATCH",
            Gate(CAMPAIGN, "gm"),
            _change,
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
