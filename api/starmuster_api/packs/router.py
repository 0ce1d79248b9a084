"""Routes for a campaign's homebrew packs."""

import tomllib
from typing import Annotated

from fastapi import Response

from starmuster.core.packs import PackHeader
from starmuster_api.dependencies import CampaignGm, CampaignReader, stored_router
from starmuster_api.http.answers import JSON
from starmuster_api.http.bodies import BodyDep
from starmuster_api.http.documenting import REPLAYED, documented, gives, takes_any_of
from starmuster_api.http.parameters import IDEMPOTENT, id_in_path
from starmuster_api.packs import service
from starmuster_api.packs.schemas import PackVersion, WholePack
from starmuster_api.schemas import page_of

router = stored_router("/v1/campaigns/{id}/packs", "Campaigns")

PackId = Annotated[str, id_in_path("The id of one version of a pack.")]

_TOML = "application/toml"
_EXAMPLE = """name = "Rim Gear"
ruleset = "starfarer"
version = "1"

[[gear]]
name = "Dust Mask"
category = "tool"
cost = 15
"""


@router.post(
    "",
    summary="Upload a version of a homebrew pack, in TOML or JSON",
    status_code=201,
    dependencies=[IDEMPOTENT],
    openapi_extra=takes_any_of(
        {JSON: PackHeader, _TOML: str}, {JSON: tomllib.loads(_EXAMPLE), _TOML: _EXAMPLE}
    ),
    response_model=documented(PackVersion),
    responses=gives(201, headers=REPLAYED),
)
async def upload_pack(access: CampaignGm, body: BodyDep) -> Response:
    """New characters get it at once; stored ones, when they are upgraded.

    Its kinds of content have the schema of `GET /v1/{ruleset}/content`.
    """
    return access.respond(await service.upload(access, body))


@router.get(
    "",
    summary="List every uploaded version of every pack",
    response_model=documented(page_of(PackVersion, "PackPage")),
)
async def list_packs(access: CampaignReader) -> Response:
    return access.respond(await service.listed(access))


@router.get(
    "/{pack}",
    summary="Get one version of a pack, with its content",
    response_model=documented(WholePack),
)
async def get_pack(access: CampaignGm, pack: PackId) -> Response:
    return access.respond(await service.get(access, pack))


@router.delete(
    "/{pack}", summary="Delete a version of a pack that no character uses", status_code=204
)
async def delete_pack(access: CampaignGm, pack: PackId) -> Response:
    return access.respond(await service.delete(access, pack))
