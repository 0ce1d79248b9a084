"""Routes for a character's history."""

from typing import Annotated

from fastapi import Path, Query, Response
from pydantic import BeforeValidator

from starmuster_api.characters.dependencies import CHARACTER, revised
from starmuster_api.characters.schemas import MAX_REVISION, RevisionNumber, Summary
from starmuster_api.dependencies import CharacterPlayer, CharacterReader, stored_router
from starmuster_api.http.documenting import documented, revalidates
from starmuster_api.http.parameters import CURSOR, IDEMPOTENT, IF_MATCH, Limit
from starmuster_api.revisions import service
from starmuster_api.revisions.schemas import RevisionDiff
from starmuster_api.schemas import USUAL_PAGE, page_of

router = stored_router("/v1/characters/{id}/revisions", "Stored characters")


def _number_or_zero(text: str) -> int:
    """Any other text names no revision, which is a 404."""
    is_number = text.isascii() and text.isdecimal() and len(text) <= len(str(MAX_REVISION))
    return min(int(text), MAX_REVISION) if is_number else 0


InPath = Annotated[
    int, BeforeValidator(_number_or_zero), Path(description="The revision's number.", examples=[1])
]


@router.get(
    "",
    summary="List a character's revisions, the latest first",
    response_model=documented(page_of(Summary, "RevisionPage")),
)
async def list_revisions(
    access: CharacterReader,
    cursor: Annotated[RevisionNumber | None, Query(description=CURSOR)] = None,
    limit: Limit = USUAL_PAGE,
) -> Response:
    return access.respond(await service.listed(access, cursor, limit))


@router.get(
    "/{revision}",
    summary="Get a character as it was",
    response_model=CHARACTER,
    responses=revalidates(),
)
async def get_revision(access: CharacterReader, revision: InPath) -> Response:
    return access.respond(await service.get(access, revision))


@router.get(
    "/{revision}/diff",
    summary="Show what a revision changed",
    response_model=documented(RevisionDiff),
)
async def diff_revision(
    access: CharacterReader,
    revision: InPath,
    earlier: Annotated[
        RevisionNumber | None,
        Query(alias="from", description="The revision to compare with; by default the last."),
    ] = None,
) -> Response:
    return access.respond(await service.diff(access, revision, earlier))


@router.post(
    "/{revision}/restore",
    summary="Make an old revision the latest, as a new one",
    dependencies=[IDEMPOTENT, IF_MATCH],
    response_model=CHARACTER,
    responses=revised(replayable=True),
)
async def restore_revision(access: CharacterPlayer, revision: InPath) -> Response:
    """A GM's restore brings back the ledger and content versions too.

    A player's brings back only the creation.
    """
    return access.respond(await service.restore(access, revision))
