"""Making characters: one, a batch or a crew."""

import functools
from contextlib import ExitStack
from typing import Annotated, Any, Literal, get_args, get_origin

from starlette.responses import Response

from starmuster.core.contract import MAX_BATCH_SIZE, contract_of
from starmuster.core.reading import BLANK, read
from starmuster.core.rulebook import AnyRulebook, Checked
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import about, bare, fields_of, reshape
from starmuster.core.stream import fresh_seed
from starmuster.formats.spreadsheet import csv_lines
from starmuster_api.routes.common import OpenQuery, open_operation
from starmuster_api.routes.exchange import export_media_types, exported_in_place, format_type
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.responses import CSV, JSON, JSON_LINES, json_line, json_response
from starmuster_api.web.workload import SMALL_BODY_BYTES, HeldStream

# A request with only these needs no search, so it takes about as long as an empty one.
_QUICK_FIELDS = frozenset({"seed", "name", "race", "role", "gender", "count", "start"})


class BatchQuery(OpenQuery, total=False):
    format: Annotated[Literal["jsonl", "csv"], about("`Accept: text/csv` also asks for CSV.")]


def _or_nothing(body: bytes) -> bytes:
    """A client with no request to send may send a blank, or null."""
    return b"{}" if body.strip(BLANK) in (b"", b"null") else body


async def _read(call: Call, shape: type[Checked]) -> Checked:
    body = _or_nothing(await call.body())
    quick = len(body) <= SMALL_BODY_BYTES
    return await call.services.workload.run(lambda: read(shape, body), quick=quick)


async def _one(call: Call, book: AnyRulebook, request: Checked) -> Response:
    def answer() -> Response:
        document = book.generator(request)(request.get("seed") or fresh_seed())
        if "export" in call.query:
            return exported_in_place(book, document, call.query["export"])
        return json_response(document)

    return await call.services.workload.run(answer, quick=request.keys() <= _QUICK_FIELDS)


async def _generate(call: Call, book: AnyRulebook) -> Response:
    return await _one(call, book, await _read(call, book.ruleset.request_type))


async def _generate_from_query(call: Call, book: AnyRulebook) -> Response:
    fields = fields_of(book.ruleset.request_type)
    return await _one(call, book, {k: value for k, value in call.query.items() if k in fields})


async def _batch(call: Call, book: AnyRulebook) -> Response:
    workload = call.services.workload
    request = await _read(call, book.contract.batch_request)
    quick = request.keys() <= _QUICK_FIELDS
    with ExitStack() as held:
        held.enter_context(workload.streams.take())
        documents = await workload.run(lambda: book.batch_of(request), quick=quick)
        call.services.rate_limit.charge_characters(call.scope, request["count"])
        accepted = "csv" if CSV in call.headers.get("accept", "").lower() else "jsonl"
        if call.query.get("format", accepted) == "csv":
            rows = map(str.encode, csv_lines(book, documents))
            return HeldStream(workload.paced(rows, quick=quick), CSV, held)
        return HeldStream(workload.paced(map(json_line, documents), quick=quick), JSON_LINES, held)


async def _crew(call: Call, book: AnyRulebook) -> Response:
    body = _or_nothing(await call.body())

    def answer() -> Response:
        crew = book.crew(body)
        if "export" in call.query:
            return exported_in_place(book, crew["characters"], call.query["export"])
        return json_response(crew)

    return await call.services.workload.run(answer)


def _fits_a_query(hint: Any) -> bool:
    kind = bare(hint)
    if get_origin(kind) is list:
        return _fits_a_query(get_args(kind)[0])
    return kind in (str, int, bool) or get_origin(kind) is Literal


def operations(ruleset: AnyRuleset) -> list[Operation]:
    contract = contract_of(ruleset)
    export: Any = Annotated[format_type(ruleset), about("Answer in this format instead.")]
    query = reshape(OpenQuery, "GenerateQuery", export=export)
    simple = {k: hint for k, hint in fields_of(ruleset.request_type).items() if _fits_a_query(hint)}
    route = functools.partial(open_operation, ruleset)
    return [
        route(
            "generate",
            "/generate",
            _generate,
            summary="Generate a character",
            description="Every constraint holds in the answer, or a 422 names the clash. "
            "The same seed, request and content version give the same bytes.",
            query=query,
            takes={JSON: ruleset.request_type},
            body_required=False,
            examples={JSON: ruleset.example_request},
            gives=export_media_types(ruleset, contract.document),
        ),
        route(
            "generate_from_query",
            "/generate",
            _generate_from_query,
            method="GET",
            summary="Generate a character from query parameters",
            query=reshape(query, "SimpleRequest", **simple),
            blank_is_absent=frozenset(simple),
            gives=export_media_types(ruleset, contract.document),
        ),
        route(
            "generate_batch",
            "/generate/batch",
            _batch,
            summary=f"Stream up to {MAX_BATCH_SIZE:,} characters as JSON Lines or CSV",
            description="Each line's seed reproduces it alone, and `start` gives any slice.",
            query=BatchQuery,
            takes={JSON: contract.batch_request},
            examples={JSON: {"seed": "town", "count": 3}},
            gives={JSON_LINES: contract.document, CSV: str},
        ),
        route(
            "generate_crew",
            "/generate/crew",
            _crew,
            summary="Generate a named crew, or any list of members",
            query=query,
            takes={JSON: contract.crew_request},
            examples={JSON: {"seed": "k3x9", "crew": "free trader"}},
            gives=export_media_types(ruleset, contract.crew, many=True),
        ),
    ]
