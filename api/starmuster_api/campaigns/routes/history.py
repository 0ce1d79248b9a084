"""A character's revisions: listing, comparing and restoring them."""

from typing import Annotated

from starmuster.core.shapes import Shape, about, reshape
from starmuster_api.campaigns import contract, review, revisions, saving
from starmuster_api.campaigns.differences import differences
from starmuster_api.campaigns.revisions import Revision
from starmuster_api.campaigns.routes.characters import gives_character
from starmuster_api.campaigns.serving import CHARACTER, Gate, reading
from starmuster_api.campaigns.shapes import (
    MAX_REVISION,
    USUAL_PAGE,
    Detail,
    Difference,
    PageQuery,
    RevisionNumber,
    Summary,
)
from starmuster_api.campaigns.visit import Answer, Visit
from starmuster_api.campaigns.writes import revising
from starmuster_api.web.operation import NoQuery, Operation
from starmuster_api.web.responses import JSON


class RevisionDiff(Shape):
    """Pointers lead into the stored character: its document is at `/character`."""

    before: int
    after: int
    differences: list[Difference]


def _summaries(visit: Visit, before: int, most: int) -> list[Summary]:
    audiences = visit.caller.audiences
    return visit.db.history(visit.campaign.id, visit.row.number, audiences, before, most)


def _list(visit: Visit) -> Answer:
    most = visit.query.get("limit", USUAL_PAGE)
    found = _summaries(visit, visit.query.get("cursor", MAX_REVISION), most + 1)
    following = str(found[most - 1]["revision"]) if len(found) > most else None
    return Answer({"items": found[:most], "next": following})


def _named(visit: Visit) -> Revision:
    return revisions.named_revision(visit, visit.call.path_params["revision"])


def _get(visit: Visit) -> Answer:
    return Answer(_named(visit).shown_to(visit.caller))


def _diff(visit: Visit) -> Answer:
    after = _named(visit)
    previous = _summaries(visit, after.summary["revision"], 1) or [after.summary]
    before = revisions.named_revision(visit, visit.query.get("from", previous[0]["revision"]))
    found = differences(before.state_for(visit.caller), after.state_for(visit.caller))
    numbers = {"before": before.summary["revision"], "after": after.summary["revision"]}
    return Answer(numbers | {"differences": list(found)})


def _as_it_was(current: Revision, old: Revision) -> Detail:
    """What a GM has since approved, withdrawn or accepted stands."""
    vouched = old.detail["witnessed"] if old.detail["dice"] == old.detail["witnessed"] else None
    return old.detail | {
        "approvals": current.detail["approvals"],
        "acceptance": current.detail["acceptance"],
        "witnessed": vouched or current.detail["witnessed"],
    }


def _restore(visit: Visit) -> Answer:
    current, old = revisions.latest(visit), _named(visit)
    if visit.caller.is_gm:
        detail, edition = _as_it_was(current, old), old.summary["edition"]
    else:
        # Just as if the player had saved that creation again.
        edition = current.summary["edition"]
        document = old.document_for(visit.caller) | {"build": old.creation}
        detail = saving.saved(visit, visit.edition(edition), document, current)
    saving.refuse_if_strict(visit, review.errors_in(detail))
    return revisions.revise(visit, current, "restore", detail, edition=edition).answer(visit.caller)


def operations() -> list[Operation]:
    one = f"{CHARACTER}/revisions/{{revision}}"
    cursor = Annotated[RevisionNumber, about("The `next` of the page before.")]
    earlier = Annotated[RevisionNumber, about("The revision to compare with; by default the last.")]
    return [
        reading(
            Gate(f"{CHARACTER}/revisions", "reader"),
            _list,
            id="list_revisions",
            summary="List a character's revisions, the latest first",
            query=reshape(PageQuery, "RevisionsQuery", cursor=cursor),
            gives={JSON: contract.page_of(Summary, "RevisionPage")},
        ),
        reading(
            Gate(one, "reader"),
            _get,
            id="get_revision",
            summary="Get a character as it was",
            gives={JSON: contract.stored_character()},
        ),
        reading(
            Gate(f"{one}/diff", "reader"),
            _diff,
            id="diff_revision",
            summary="Show what a revision changed",
            query=reshape(NoQuery, "DiffQuery", required=set(), **{"from": earlier}),
            gives={JSON: RevisionDiff},
        ),
        revising(
            "POST",
            Gate(f"{one}/restore", "player"),
            _restore,
            id="restore_revision",
            summary="Make an old revision the latest, as a new one",
            description="A GM's restore brings back the ledger and content versions too. "
            "A player's brings back only the creation.",
            **gives_character(),
        ),
    ]
