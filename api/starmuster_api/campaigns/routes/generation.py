"""Generating characters straight into a campaign, all or nothing."""

import functools
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from starmuster import InvalidInput
from starmuster.core.contract import contract_of
from starmuster.core.reading import read
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import about
from starmuster.core.stream import fresh_seed
from starmuster_api.campaigns import contract, review, revisions, saving
from starmuster_api.campaigns.access import forbidden
from starmuster_api.campaigns.routes.characters import PlacingQuery, character_page, placing
from starmuster_api.campaigns.serving import CAMPAIGN, Gate
from starmuster_api.campaigns.visit import Answer, Visit
from starmuster_api.campaigns.writes import Work, planning
from starmuster_api.web.operation import Operation
from starmuster_api.web.responses import JSON

MAX_GENERATED = 1000
# Any other field could choose the dice, or draw them from the outcomes that fit.
_LEAVES_THE_DICE_ALONE = frozenset({"name", "race", "gender", "options", "count"})

Request = Mapping[str, Any]


@functools.cache
def _request_shape(ruleset: AnyRuleset) -> Any:
    count = about("How many; one, from `seed` itself, if left out.", ge=1, le=MAX_GENERATED)
    shapes = contract_of(ruleset)
    return shapes.shape(
        shapes.batch_request, "StoredBatchRequest", required=set(), count=Annotated[int, count]
    )


def _without_figures(request: Request, ruleset: AnyRuleset) -> Request:
    kept = {name: value for name, value in request.items() if name not in ruleset.campaign_fields}
    return kept | {"base": _without_figures(kept["base"], ruleset)} if "base" in kept else kept


def _plan_batch(early: Visit) -> Work:
    book, ruleset = early.edition().book, early.ruleset
    request: Request = read(_request_shape(ruleset), early.body or b"{}")
    if not early.caller.is_gm:
        request = _without_figures(request, ruleset)
        if request.get("count", 1) > 1:
            raise forbidden("A player generates one character at a time.", "/count")
    if "count" in request:
        documents = book.batch_of(request)
    elif "start" in request:
        raise InvalidInput.at("/start", "`start` needs a `count`.")
    else:
        documents = iter([book.generator(request)(request.get("seed") or fresh_seed())])
    early.call.services.rate_limit.charge_characters(early.call.scope, request.get("count", 1))
    return _storing(early, documents, fair=request.keys() <= _LEAVES_THE_DICE_ALONE)


def _plan_crew(early: Visit) -> Work:
    crew = early.edition().book.crew(early.body or b"{}")
    return _storing(early, crew["characters"], fair=False)


def _storing(early: Visit, documents: Iterable[Request], *, fair: bool) -> Work:
    edition, place = early.edition(), placing(early)
    firsts = []
    for document in documents:
        detail = saving.saved(early, edition, document)
        saving.refuse_if_strict(early, review.errors_in(detail))
        firsts.append(revisions.first_revision(early, detail, **place))

    def store(visit: Visit) -> Answer:
        made = firsts
        if fair and not visit.caller.is_gm and not _has_had_a_character(visit):
            seen = firsts[0].detail | {"witnessed": firsts[0].detail["dice"]}
            made = [revisions.first_revision(visit, seen, **place)]
        visit.drafts = [(None, first) for first in made]
        return Answer({"items": [first.summary for first in made], "next": None})

    return store


def _has_had_a_character(visit: Visit) -> bool:
    """The server witnesses a player's first roll only, or they could roll until they liked it."""
    label = f"member:{visit.caller.member}"
    return any(
        visit.db.labels.numbers(visit.campaign.id, [each], 0, 1)
        for each in (label, f"deleted {label}")
    )


def operations() -> list[Operation]:
    shared: dict[str, Any] = {
        "query": PlacingQuery,
        "status": 201,
        "gives": {JSON: character_page()},
    }
    return [
        planning(
            "POST",
            Gate(f"{CAMPAIGN}/generate", "player"),
            _plan_batch,
            id="generate_characters",
            summary=f"Generate up to {MAX_GENERATED:,} characters into a campaign, all or nothing",
            takes={JSON: contract.any_ruleset(_request_shape)},
            body_required=False,
            examples={JSON: {"seed": "town", "count": 3}},
            **shared,
        ),
        planning(
            "POST",
            Gate(f"{CAMPAIGN}/generate/crew", "gm"),
            _plan_crew,
            id="generate_stored_crew",
            summary="Generate a crew into a campaign, all or nothing",
            takes={JSON: contract.any_ruleset(lambda ruleset: contract_of(ruleset).crew_request)},
            examples={JSON: {"seed": "k3x9", "crew": "free trader"}},
            **shared,
        ),
    ]
