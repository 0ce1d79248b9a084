"""Storing, finding, changing and deleting characters."""

import functools
from typing import Annotated, Any

from starlette.responses import Response

from starmuster import InvalidInput
from starmuster.core.contract import contract_of
from starmuster.core.findings import Verdict
from starmuster.core.reading import read
from starmuster.core.rulebook import AnyRulebook, Checked
from starmuster.core.shapes import Name, Shape, about, reshape
from starmuster.core.text import name_key
from starmuster.formats.exporting import formats_of
from starmuster_api.campaigns import contract, review, revisions, saving
from starmuster_api.campaigns.access import forbidden
from starmuster_api.campaigns.revisions import Revision
from starmuster_api.campaigns.searching import find_page, labels_asked
from starmuster_api.campaigns.serving import CAMPAIGN, CHARACTER, Gate, reading
from starmuster_api.campaigns.shapes import (
    CharacterChange,
    Detail,
    Id,
    PageQuery,
    StoredCharacter,
    StoredFinding,
    Summary,
    Tags,
)
from starmuster_api.campaigns.visit import Answer, Visit
from starmuster_api.campaigns.writes import revising
from starmuster_api.routes.exchange import EXPORT_HEADERS, export_media_types, export_response
from starmuster_api.web.operation import Operation
from starmuster_api.web.responses import JSON

# A page of documents ends early once it holds this much.
MAX_PAGE_BYTES = 4_000_000


class PlacingQuery(Shape, total=False):
    tag: Annotated[Tags, about("A tag for it. May repeat.")]
    hidden: Annotated[bool, about("For GMs. By default only a GM's own characters are hidden.")]
    member: Annotated[Id, about("For GMs: whose it is to be.")]


class CharactersQuery(PageQuery, total=False):
    name: Annotated[Name, about("Words of the name, or their first letters.")]
    race: Name
    role: Name
    tag: Annotated[Tags, about("May repeat; all must match.")]
    verdict: Verdict
    member: Id
    deleted: Annotated[bool, about("List deleted characters instead.")]
    documents: Annotated[bool, about("Give each one's `character` and `findings` too.")]


def _checked_change(visit: Visit, change: dict[str, Any], current: Any) -> dict[str, Any]:
    for name in ("hidden", "member"):
        if change.get(name, current[name]) != current[name] and not visit.caller.is_gm:
            raise forbidden(f"Only a GM can set `{name}`.", f"/{name}")
    if change.get("member") not in (None, current["member"]):
        member = visit.db.members.find(campaign_id=visit.campaign.id, id=change["member"])
        if member is None or member.role == "reader":
            raise InvalidInput.at("/member", "Give the id of a player or GM of this campaign.")
    if "tags" in change:
        by_key = {name_key(tag): tag.strip() for tag in reversed(change["tags"])}
        return change | {"tags": sorted(by_key.values(), key=name_key)}
    return change


def placing(visit: Visit) -> dict[str, Any]:
    """A new character's member, tags and visibility."""
    query, caller = visit.query, visit.caller
    usual = {"member": caller.member, "hidden": caller.is_gm}
    if caller.is_gm and "member" in query:
        member = visit.db.members.find(campaign_id=visit.campaign.id, id=query["member"])
        usual["hidden"] = member is None or member.role != "player"
    asked = {name: query[name] for name in usual if name in query}
    return usual | _checked_change(visit, asked | {"tags": query.get("tag", [])}, usual)


def _document_sent(visit: Visit, book: AnyRulebook) -> Checked:
    try:
        return book.read_document(visit.body)
    except InvalidInput as error:
        if any(fault["pointer"] == "/character" for fault in error.errors):
            detail = "Send the document alone: it is the `character` of what you read."
            raise InvalidInput.at("/character", detail) from None
        raise


def _saved(visit: Visit, before: Revision | None) -> tuple[Detail, list[StoredFinding]]:
    """With notes for this answer alone, on what the campaign has overruled."""
    edition = visit.edition(before.summary["edition"] if before else None)
    sent = _document_sent(visit, edition.book)
    detail = saving.saved(visit, edition, sent, before)
    notes = saving.overruled(edition, sent, detail)
    if errors := review.errors_in(detail):
        saving.refuse_if_strict(visit, notes + errors)
    return detail, notes


def _create(visit: Visit) -> Answer:
    detail, notes = _saved(visit, None)
    first = revisions.first_revision(visit, detail, **placing(visit))
    visit.drafts.append((None, first))
    answer = first.answer(visit.caller, notes)
    place = f"/v1/characters/{first.summary['id']}"
    return Answer(answer.value, {**answer.headers, "Location": place})


def _list(visit: Visit) -> Answer:
    rows, following = find_page(visit, labels_asked(visit), visit.query)
    if not visit.query.get("documents"):
        return Answer({"items": [row.summary for row in rows], "next": following})
    items: list[StoredCharacter] = []
    size = 0
    for row in rows:
        if size > MAX_PAGE_BYTES:
            return Answer({"items": items, "next": items[-1]["id"]})
        revision = revisions.latest(visit, row)
        items.append(revision.shown_to(visit.caller))
        size += len(revision.detail_json)
    return Answer({"items": items, "next": following})


def _get(visit: Visit) -> Answer:
    return revisions.latest(visit).answer(visit.caller)


def _replace(visit: Visit) -> Answer:
    before = revisions.latest(visit)
    visit.check_revision(before.summary["revision"], required=True)
    detail, notes = _saved(visit, before)
    return revisions.revise(visit, before, "replace", detail).answer(visit.caller, notes)


def _describe(visit: Visit) -> Answer:
    before = revisions.latest(visit)
    change = _checked_change(visit, dict(read(CharacterChange, visit.body)), before.summary)
    return revisions.revise(visit, before, "describe", **change).answer(visit.caller)


def _delete(visit: Visit) -> Answer:
    before = revisions.latest(visit)
    # Otherwise deleting it and saving it anew would shed its wounds and debts.
    if not visit.caller.is_gm and (before.summary["accepted"] or before.play):
        raise forbidden("Only a GM can delete a character that is accepted or has been played.")
    revisions.revise(visit, before, "delete", deleted=True)
    return Answer()


def _undelete(visit: Visit) -> Answer:
    before = revisions.latest(visit)
    by_another = before.summary["deleted"] and before.summary["by"] != visit.caller.id
    if by_another and not visit.caller.is_gm:
        raise forbidden("A GM deleted this character, so only a GM can bring it back.")
    return revisions.revise(visit, before, "undelete", deleted=False).answer(visit.caller)


def _export(visit: Visit) -> Response:
    current = revisions.latest(visit)
    book = visit.edition(current.summary["edition"]).book
    # Derived afresh: a format may need more of a sheet than the release that stored it gave.
    sent = book.read_document(current.document_for(visit.caller) | {"sheet": {}})
    document = book.completed(sent)
    return export_response(book, document, visit.call.path_params["format"])


def gives_character() -> dict[str, Any]:
    return {
        "gives": {JSON: contract.stored_character()},
        "response_headers": {"ETag": "The revision. Send it back as If-Match."},
    }


@functools.cache
def character_page() -> Any:
    item = reshape(contract.stored_character(), "Listed", required=set(Summary.__required_keys__))
    item.__doc__ = "A character in a list."
    return contract.page_of(item, "CharacterPage")


def _export_operation() -> Operation:
    names = dict.fromkeys(name for ruleset in contract.rulesets() for name in formats_of(ruleset))
    gives: dict[str, Any] = {}
    for ruleset in contract.rulesets():
        for media_type, shape in export_media_types(ruleset).items():
            gives[media_type] = gives.get(media_type, shape) | shape
    named = about("Which format.", examples=["text"])
    return reading(
        Gate(f"{CHARACTER}/export/{{format}}", "reader"),
        _export,
        id="export_character",
        summary="Export a stored character as a stat block, a sheet or an actor",
        path_parameters={
            "format": contract.annotated[contract.literal[(*names,) or "text"], named]
        },
        gives=gives,
        response_headers=EXPORT_HEADERS,
        other_statuses=(409,),
    )


def operations() -> list[Operation]:
    document: dict[str, Any] = {
        "takes": {JSON: contract.any_ruleset(lambda ruleset: contract_of(ruleset).document_input)},
        "examples": {JSON: {"build": contract.rulesets()[0].example_build}},
    }
    return [
        revising(
            "POST",
            Gate(f"{CAMPAIGN}/characters", "player"),
            _create,
            id="create_character",
            summary="Store a character",
            description="It is evaluated under the campaign's rules, whatever the document says.",
            query=PlacingQuery,
            status=201,
            gives={JSON: contract.stored_character()},
            response_headers={"ETag": "The revision.", "Location": "Where it now is."},
            **document,
        ),
        reading(
            Gate(f"{CAMPAIGN}/characters", "reader"),
            _list,
            id="list_characters",
            summary="List and filter a campaign's characters, oldest first",
            query=CharactersQuery,
            gives={JSON: character_page()},
            other_statuses=(409,),
        ),
        reading(
            Gate(CHARACTER, "reader"),
            _get,
            id="get_character",
            summary="Get a stored character",
            **gives_character(),
        ),
        revising(
            "PUT",
            Gate(CHARACTER, "player"),
            _replace,
            id="replace_character",
            summary="Save a new document for a character",
            description="Needs If-Match. A save that changes nothing makes no revision.",
            other_statuses=(428,),
            **document,
            **gives_character(),
        ),
        revising(
            "PATCH",
            Gate(CHARACTER, "player"),
            _describe,
            id="describe_character",
            summary="Tag, hide, show or hand over a character",
            takes={JSON: CharacterChange},
            examples={JSON: {"tags": ["crew"]}},
            **gives_character(),
        ),
        revising(
            "DELETE",
            Gate(CHARACTER, "player"),
            _delete,
            id="delete_character",
            summary="Delete a character; this can be undone",
            status=204,
        ),
        revising(
            "POST",
            Gate(f"{CHARACTER}/undelete", "player", deleted_too=True),
            _undelete,
            id="undelete_character",
            summary="Bring back a deleted character",
            **gives_character(),
        ),
        _export_operation(),
    ]
