"""A campaign's homebrew packs."""

from typing import TYPE_CHECKING, Any

from starmuster import InvalidInput, Pack
from starmuster.core.packs import PackHeader
from starmuster.core.reading import decode
from starmuster.core.shapes import reshape
from starmuster.core.text import name_key
from starmuster_api.campaigns import contract
from starmuster_api.campaigns.editions import digest_of, keep_content, keep_edition
from starmuster_api.campaigns.routes.campaigns import change_campaign
from starmuster_api.campaigns.serving import CAMPAIGN, Gate, reading
from starmuster_api.campaigns.shapes import MAX_PACKS_IN_USE, PackContentRef, PackVersion, Terms
from starmuster_api.campaigns.stamps import is_id, new_id, timestamp
from starmuster_api.campaigns.visit import Answer, Visit, conflict
from starmuster_api.campaigns.writes import Work, planning
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import not_found
from starmuster_api.web.responses import JSON

if TYPE_CHECKING:
    from starmuster_api.storage.tables import PackRow

MAX_PACK_VERSIONS = 1000
TOML = "application/toml"

_EXAMPLE_TOML = """name = "Rim Gear"
ruleset = "starfarer"
version = "1"

[[gear]]
name = "Dust Mask"
category = "tool"
cost = 15
"""
_EXAMPLE = {
    "name": "Rim Gear",
    "ruleset": "starfarer",
    "version": "1",
    "gear": [{"name": "Dust Mask", "category": "tool", "cost": 15}],
}


def _uses(terms: Terms, digest: str) -> bool:
    return any(pack["digest"] == digest for pack in terms["packs"])


def _shown(row: "PackRow", terms: Terms) -> dict[str, Any]:
    return {
        "id": row.id,
        "name": row.name,
        "version": row.version,
        "description": row.description,
        "in_use": _uses(terms, row.digest),
        "created_at": row.created_at,
    }


def _plan_upload(early: Visit) -> Work:
    # No TOML document starts with a brace, so the Content-Type need not be right.
    is_json = decode(early.body).lstrip().startswith("{")
    pack = Pack.from_json(early.body) if is_json else Pack.from_toml(early.body)
    ref: PackContentRef = {**pack.ref, "digest": digest_of(pack.data)}
    terms = early.terms()
    by_name = {name_key(each["name"]): each for each in (*terms["packs"], ref)}
    if len(by_name) > MAX_PACKS_IN_USE:
        raise conflict("full", f"A campaign may use {MAX_PACKS_IN_USE} packs at once.")
    terms["packs"] = list(by_name.values())
    edition = early.library.compile(early.db, early.campaign.id, terms, pack.data)

    def upload(visit: Visit) -> Answer:
        row = _kept(visit, pack, ref)
        keep_edition(visit.db, visit.campaign.id, edition)
        change_campaign(visit, edition=edition.id)
        return Answer(_shown(row, terms))

    return upload


def _kept(visit: Visit, pack: Pack, ref: PackContentRef) -> "PackRow":
    db, campaign = visit.db, visit.campaign.id
    rows = db.packs.all(campaign_id=campaign)
    for row in rows:
        if (name_key(row.name), row.version) == (name_key(ref["name"]), ref["version"]):
            if row.digest != ref["digest"]:
                detail = f"Version {row.version} of {row.name} differs. Give this a new `version`."
                raise conflict("version-taken", detail)
            return row
    if len(rows) >= MAX_PACK_VERSIONS:
        raise conflict("full", f"A campaign may keep {MAX_PACK_VERSIONS:,} versions of packs.")
    keep_content(db, campaign, pack.data)
    which = {"campaign_id": campaign, "id": new_id()}
    description = pack.data.get("description", "")
    db.packs.add(**which, **ref, description=description, created_at=timestamp())
    return db.packs.get(**which)


def _list(visit: Visit) -> Answer:
    rows, terms = visit.db.packs.all(campaign_id=visit.campaign.id), visit.terms()
    return Answer({"items": [_shown(row, terms) for row in rows], "next": None})


def _named(visit: Visit) -> "PackRow":
    pack = visit.call.path_params["pack"]
    row = visit.db.packs.find(campaign_id=visit.campaign.id, id=pack) if is_id(pack) else None
    if row is None:
        raise not_found("There is no such pack.")
    return row


def _get(visit: Visit) -> Answer:
    row = _named(visit)
    content = visit.db.contents.get(campaign_id=visit.campaign.id, digest=row.digest)
    return Answer(_shown(row, visit.terms()) | {"pack": content.data})


def _plan_delete(early: Visit) -> Work:
    """The content itself stays, so that old revisions and deleted characters still open."""
    campaign, digest, terms = early.campaign.id, _named(early).digest, early.terms()
    without = None
    if _uses(terms, digest):
        terms["packs"] = [pack for pack in terms["packs"] if pack["digest"] != digest]
        try:
            without = early.library.compile(early.db, campaign, terms)
        except InvalidInput as error:
            raise conflict("pack-in-use", f"Another pack needs this one. {error.detail}") from None

    def delete(visit: Visit) -> Answer:
        row = _named(visit)
        _refuse_while_stood_on(visit, row)
        if without:
            keep_edition(visit.db, campaign, without)
            change_campaign(visit, edition=without.id)
        visit.db.packs.remove(campaign_id=campaign, id=row.id)
        return Answer()

    return delete


def _refuse_while_stood_on(visit: Visit, row: "PackRow") -> None:
    db, campaign = visit.db, visit.campaign.id
    for edition in db.editions.all(campaign_id=campaign):
        label = f"edition:{edition.id}"
        if _uses(edition.terms, row.digest) and db.labels.numbers(campaign, [label], 0, 1):
            detail = f"Characters stand on version {row.version} of {row.name}. Upgrade them first."
            raise conflict("pack-in-use", detail)


def operations() -> list[Operation]:
    packs = f"{CAMPAIGN}/packs"
    whole = {"pack", *PackVersion.__required_keys__}
    return [
        planning(
            "POST",
            Gate(packs, "gm"),
            _plan_upload,
            id="upload_pack",
            summary="Upload a version of a homebrew pack, in TOML or JSON",
            description="New characters get it at once; stored ones, when they are upgraded. "
            "Its kinds of content have the schema of `GET /v1/{ruleset}/content`.",
            takes={JSON: PackHeader, TOML: str},
            examples={JSON: _EXAMPLE, TOML: _EXAMPLE_TOML},
            status=201,
            gives={JSON: PackVersion},
        ),
        reading(
            Gate(packs, "reader"),
            _list,
            id="list_packs",
            summary="List every uploaded version of every pack",
            gives={JSON: contract.page_of(PackVersion, "PackPage")},
        ),
        reading(
            Gate(f"{packs}/{{pack}}", "gm"),
            _get,
            id="get_pack",
            summary="Get one version of a pack, with its content",
            gives={JSON: reshape(PackVersion, "WholePack", required=whole, pack=PackHeader)},
        ),
        planning(
            "DELETE",
            Gate(f"{packs}/{{pack}}", "gm"),
            _plan_delete,
            id="delete_pack",
            summary="Delete a version of a pack that no character stands on",
            status=204,
        ),
    ]
