"""The service's problem documents, as exceptions."""

from __future__ import annotations

from typing import TYPE_CHECKING

import httpx
import orjson

if TYPE_CHECKING:
    from starmuster.core.errors import FieldError


class ProblemError(Exception):
    """The service answered with an error."""

    def __init__(self, response: httpx.Response) -> None:
        # A proxy in front of the service may answer with an error page of its own.
        is_problem = response.headers.get("content-type") == "application/problem+json"
        problem = orjson.loads(response.content) if is_problem else {}
        self.status = response.status_code
        self.type: str = problem.get("type", "about:blank")
        self.detail: str = problem.get("detail", response.reason_phrase)
        self.errors: list[FieldError] = problem.get("errors", [])
        self.request_id: str | None = problem.get("request_id")
        super().__init__(f"{self.status}: {self.detail}")


class InvalidRequest(ProblemError):
    """400 or 422: the request is malformed or cannot be met. `errors` points at the fields."""


class NotAllowed(ProblemError):
    """401 or 403: the key is missing, wrong, or of a role that may not do this."""


class NotFound(ProblemError):
    """404: there is no such thing, or this key may not see it."""


class Stale(ProblemError):
    """412: someone else changed it first. Read it again, and decide again."""


_BY_STATUS = {
    400: InvalidRequest,
    401: NotAllowed,
    403: NotAllowed,
    404: NotFound,
    412: Stale,
    422: InvalidRequest,
}


def error_for(response: httpx.Response) -> ProblemError:
    return _BY_STATUS.get(response.status_code, ProblemError)(response)
