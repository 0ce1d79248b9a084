"""Routes for play: the build's `play` list, with who made each entry."""

from typing import Annotated

from fastapi import Query, Response

from starmuster_api.characters.changing import revise_by_rules
from starmuster_api.characters.dependencies import CHARACTER, revised
from starmuster_api.characters.schemas import CHARACTER_PAGE
from starmuster_api.dependencies import CampaignGm, CharacterPlayer, CharacterReader, stored_router
from starmuster_api.http.bodies import BodyDep
from starmuster_api.http.documenting import REPLAYED, documented, gives, revalidates, takes
from starmuster_api.http.parameters import IDEMPOTENT, IF_MATCH
from starmuster_api.ledger import jobs, service
from starmuster_api.ledger.schemas import ANY_EVENT, PLAY_LEDGER, StoredQuote, Undo
from starmuster_api.schemas import Id

in_campaign = stored_router("/v1/campaigns/{id}/ledger", "Campaigns")
router = stored_router("/v1/characters/{id}", "Stored characters")

MAX_NAMED = 200

_TAKES_AN_EVENT = takes(ANY_EVENT, {"event": "credits", "amount": 500, "reason": "Salvage"})
_Party = Annotated[
    list[Id],
    Query(
        description="May repeat. By default, every player's living characters.",
        max_length=MAX_NAMED,
        default_factory=list,
    ),
]


@router.get(
    "/ledger",
    summary="List what has happened to a character in play, and what each entry cost",
    response_model=documented(PLAY_LEDGER),
    responses=revalidates(),
)
async def get_ledger(access: CharacterReader) -> Response:
    edition, current = await access.load(access.character)
    return access.respond(await access.run(jobs.listing, edition, current))


@router.post(
    "/ledger",
    summary="Record an event in play",
    status_code=201,
    dependencies=[IDEMPOTENT, IF_MATCH],
    openapi_extra=_TAKES_AN_EVENT,
    response_model=CHARACTER,
    responses=revised(201, replayable=True),
)
async def record_event(access: CharacterPlayer, body: BodyDep) -> Response:
    """A player records only what costs their character something.

    An event that breaks a rule is refused. The server rolls any dice that are left out.
    """
    return access.respond(await revise_by_rules(access, jobs.record, body))


@router.post(
    "/ledger/undo",
    summary="Take back an entry of the ledger",
    dependencies=[IDEMPOTENT, IF_MATCH],
    openapi_extra=takes(Undo, {}, required=False),
    response_model=CHARACTER,
    responses=revised(replayable=True),
)
async def undo_event(access: CharacterPlayer, body: BodyDep) -> Response:
    """A player can take back only their own purchase, while it is the last."""
    return access.respond(await revise_by_rules(access, jobs.undo, body))


@router.get(
    "/quote",
    summary="Price a stored character, at the prices of its own content",
    response_model=documented(StoredQuote),
    responses=revalidates(),
)
async def quote_character(access: CharacterReader) -> Response:
    edition, current = await access.load(access.character)
    return access.respond(await access.run(jobs.quote, edition, current))


@in_campaign.post(
    "",
    summary="Record one event, such as an award, for the whole party: all or nothing",
    status_code=201,
    dependencies=[IDEMPOTENT],
    openapi_extra=_TAKES_AN_EVENT,
    response_model=documented(CHARACTER_PAGE),
    responses=gives(201, headers=REPLAYED),
)
async def record_party_event(access: CampaignGm, character: _Party, body: BodyDep) -> Response:
    return access.respond(await service.record_for_party(access, character, body))
