"""What wraps every request: its id, CORS, the rate limit, the last-resort 500, logs and metrics."""

import itertools
import logging
import secrets
import time

from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from starmuster_api.http.problems import HttpProblem
from starmuster_api.http.responses import problem_response
from starmuster_api.services import Services

logger = logging.getLogger("starmuster")

_ANY_ORIGIN = (b"access-control-allow-origin", b"*")
_EXPOSED_HEADERS = (
    "Content-Disposition",
    "ETag",
    "Idempotent-Replayed",
    "Location",
    "Retry-After",
    "Starmuster-Left-Out",
    "X-Request-Id",
)


class ServiceMiddleware:
    """Plain ASGI and in one piece, since every request pays for it."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._preflights = CORSMiddleware(
            app,
            allow_origins=["*"],
            allow_methods=["*"],
            allow_headers=["*"],
            allow_private_network=True,
        )
        # Every origin gets the same answer, so only a preflight needs its headers read.
        self._marks = [
            (b"x-content-type-options", b"nosniff"),
            (b"access-control-expose-headers", ", ".join(_EXPOSED_HEADERS).encode()),
        ]
        self._services = services
        self._worker = secrets.token_hex(5)
        self._numbers = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request_id = scope["request_id"] = f"{self._worker}-{next(self._numbers)}"
        started = time.perf_counter()
        status = 0

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = [*message.get("headers", ()), (b"x-request-id", request_id.encode())]
                if _ANY_ORIGIN not in headers:
                    headers.append(_ANY_ORIGIN)
                message["headers"] = headers + self._marks
            await send(message)

        try:
            # A browser that is refused a preflight would hide the 429 from its page.
            if scope["method"] == "OPTIONS":
                await self._preflights(scope, receive, send_marked)
            else:
                self._services.rate_limit.charge(scope)
                await self._app(scope, receive, send_marked)
        except ClientDisconnect:
            pass  # Nobody is left to answer.
        except Exception as error:
            if not isinstance(error, HttpProblem):
                logger.exception("request=%s failed", request_id)
            if status:
                raise  # Cutting the connection is the only way left to say that it is incomplete.
            await problem_response(_as_problem(error), request_id)(scope, receive, send_marked)
        finally:
            self._record(scope, status, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # The operation stands for the URL, in which a client may have put a key by mistake.
        operation = getattr(scope.get("route"), "unique_id", "none")
        self._services.metrics.observe(operation, status, seconds)
        if status >= 400 or self._services.settings.access_log:
            line = "request=%s operation=%s status=%d ms=%.1f"
            logger.info(line, scope["request_id"], operation, status, seconds * 1000)


def _as_problem(error: Exception) -> HttpProblem:
    if isinstance(error, HttpProblem):
        return error
    return HttpProblem(500, "internal", "The server failed. Its log has this request's id.")
