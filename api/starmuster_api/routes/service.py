"""The service's own state."""

from typing import Literal

from starlette.responses import Response

from starmuster.core.shapes import Shape
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.responses import JSON, json_response


class Health(Shape):
    """The check passed."""

    status: Literal["ok"]


async def _live(call: Call) -> Response:
    return json_response({"status": "ok"})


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
]
