"""Characters in other tools' formats: export and import."""

import functools
from typing import Annotated, Any, Literal

from starlette.responses import Response

from starmuster.core.contract import contract_of
from starmuster.core.errors import InvalidInput
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import about
from starmuster.formats.exporting import (
    FORMATS,
    AnyDocument,
    actor_type,
    export,
    format_named,
    formats_of,
)
from starmuster.formats.importing import import_character, import_example, imported_shape
from starmuster_api.routes.common import open_operation
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import not_found
from starmuster_api.web.responses import JSON, TEXT, content_disposition, json_response
from starmuster_api.web.workload import SMALL_BODY_BYTES

EXPORT_HEADERS = {
    "Content-Disposition": "A file name.",
    "Starmuster-Left-Out": "What a lossy format could not hold.",
}
# A sheet holds users' text and is served from the API's origin, so it may run and load nothing.
_INERT = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
# An actor in place of a route's own JSON has a media type of its own, so that a generated client
# does not make every caller tell a document from an actor.
_ACTOR_IN_PLACE = "application/vnd.foundry.actor+json"

_annotated: Any = Annotated
_literal: Any = Literal
_list: Any = list


def format_type(ruleset: AnyRuleset) -> Any:
    return _literal[tuple(formats_of(ruleset))]


def export_media_types(
    ruleset: AnyRuleset, json_shape: Any = None, *, many: bool = False
) -> dict[str, Any]:
    """What a route that exports may answer, beside its own JSON if it has any."""
    shapes: dict[str, Any] = {JSON: json_shape} if json_shape else {}
    for name in formats_of(ruleset):
        if name == "foundry":
            actors = _list[actor_type(ruleset)] if many else actor_type(ruleset)
            shapes[_ACTOR_IN_PLACE if json_shape else JSON] = actors
        else:
            shapes[FORMATS[name].media_type] = str
    return shapes


def export_response(
    book: AnyRulebook, characters: AnyDocument | list[AnyDocument], format_name: str
) -> Response:
    try:
        kind = FORMATS[format_named(book.ruleset, format_name)]
    except InvalidInput as error:
        raise not_found(error.detail) from None
    written = export(book, characters, format_name)
    name = "crew" if isinstance(characters, list) else characters["sheet"]["name"]
    headers = {
        "Content-Disposition": content_disposition(name, kind.extension),
        "Content-Security-Policy": _INERT,
    }
    if written.left_out:
        headers["Starmuster-Left-Out"] = ", ".join(written.left_out)
    return Response(written.text, headers=headers, media_type=kind.media_type)


def exported_in_place(
    book: AnyRulebook, characters: AnyDocument | list[AnyDocument], format_name: str
) -> Response:
    """For `?export=` on a route that otherwise answers with JSON of its own."""
    response = export_response(book, characters, format_name)
    if response.media_type == JSON:
        response.headers["Content-Type"] = _ACTOR_IN_PLACE
    return response


async def _export(call: Call, book: AnyRulebook) -> Response:
    body = await call.body()

    def answer() -> Response:
        document = book.completed(book.read_document(body))
        return export_response(book, document, call.path_params["format"])

    return await call.services.workload.run(answer, quick=len(body) <= SMALL_BODY_BYTES)


async def _import(call: Call, book: AnyRulebook) -> Response:
    body = await call.body()
    return await call.services.workload.run(lambda: json_response(import_character(book, body)))


def operations(ruleset: AnyRuleset) -> list[Operation]:
    contract = contract_of(ruleset)
    route = functools.partial(open_operation, ruleset)
    named = _annotated[format_type(ruleset), about("Which format.", examples=["text"])]
    return [
        route(
            "export",
            "/export/{format}",
            _export,
            summary="Export a character as a stat block, a sheet or a virtual tabletop's actor",
            path_parameters={"format": named},
            takes={JSON: contract.document_input},
            examples={JSON: {"build": ruleset.example_build}},
            gives=export_media_types(ruleset),
            response_headers=EXPORT_HEADERS,
        ),
        route(
            "import",
            "/import",
            _import,
            summary="Import a pasted stat block or a Foundry actor",
            description="Its figures are claims to check. Lines not understood come back.",
            takes={TEXT: str, JSON: actor_type(ruleset)},
            examples={TEXT: lambda: import_example(ruleset)},
            gives={JSON: imported_shape(ruleset)},
        ),
    ]
