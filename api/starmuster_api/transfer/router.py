"""Routes that export and import a whole campaign."""

from fastapi import Response

from starmuster_api.campaigns.editions import digest_of
from starmuster_api.campaigns.router import CAMPAIGN
from starmuster_api.dependencies import CampaignGm, Owner, stored_router
from starmuster_api.http.answers import JSON_LINES, json_line
from starmuster_api.http.documenting import (
    FILE_NAME,
    LOCATION,
    REPLAYED,
    REVISION_ETAG,
    gives,
    takes_any_of,
)
from starmuster_api.http.parameters import EXAMPLE_ID, IDEMPOTENT
from starmuster_api.ids import fingerprint
from starmuster_api.transfer import service
from starmuster_api.transfer.schemas import FORMAT, ArchiveLine

router = stored_router("/v1/campaigns", "Campaigns")


def _example() -> str:
    """An empty campaign. Content that lacks a kind takes this release's."""
    digest = digest_of({})
    content = {"version": "example", "digest": digest}
    terms = {"ruleset": "starfarer", "content": content, "packs": [], "options": {}, "fields": {}}
    campaign = {
        "kind": "campaign",
        "format": FORMAT,
        "id": EXAMPLE_ID,
        "ruleset": "starfarer",
        "edition": fingerprint(terms),
        "name": "Rim Runners",
        "description": "",
        "strict": False,
        "created_at": "2027-01-01T00:00:00.000Z",
    }
    lines = [
        campaign,
        {"kind": "content", "digest": digest, "data": {}},
        {"kind": "edition", "id": fingerprint(terms), "terms": terms},
        {"kind": "end", "lines": 3},
    ]
    return b"".join(map(json_line, lines)).decode()


@router.get(
    "/{id}/export",
    summary="Stream a whole campaign as one file, without keys",
    response_class=Response,
    responses=gives(headers=FILE_NAME, media_types={JSON_LINES: ArchiveLine}),
)
async def export_campaign(access: CampaignGm) -> Response:
    return await service.export(access)


@router.post(
    "/import",
    summary="Import an exported campaign of any size, all or nothing",
    status_code=201,
    dependencies=[IDEMPOTENT],
    openapi_extra=takes_any_of({JSON_LINES: ArchiveLine}, {JSON_LINES: _example()}),
    response_model=CAMPAIGN,
    responses=gives(201, headers=REVISION_ETAG | LOCATION | REPLAYED),
)
async def import_campaign(access: Owner) -> Response:
    """Members come without keys: replace each one's to let them in."""
    return access.respond(await service.import_(access))
