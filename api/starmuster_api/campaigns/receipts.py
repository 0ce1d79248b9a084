"""Idempotency-Key: a repeated call gets the first one's answer, and does nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING

from starmuster import InvalidInput
from starmuster_api.campaigns.access import Caller
from starmuster_api.campaigns.stamps import fingerprint, timestamp
from starmuster_api.campaigns.visit import Answer
from starmuster_api.web.call import Call
from starmuster_api.web.problems import HttpProblem

if TYPE_CHECKING:
    from starmuster_api.storage.records import Records

KEPT_FOR = timedelta(hours=24)
MAX_KEY_LENGTH = 255
REPLAYED = "Idempotent-Replayed"


@dataclass(frozen=True, slots=True)
class Receipt:
    """Kept in the write's own transaction, and under its lock, which is `scope`."""

    scope: str
    id: str
    request: str

    @classmethod
    def asked_for(
        cls, call: Call, caller: Caller, scope: str, body_digest: Callable[[], str]
    ) -> "Receipt | None":
        key = call.headers.get("idempotency-key")
        if key is None:
            return None
        if not 0 < len(key) <= MAX_KEY_LENGTH:
            raise InvalidInput(f"An Idempotency-Key has 1 to {MAX_KEY_LENGTH} characters.")
        request = [call.scope["operation_id"], call.path_params, call.query, body_digest()]
        return cls(scope, fingerprint([caller.id, key]), fingerprint(request))

    def replay(self, db: "Records") -> Answer | None:
        row = db.receipts.find(scope=self.scope, id=self.id)
        if row is None or row.created_at < timestamp(KEPT_FOR):
            return None
        if row.request != self.request:
            detail = "This Idempotency-Key was used for a different request. Make a new one."
            raise HttpProblem(422, "idempotency-key-reused", detail)
        return Answer(row.answer["value"], row.answer["headers"] | {REPLAYED: "true"})

    def keep(self, db: "Records", answer: Answer) -> None:
        db.forget_receipts(self.scope, timestamp(KEPT_FOR))
        db.receipts.add(
            scope=self.scope,
            id=self.id,
            request=self.request,
            created_at=timestamp(),
            answer={"value": answer.value, "headers": answer.headers},
        )


def once(db: "Records", receipt: Receipt | None, work: Callable[[], Answer]) -> Answer:
    if receipt is None:
        return work()
    if answer := receipt.replay(db):
        return answer
    answer = work()
    receipt.keep(db, answer)
    return answer
