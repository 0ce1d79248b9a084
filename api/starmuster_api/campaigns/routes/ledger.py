"""Play: the build's `play` list, with who made each entry."""

import secrets
from collections import defaultdict
from typing import TYPE_CHECKING, Annotated, Any

from starmuster import InvalidInput
from starmuster.core.costs import CostBreakdown, Line, Pool, Transfer
from starmuster.core.reading import read
from starmuster.core.shapes import Shape, about, reshape
from starmuster.core.stream import Stream
from starmuster_api.campaigns import contract, review, revisions, saving
from starmuster_api.campaigns.access import character_for, forbidden
from starmuster_api.campaigns.revisions import Revision
from starmuster_api.campaigns.routes.characters import character_page, gives_character
from starmuster_api.campaigns.searching import find_page
from starmuster_api.campaigns.serving import CAMPAIGN, CHARACTER, Gate, reading
from starmuster_api.campaigns.shapes import EntryMark, Id
from starmuster_api.campaigns.visit import Answer, Visit, conflict, etag
from starmuster_api.campaigns.writes import revising
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import not_found
from starmuster_api.web.responses import JSON

if TYPE_CHECKING:
    from starmuster_api.storage.tables import CharacterRow

MAX_PARTY = 200


class LedgerEntry(EntryMark):
    """One event in play, and what it cost."""

    index: int
    event: Any
    lines: list[Line]


class PlayLedger(Shape):
    """Everything since creation, and where it leaves each pool."""

    revision: int
    items: Any
    pools: dict[str, Pool]


class StoredQuote(Shape):
    """What a character costs, at the prices of its own content."""

    revision: int
    lines: list[Line]
    pools: dict[str, Pool]
    transfers: list[Transfer]


class Undo(Shape, total=False):
    """Which entry to take back."""

    index: Annotated[int, about("The last if left out. Only a GM can name another.", ge=0)]


class PartyQuery(Shape, total=False):
    character: Annotated[
        list[Id],
        about("May repeat. By default, every player's living characters.", max_length=MAX_PARTY),
    ]


def _priced(visit: Visit, revision: Revision) -> CostBreakdown:
    book = visit.edition(revision.summary["edition"]).book
    return book.evaluate({"build": read(book.ruleset.build_type, revision.build)}).breakdown


def _lines_by_entry(ledger: CostBreakdown) -> dict[int, list[Line]]:
    lines = defaultdict(list)
    for line in ledger.lines():
        lines[review.entry_of(line["pointer"])].append(line)
    return lines


def _get(visit: Visit) -> Answer:
    current = revisions.latest(visit)
    ledger, revision = _priced(visit, current), current.summary["revision"]
    lines = _lines_by_entry(ledger)
    items = [
        {"index": index, "event": event, **mark, "lines": lines[index]}
        for index, (event, mark) in enumerate(
            zip(current.play, current.detail["marks"], strict=True)
        )
    ]
    return Answer({"revision": revision, "items": items, "pools": ledger.pools()}, etag(revision))


def _quote(visit: Visit) -> Answer:
    current = revisions.latest(visit)
    ledger, revision = _priced(visit, current), current.summary["revision"]
    priced = {"lines": ledger.lines(), "pools": ledger.pools(), "transfers": ledger.transfers}
    return Answer({"revision": revision} | priced, etag(revision))


def _recorded(visit: Visit, before: Revision, event: Any) -> Revision:
    """An event that breaks a rule is refused, in any campaign."""
    edition = visit.edition(before.summary["edition"])
    saving.admit(visit, event, "/event")
    book, unknowable = edition.book, Stream(secrets.token_hex())
    so_far = read(book.ruleset.build_type, before.build)
    event = book.ruleset.roll_event(event, so_far, book.content, book.options_for({}), unknowable)
    marks = [*before.detail["marks"], saving.mark(visit)]
    build = before.build | {"play": [*before.play, event]}
    detail = saving.evaluated(edition, before.detail | {"marks": marks}, build)
    lead = f"{before.summary['name']} cannot take this event."
    saving.refuse("illegal-event", lead, review.errors_added(before.detail, detail))
    return revisions.revise(visit, before, "record", detail)


def _record(visit: Visit) -> Answer:
    event: Any = read(visit.ruleset.event_type, visit.body)
    return _recorded(visit, revisions.latest(visit), event).answer(visit.caller)


def _party(visit: Visit) -> list["CharacterRow"]:
    db, campaign = visit.db, visit.campaign.id
    if "character" in visit.query:
        named = dict.fromkeys(visit.query["character"])
        rows = [character_for(db, visit.caller, each)[1] for each in named]
        if any(row.campaign_id != campaign for row in rows):
            raise not_found("There is no such character.")
        return rows
    rows = []
    for member in db.members.all(campaign_id=campaign, role="player", revoked=False):
        own, more = find_page(visit, [f"member:{member.id}"], {"limit": MAX_PARTY})
        rows += [row for row in own if row.summary["alive"]]
        if more or len(rows) > MAX_PARTY:
            raise conflict("full", f"A party may have {MAX_PARTY}. Name them with `character`.")
    if not rows:
        raise conflict("no-party", "No player has a living character. Name some with `character`.")
    return rows


def _record_for_party(visit: Visit) -> Answer:
    event: Any = read(visit.ruleset.event_type, visit.body)
    party = [_recorded(visit, revisions.latest(visit, row), event) for row in _party(visit)]
    return Answer({"items": [each.summary for each in party], "next": None})


def _refuse_players_undo(visit: Visit, current: Revision, index: int) -> None:
    mark = current.detail["marks"][index]
    if index != len(current.play) - 1:
        raise forbidden("A player can undo only the last entry.", "/index")
    if mark["sealed"] or mark["by"] != visit.caller.id:
        raise forbidden("Only a GM can undo an entry that a GM made or accepted.")
    priced = _lines_by_entry(_priced(visit, current))[index]
    if not (priced or current.play[index]["event"] == "buy"):
        raise forbidden("A player can undo only a purchase. Ask a GM to undo this entry.")


def _undo(visit: Visit) -> Answer:
    before = revisions.latest(visit)
    play, marks = before.play[:], before.detail["marks"][:]
    index = read(Undo, visit.body or b"{}").get("index", len(play) - 1)
    if not play:
        raise conflict("nothing-to-undo", "The ledger is empty.")
    if index >= len(play):
        raise InvalidInput.at("/index", f"The last entry's index is {len(play) - 1}.")
    if not visit.caller.is_gm:
        _refuse_players_undo(visit, before, index)
    del play[index], marks[index]
    detail = saving.evaluated(
        visit.edition(before.summary["edition"]),
        before.detail | {"marks": marks},
        before.creation | {"play": play} if play else before.creation,
    )
    saving.refuse_if_strict(visit, review.errors_added(before.detail, detail))
    return revisions.revise(visit, before, "undo", detail).answer(visit.caller)


def operations() -> list[Operation]:
    entry = reshape(LedgerEntry, "LedgerEntry", event=contract.any_event())
    priced: dict[str, Any] = {
        "response_headers": {"ETag": "The revision."},
        "other_statuses": (409,),
    }
    event: dict[str, Any] = {
        "takes": {JSON: contract.any_event()},
        "examples": {JSON: {"event": "credits", "amount": 500, "reason": "Salvage"}},
        "status": 201,
    }
    return [
        reading(
            Gate(f"{CHARACTER}/ledger", "reader"),
            _get,
            id="get_ledger",
            summary="List what has happened to a character in play, and what each entry cost",
            gives={JSON: reshape(PlayLedger, "PlayLedger", items=contract.list_of[entry])},
            **priced,
        ),
        revising(
            "POST",
            Gate(f"{CHARACTER}/ledger", "player"),
            _record,
            id="record_event",
            summary="Record an event in play",
            description="A player records only what costs their character something. "
            "An event that breaks a rule is refused. The server rolls any dice that are left out.",
            **event,
            **gives_character(),
        ),
        revising(
            "POST",
            Gate(f"{CHARACTER}/ledger/undo", "player"),
            _undo,
            id="undo_event",
            summary="Take back an entry of the ledger",
            description="A player can take back only their own purchase, while it is the last.",
            takes={JSON: Undo},
            body_required=False,
            examples={JSON: {}},
            **gives_character(),
        ),
        revising(
            "POST",
            Gate(f"{CAMPAIGN}/ledger", "gm"),
            _record_for_party,
            id="record_party_event",
            summary="Record one event, such as an award, for the whole party: all or nothing",
            many=True,
            query=PartyQuery,
            gives={JSON: character_page()},
            **event,
        ),
        reading(
            Gate(f"{CHARACTER}/quote", "reader"),
            _quote,
            id="quote_character",
            summary="Price a stored character, at the prices of its own content",
            gives={JSON: StoredQuote},
            **priced,
        ),
    ]
