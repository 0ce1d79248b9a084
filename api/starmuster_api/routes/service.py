"""The service's own state."""

from typing import Literal

from starlette.responses import Response

from starmuster.core.shapes import Shape
from starmuster_api.campaigns.serving import NO_STORE, credential_of, storage_problems
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.responses import JSON, TEXT, json_response


class Health(Shape):
    """The check passed."""

    status: Literal["ok"]


async def _live(call: Call) -> Response:
    return json_response({"status": "ok"})


async def _ready(call: Call) -> Response:
    with storage_problems(call):
        await call.services.store.check()
    return json_response({"status": "ok"}, headers=NO_STORE)


async def _metrics(call: Call) -> Response:
    credential = credential_of(call)
    # The owner needs no database, so metrics go on while it is away.
    if not credential.is_owner:
        with storage_problems(call):
            (await call.services.store.read(credential.caller)).must_be("owner")
    figures = await call.services.workload.run(call.services.metrics.render)
    return Response(figures, headers=NO_STORE, media_type=f"{TEXT}; version=0.0.4")


OPERATIONS = [
    Operation(
        id="liveness",
        method="GET",
        path="/healthz",
        tag="Service",
        summary="Say that the process is alive",
        handler=_live,
        gives={JSON: Health},
    ),
    Operation(
        id="readiness",
        method="GET",
        path="/readyz",
        tag="Service",
        summary="Say that the database answers too",
        handler=_ready,
        gives={JSON: Health},
        other_statuses=(503,),
    ),
    Operation(
        id="metrics",
        method="GET",
        path="/metrics",
        tag="Service",
        summary="Give Prometheus metrics, to the owner key",
        handler=_metrics,
        key="required",
        gives={TEXT: str},
    ),
]
