"""Builds the ASGI application."""

import functools
from importlib import metadata
from pathlib import Path
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi_standalone_docs import StandaloneDocs
from starlette.exceptions import HTTPException
from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.responses import FileResponse, RedirectResponse
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from starmuster import RULESET_IDS, registry
from starmuster.core.text import near_names
from starmuster_api.campaigns.operations import stored_operations
from starmuster_api.routes import checking, exchange, generation, reference, service
from starmuster_api.services import Services
from starmuster_api.settings import Settings
from starmuster_api.web.envelope import Envelope
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import HttpProblem, not_found
from starmuster_api.web.responses import problem_response, revalidated
from starmuster_api.web.routing import FixedPathsFirst, forgive_spelling, routes_for
from starmuster_api.web.schema import openapi_document

_WORKBENCH = Path(__file__).parent / "workbench"
_DESCRIPTION = (
    "Generates, validates and prices characters for Starfarer, Tyconian and Frontiers. "
    "An unofficial tool.\n\n"
    "Every error is `application/problem+json` (RFC 9457). By default a body may hold "
    "{max_body_bytes:,} bytes and a batch to validate {max_upload_bytes:,}; JSON may nest 200 "
    "levels; a worker runs {max_streams} batches and {max_jobs} long requests at once; and a "
    "client that is not on loopback may make {rate_limit:,} requests a minute, with 100 "
    "characters of a batch counting as one."
)


@functools.cache
def operations() -> list[Operation]:
    rulesets = [registry.ruleset(name) for name in RULESET_IDS]
    groups = (generation, checking, exchange, reference)
    return [
        *(op for ruleset in rulesets for group in groups for op in group.operations(ruleset)),
        *stored_operations(),
        reference.list_operation(rulesets),
        *service.OPERATIONS,
    ]


@functools.cache
def openapi() -> dict[str, Any]:
    defaults = {name: field.default for name, field in Settings.model_fields.items()}
    info = {
        "title": "Starmuster",
        "version": metadata.version("starmuster"),
        "description": _DESCRIPTION.format(**defaults),
        "license": {"name": "MIT", "identifier": "MIT"},
    }
    return openapi_document(operations(), info)


class _Api(FastAPI):
    """The envelope stands outermost, so that no error can miss its headers."""

    services: Services

    def openapi(self) -> dict[str, Any]:
        return openapi()

    async def schema_page(self, request: Request) -> Response:
        """In place of FastAPI's, which would build and write it on the event loop."""
        body = await self.services.workload.run(lambda: orjson.dumps(openapi()))
        return revalidated(body, request.headers.get("if-none-match", ""))

    def build_middleware_stack(self) -> ASGIApp:
        exposed = {name for operation in operations() for name in operation.response_headers}
        routed = FixedPathsFirst(
            self.routes, ExceptionMiddleware(self.router, self.exception_handlers)
        )
        return Envelope(routed, self.services, exposed)


class _RevalidatedFiles(StaticFiles):
    """After an upgrade, a browser must not mix modules that it kept with new ones."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        return response


async def _no_such_route(request: Request, error: HTTPException) -> Response:
    if error.status_code == 404:
        paths = dict.fromkeys(op.path for op in operations())
        near = near_names(request.scope["path"], paths, 1, whole=True)
        hint = f"Did you mean {near[0]}?" if near else "/docs lists the routes."
        problem = not_found(f"There is nothing at this path. {hint}")
    else:
        kind = "method-not-allowed" if error.status_code == 405 else "refused"
        problem = HttpProblem(error.status_code, kind, f"{error.detail}.", headers=error.headers)
    return problem_response(problem, request.scope["request_id"])


def create_app(settings: Settings | None = None) -> FastAPI:
    services = Services(settings or Settings())
    app = _Api(
        title="Starmuster",
        routes=routes_for(operations(), services),
        lifespan=lambda _: services.running(),
        exception_handlers={HTTPException: _no_such_route},
        # The envelope keeps the metrics, and FastAPI's own would look for a provider each request.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        redoc_url=None,
        swagger_ui_oauth2_redirect_url=None,
        swagger_ui_parameters={"defaultModelsExpandDepth": 0, "validatorUrl": None},
    )
    app.services = services
    app.routes.insert(0, Route("/openapi.json", app.schema_page))
    app.add_route("/docs/", lambda _: RedirectResponse("/docs"), include_in_schema=False)
    StandaloneDocs(app)
    forgive_spelling(app.router, (operation.path for operation in operations()))
    app.add_route("/", _workbench_page, include_in_schema=False)
    app.mount("/workbench", _RevalidatedFiles(directory=_WORKBENCH))
    return app


async def _workbench_page(request: Request) -> Response:
    policy = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:"
    headers = {"Content-Security-Policy": policy, "Cache-Control": "no-cache"}
    return FileResponse(_WORKBENCH / "index.html", headers=headers)
