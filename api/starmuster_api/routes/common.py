"""What the open routes of a ruleset share."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Any

from starlette.responses import Response

from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import Name, Shape, about
from starmuster_api.campaigns.serving import NO_STORE, campaign_rulebook
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation


class OpenQuery(Shape, total=False):
    campaign: Annotated[Name, about("With a key: use this campaign's options and packs.")]


def open_operation(
    ruleset: AnyRuleset,
    name: str,
    path: str,
    handler: Callable[[Call, AnyRulebook], Awaitable[Response]],
    **details: Any,
) -> Operation:
    """A route under /v1/{ruleset} whose handler gets the rulebook that the request asks for."""

    async def with_rulebook(call: Call) -> Response:
        if "campaign" not in call.query:
            return await handler(call, call.services.shelf[ruleset.id])
        response = await handler(call, await campaign_rulebook(call, ruleset))
        response.headers.update(NO_STORE)
        return response

    defaults: dict[str, Any] = {"method": "POST", "query": OpenQuery}
    return Operation(
        id=f"{ruleset.id}_{name}",
        path=f"/v1/{ruleset.id}{path}",
        tag=ruleset.title,
        handler=with_rulebook,
        key="optional",
        **defaults | details,
    )
