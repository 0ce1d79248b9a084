"""Operations that write.

One thread makes all of a worker's writes, so slow work under a campaign's lock would hold up every
campaign. It runs first, on a snapshot, and is done again under the lock only if that is outdated.
"""

import functools
import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from starlette.responses import Response

from starmuster_api.campaigns import revisions
from starmuster_api.campaigns.access import Credential
from starmuster_api.campaigns.receipts import Receipt, once
from starmuster_api.campaigns.serving import Gate, respond, stored_operation
from starmuster_api.campaigns.stamps import sha256
from starmuster_api.campaigns.visit import Answer, Visit
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.workload import SMALL_BODY_BYTES

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records

# The lock of writes that have no campaign yet.
NO_CAMPAIGN = "new"
# A stored character this small takes a few milliseconds to evaluate.
_SMALL_DETAIL = 40_000

Work = Callable[[Visit], Answer]
# Does the slow part, writing nothing, and returns the rest.
Plan = Callable[[Visit], Work]


def writing(method: str, gate: Gate, work: Work, **details: Any) -> Operation:
    """For quick work. It runs under the campaign's lock, with the caller admitted afresh."""
    return _operation(method, gate, lambda _: work, lambda _: math.inf, details)


def planning(method: str, gate: Gate, plan: Plan, **details: Any) -> Operation:
    return _operation(method, gate, plan, lambda _: 0, details)


def revising(
    method: str, gate: Gate, work: Work, *, many: bool = False, **details: Any
) -> Operation:
    """For work that writes nothing but drafts, of one character or of `many`."""

    def quick_below(visit: Visit) -> float:
        return SMALL_BODY_BYTES if not many and _is_small(visit) else 0

    return _operation(method, gate, functools.partial(_drafted, work), quick_below, details)


def _is_small(visit: Visit) -> bool:
    """Whether there is no content to compile, and little to evaluate."""
    if visit.campaign.edition not in visit.library:
        return False
    return not visit.names_character or (
        visit.row.summary["edition"] in visit.library
        and visit.db.detail_length(visit.row) <= _SMALL_DETAIL
    )


def _drafted(work: Work, early: Visit) -> Work:
    answer = work(early)

    def unless_outdated(visit: Visit) -> Answer:
        if visit is early:
            return answer
        if not revisions.still_follow(visit.db, early.drafts):
            return work(visit)
        visit.drafts = early.drafts
        return answer

    return unless_outdated


def _operation(
    method: str,
    gate: Gate,
    plan: Plan,
    quick_below: Callable[[Visit], float],
    details: dict[str, Any],
) -> Operation:
    """A call whose body has fewer bytes than `quick_below` gives runs wholly under the lock."""

    async def handler(call: Call, credential: Credential) -> Response:
        store = call.services.store

        def admit(db: "Records") -> tuple[Visit, float]:
            visit = gate.admit(call, credential, db)
            return visit, quick_below(visit)

        # Before the body is read, so that a stranger cannot make the server do any work.
        first, slow_from = await store.read(admit)
        lock = first.campaign.id if "id" in call.path_params else NO_CAMPAIGN
        body = await call.body()
        receipt = None
        if method == "POST":
            receipt = Receipt.asked_for(call, first.caller, lock, lambda: sha256(body))

        def visit_in(db: "Records") -> Visit:
            return gate.admit(call, credential, db, body)

        rest: Work = functools.partial(_at_once, plan)
        if len(body) >= slow_from:
            rest = await call.services.workload.run(lambda: _planned(call, plan, visit_in, receipt))

        def write(db: "Records") -> Answer:
            visit = visit_in(db)
            return once(db, receipt, lambda: _finish(visit, rest))

        return respond(await store.write(lock, write), details.get("status", 200))

    return stored_operation(gate, handler, method=method, **details)


def _at_once(plan: Plan, visit: Visit) -> Answer:
    return plan(visit)(visit)


def _planned(
    call: Call, plan: Plan, visit_in: Callable[["Records"], Visit], receipt: Receipt | None
) -> Work:
    with call.services.store.snapshot() as db:
        early = visit_in(db)
        if receipt and (replayed := receipt.replay(db)):
            return lambda _: replayed
        _check_if_match(early)
        rest = plan(early)

    def unless_outdated(visit: Visit) -> Answer:
        outdated = visit.campaign.revision != early.campaign.revision
        return _at_once(plan, visit) if outdated else rest(visit)

    return unless_outdated


def _check_if_match(visit: Visit) -> None:
    if visit.names_character:
        visit.check_revision(visit.row.summary["revision"])


def _finish(visit: Visit, work: Work) -> Answer:
    _check_if_match(visit)
    answer = work(visit)
    if visit.drafts:
        revisions.store(visit.db, visit.campaign.id, visit.drafts)
    return answer
