"""A route for each of a ruleset's own actions, such as `optimize` or `step`."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from starmuster.core.action import AnyAction
from starmuster.core.ruleset import AnyRuleset
from starmuster_api.dependencies import Rules, rules_of
from starmuster_api.http.bodies import read_body
from starmuster_api.http.documenting import documented, takes
from starmuster_api.rulesets import jobs


def add_routes(router: APIRouter, ruleset: AnyRuleset) -> None:
    for action in ruleset.actions.values():
        _add_route(router, ruleset, action)


def _add_route(router: APIRouter, ruleset: AnyRuleset, action: AnyAction) -> None:
    @router.post(
        f"/{action.name}",
        name=action.name.replace("-", "_"),
        summary=action.summary,
        description=action.description,
        openapi_extra=takes(action.request_type, action.example),
        response_model=documented(action.answer_type),
    )
    async def act(
        request: Request, rules: Annotated[Rules, Depends(rules_of(ruleset.id))]
    ) -> Response:
        return await rules.respond(jobs.act, action.name, await read_body(request))
