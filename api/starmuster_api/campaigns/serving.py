"""Turns work on stored data into operations. Every one passes the same gate."""

import logging
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from starlette.responses import Response

from starmuster import InvalidInput
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import about
from starmuster_api.campaigns.access import (
    Credential,
    Need,
    campaign_for,
    character_for,
    forbidden,
)
from starmuster_api.campaigns.receipts import MAX_KEY_LENGTH, REPLAYED
from starmuster_api.campaigns.shapes import Id, RevisionNumber
from starmuster_api.campaigns.visit import Answer, Visit
from starmuster_api.storage.errors import Overloaded, Unavailable
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import HttpProblem, too_many
from starmuster_api.web.responses import json_response

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records

logger = logging.getLogger("starmuster")

CAMPAIGN = "/v1/campaigns/{id}"
CHARACTER = "/v1/characters/{id}"
NO_STORE = {"Cache-Control": "no-store"}

_AN_ID = "065dd0c2a41b80c1f6e27a9b3d44"
_PARAMETERS = {
    "id": Annotated[Id, about("The campaign's or character's id.", examples=[_AN_ID])],
    "member": Annotated[Id, about("The member's id.", examples=[_AN_ID])],
    "pack": Annotated[Id, about("The id of one version of a pack.", examples=[_AN_ID])],
    "revision": Annotated[RevisionNumber, about("The revision's number.", examples=[1])],
    "finding": Annotated[str, about("The finding's id.", examples=[_AN_ID + "51e0"])],
}
_IF_MATCH = Annotated[str, about("The ETag last read: 412 if it is stale.", examples=['"1"'])]
_IDEMPOTENCY_KEY = Annotated[
    str,
    about(
        "Any unique text. For 24 hours a repeat of the call gets the first answer.",
        min_length=1,
        max_length=MAX_KEY_LENGTH,
    ),
]


@contextmanager
def storage_problems(call: Call) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        logger.error("request=%s %s", call.request_id, error)
        detail = "The database is unreachable or its disk is full. Try again soon."
        raise HttpProblem(
            503, "storage-unavailable", detail, headers={"Retry-After": "5"}
        ) from None
    except Overloaded:
        raise too_many("busy", "Too many writes are waiting. Try again soon.", 1) from None


def credential_of(call: Call) -> Credential:
    return Credential.of(call.headers.get("authorization", ""), call.services.owner_hash)


@dataclass(frozen=True)
class Gate:
    """What a route asks of its caller. The path says which campaign or character is meant."""

    path: str
    need: Need
    deleted_too: bool = False

    def admit(self, call: Call, credential: Credential, db: "Records", body: bytes = b"") -> Visit:
        caller = credential.caller(db)
        visit, named = Visit(call, db, caller, body), call.path_params.get("id", "")
        if self.path.startswith(CAMPAIGN):
            visit.campaign = campaign_for(db, caller, named, deleted_too=self.deleted_too)
        elif self.path.startswith(CHARACTER):
            found = character_for(db, caller, named, deleted_too=self.deleted_too)
            visit.campaign, visit.row = found
            players_own = caller.role != "player" or visit.row.summary["member"] == caller.member
            if self.need == "player" and not players_own:
                raise forbidden("A player can change only their own characters.")
        caller.must_be(self.need)
        return visit


def respond(answer: Answer, status: int = 200) -> Response:
    if answer.value is None:
        return Response(status_code=status, headers=answer.headers)
    value = answer.value | answer.secrets if answer.secrets else answer.value
    return json_response(value, status, answer.headers)


def stored_operation(
    gate: Gate, handler: Callable[[Call, Credential], Awaitable[Response]], **details: Any
) -> Operation:
    async def guarded(call: Call) -> Response:
        with storage_problems(call):
            response = await handler(call, credential_of(call))
        response.headers.update(NO_STORE)
        return response

    given = details.pop("path_parameters", {})
    names = re.findall(r"{(\w+)}", gate.path)
    if details["method"] == "POST":
        details["request_headers"] = {"Idempotency-Key": _IDEMPOTENCY_KEY}
        replayed = {REPLAYED: "Present if this repeats an earlier answer."}
        details["response_headers"] = details.get("response_headers", {}) | replayed
    if details["method"] != "GET" and gate.path.startswith((CHARACTER, CAMPAIGN)):
        details["other_statuses"] = (409, *details.get("other_statuses", ()))
    if details["method"] != "GET" and (gate.path.startswith(CHARACTER) or gate.path == CAMPAIGN):
        details["request_headers"] = details.get("request_headers", {}) | {"If-Match": _IF_MATCH}
        details["other_statuses"] += (412,)
    return Operation(
        path=gate.path,
        tag="Stored characters" if gate.path.startswith(CHARACTER) else "Campaigns",
        handler=guarded,
        key="required",
        path_parameters={name: given.get(name) or _PARAMETERS[name] for name in names},
        **details,
    )


def reading(gate: Gate, work: Callable[[Visit], Answer | Response], **details: Any) -> Operation:
    async def handler(call: Call, credential: Credential) -> Response:
        def answer(db: "Records") -> Response:
            result = work(gate.admit(call, credential, db))
            return result if isinstance(result, Response) else respond(result)

        return await call.services.store.read(answer)

    return stored_operation(gate, handler, method="GET", **details)


async def campaign_rulebook(call: Call, ruleset: AnyRuleset) -> AnyRulebook:
    """For an open route with `?campaign=`: that campaign's house rules and packs."""
    credential = credential_of(call)

    def rulebook(db: "Records") -> AnyRulebook:
        campaign = campaign_for(db, credential.caller(db), call.query["campaign"])
        if campaign.ruleset != ruleset.id:
            raise InvalidInput(f"That campaign plays {campaign.ruleset}, not {ruleset.id}.")
        return call.services.library.edition(db, campaign.id, campaign.edition).book

    with storage_problems(call):
        return await call.services.store.read(rulebook)
