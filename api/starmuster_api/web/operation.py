"""One route, declared once for both serving and the schema.

A body reaches the rules as bytes and is checked there, by the code that the command line and
library users also call. So shapes here describe; only `query` is checked before the handler.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from starlette.responses import Response

from starmuster.core.shapes import Shape

if TYPE_CHECKING:
    from starmuster_api.web.call import Call


class NoQuery(Shape):
    pass


@dataclass(frozen=True, kw_only=True)
class Operation:
    id: str
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
    path: str
    tag: str
    summary: str
    description: str = ""
    handler: Callable[["Call"], Awaitable[Response]]
    key: Literal["none", "optional", "required"] = "none"

    # A Shape whose fields are the query parameters.
    query: Any = NoQuery
    # Those that an HTML form sends with no value when its box is left empty.
    blank_is_absent: frozenset[str] = frozenset()
    # Types by name. `about("...", examples=[...])` on a type gives the parameter's example.
    path_parameters: Mapping[str, Any] = field(default_factory=dict)
    request_headers: Mapping[str, Any] = field(default_factory=dict)
    # Shapes by media type. For JSON Lines the shape is one line's.
    takes: Mapping[str, Any] = field(default_factory=dict)
    body_required: bool = True
    # A working body for each media type; a callable is asked when the schema is built.
    examples: Mapping[str, Any] = field(default_factory=dict)

    status: int = 200
    gives: Mapping[str, Any] = field(default_factory=dict)
    # Descriptions by name.
    response_headers: Mapping[str, str] = field(default_factory=dict)
    # Statuses beyond those that follow from the body, the key and the path.
    other_statuses: tuple[int, ...] = ()
