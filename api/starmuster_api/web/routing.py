"""Serves operations as routes of the FastAPI app."""

from collections.abc import Awaitable, Iterable
from contextlib import suppress

from starlette.requests import ClientDisconnect
from starlette.routing import BaseRoute, Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from starmuster.core.errors import StarmusterError
from starmuster_api.services import Services
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import HttpProblem
from starmuster_api.web.responses import problem_response
from starmuster_api.web.workload import HeldStream, Stalled


class _Resource:
    """The operations on one path."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._by_method: dict[str, Operation] = {}

    def add(self, operation: Operation) -> None:
        self._by_method[operation.method] = operation
        if operation.method == "GET":
            self._by_method["HEAD"] = operation

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            operation = self._by_method.get(scope["method"])
            if operation is None:
                allowed = ", ".join(sorted(self._by_method))
                detail = f"This path takes {allowed}."
                raise HttpProblem(405, "method-not-allowed", detail, headers={"Allow": allowed})
            scope["operation_id"] = operation.id
            response = await operation.handler(Call(scope, receive, operation, self._services))
        except (StarmusterError, HttpProblem) as error:
            response = problem_response(HttpProblem.of(error), scope["request_id"])
        except ClientDisconnect:
            return
        if not isinstance(response, HeldStream):
            await response(scope, receive, send)
            return
        unless_stalled = self._services.workload.unless_stalled
        # An answer left unfinished closes its connection, so the client can tell that it was cut.
        with suppress(Stalled):
            await response(scope, receive, lambda message: unless_stalled(send(message)))


class FixedPathsFirst:
    """Finds a path with no parameters in one look-up; the router would try a pattern for each."""

    def __init__(self, routes: Iterable[BaseRoute], otherwise: ASGIApp) -> None:
        self._otherwise = otherwise
        self._by_path: dict[str, ASGIApp] = {
            route.path: route.app
            for route in routes
            if isinstance(route, Route) and isinstance(route.app, _Resource)
            if not route.param_convertors
        }

    def __call__(self, scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        return self._by_path.get(scope.get("path", ""), self._otherwise)(scope, receive, send)


def forgive_spelling(router: Router, paths: Iterable[str]) -> None:
    """Serves a path that has stray slashes or capitals. curl would not follow a redirect."""
    words = {word for path in paths for word in path.split("/")}
    not_found = router.default

    async def respelt(scope: Scope, receive: Receive, send: Send) -> None:
        parts = [part for part in scope["path"].split("/") if part]
        path = "/" + "/".join(part.lower() if part.lower() in words else part for part in parts)
        unchanged, scope["path"] = path == scope["path"], path
        await (not_found if unchanged else router.app)(scope, receive, send)

    router.redirect_slashes = False
    router.default = respelt


def routes_for(operations: Iterable[Operation], services: Services) -> list[BaseRoute]:
    resources: dict[str, _Resource] = {}
    for operation in operations:
        resources.setdefault(operation.path, _Resource(services)).add(operation)
    # A fixed path comes before any pattern that would match it too.
    return [Route(path, resources[path]) for path in sorted(resources, key=lambda p: "{" in p)]
