"""Routes for campaigns."""

from typing import Annotated

from fastapi import Query, Response

from starmuster_api.campaigns import service
from starmuster_api.campaigns.schemas import Campaign, CampaignChange, NewCampaign, for_any_ruleset
from starmuster_api.dependencies import (
    AnyKey,
    CampaignGm,
    CampaignReader,
    DeletedCampaignGm,
    Owner,
    stored_router,
)
from starmuster_api.http.bodies import BodyDep
from starmuster_api.http.documenting import (
    LOCATION,
    REPLAYED,
    REVISION_ETAG,
    documented,
    gives,
    problems,
    revalidates,
    takes,
)
from starmuster_api.http.parameters import IDEMPOTENT, IF_MATCH, PagingDep
from starmuster_api.schemas import page_of

router = stored_router("/v1/campaigns", "Campaigns")

CAMPAIGN = documented(for_any_ruleset(Campaign))


@router.post(
    "",
    summary="Start a campaign",
    status_code=201,
    dependencies=[IDEMPOTENT],
    openapi_extra=takes(
        for_any_ruleset(NewCampaign), {"name": "Rim Runners", "ruleset": "starfarer", "options": {}}
    ),
    response_model=CAMPAIGN,
    responses=gives(201, headers=REVISION_ETAG | LOCATION | REPLAYED),
)
async def create_campaign(access: Owner, body: BodyDep) -> Response:
    return access.respond(await service.create(access, body))


@router.get(
    "",
    summary="List the campaigns that this key opens",
    response_model=documented(page_of(for_any_ruleset(Campaign), "CampaignPage")),
)
async def list_campaigns(
    access: AnyKey,
    paging: PagingDep,
    deleted: Annotated[bool, Query(description="List deleted campaigns instead.")] = False,
) -> Response:
    return access.respond(await service.listed(access, paging, deleted=deleted))


@router.get("/{id}", summary="Get a campaign", response_model=CAMPAIGN, responses=revalidates())
async def get_campaign(access: CampaignReader) -> Response:
    return access.respond(await service.get(access))


@router.patch(
    "/{id}",
    summary="Change a campaign's name, house rules, packs or content version",
    dependencies=[IF_MATCH],
    openapi_extra=takes(for_any_ruleset(CampaignChange), {"description": "Fridays, on the Rim."}),
    response_model=CAMPAIGN,
    responses=gives(headers=REVISION_ETAG) | problems(412),
)
async def change_campaign(access: CampaignGm, body: BodyDep) -> Response:
    """Stored characters keep the rules that they have until they are upgraded."""
    return access.respond(await service.change(access, body))


@router.delete(
    "/{id}",
    summary="Delete a campaign; this can be undone",
    status_code=204,
    dependencies=[IF_MATCH],
    responses=problems(412),
)
async def delete_campaign(access: CampaignGm) -> Response:
    return access.respond(await service.delete(access))


@router.post(
    "/{id}/undelete",
    summary="Bring back a deleted campaign, keys and all",
    dependencies=[IDEMPOTENT],
    response_model=CAMPAIGN,
    responses=gives(headers=REVISION_ETAG | REPLAYED),
)
async def undelete_campaign(access: DeletedCampaignGm) -> Response:
    return access.respond(await service.undelete(access))
