"""Validating and pricing characters, and each ruleset's own actions."""

import functools
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import IO, Annotated, Any

import orjson
from starlette.responses import Response

from starmuster import InvalidInput, StarmusterError
from starmuster.core.contract import MAX_BATCH_SIZE, contract_of
from starmuster.core.reading import filled_lines
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import Action, AnyRuleset
from starmuster.core.shapes import Shape, about, reshape
from starmuster_api.routes.common import open_operation
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import HttpProblem, Problem
from starmuster_api.web.responses import JSON, JSON_LINES, json_line, json_response
from starmuster_api.web.workload import SMALL_BODY_BYTES, HeldStream

LineNumber = Annotated[int, about("The line of the request that this answers, from 1.")]


class LineProblem(Shape):
    """A line of a batch that could not be read."""

    line: LineNumber
    problem: Problem


async def _answer(
    call: Call, work: Callable[[bytes], Any], body: bytes, *, quick: bool
) -> Response:
    quick = quick and len(body) <= SMALL_BODY_BYTES
    return await call.services.workload.run(lambda: json_response(work(body)), quick=quick)


async def _validate(call: Call, book: AnyRulebook) -> Response:
    return await _answer(call, book.validate, await call.body(), quick=True)


async def _quote(call: Call, book: AnyRulebook) -> Response:
    body = await call.body()
    return await _answer(call, book.quote, body, quick=b'"plan"' not in body)


async def _act(action: Action, call: Call, book: AnyRulebook) -> Response:
    work = functools.partial(book.act, action.name)
    return await _answer(call, work, await call.body(), quick=False)


def _count_lines(file: IO[bytes]) -> int:
    count = sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 16), b""))
    file.seek(0)
    return count


def _reports(call: Call, book: AnyRulebook, file: IO[bytes]) -> Iterator[bytes]:
    longest = call.services.settings.max_body_bytes
    for number, line in filled_lines(file, longest):
        try:
            if len(line) > longest:
                raise HttpProblem(413, "too-large", f"A line may hold {longest:,} bytes.")
            yield json_line({"line": number, **book.validate(line)})
        except (StarmusterError, HttpProblem) as error:
            problem = HttpProblem.of(error).document(call.request_id)
            yield json_line({"line": number, "problem": problem})


async def _validate_batch(call: Call, book: AnyRulebook) -> Response:
    services = call.services
    with ExitStack() as held:
        held.enter_context(services.workload.streams.take())
        file = held.enter_context(await call.spooled_body(services.settings.max_upload_bytes))
        count = await services.workload.on_thread(lambda: _count_lines(file))
        if count > MAX_BATCH_SIZE:
            raise InvalidInput(f"A batch may hold {MAX_BATCH_SIZE:,} lines; this has {count:,}.")
        services.rate_limit.charge_characters(call.scope, count)
        reports = services.workload.paced(_reports(call, book, file), quick=False)
        return HeldStream(reports, JSON_LINES, held)


def operations(ruleset: AnyRuleset) -> list[Operation]:
    contract = contract_of(ruleset)
    example = {"build": ruleset.example_build}
    line_report = reshape(
        contract.report,
        f"{ruleset.id.title()}LineReport",
        required={"line", *contract.report.__required_keys__},
        line=LineNumber,
    )
    plan = ruleset.actions.get("plan")
    route = functools.partial(open_operation, ruleset)
    return [
        route(
            "validate",
            "/validate",
            _validate,
            summary="Validate a character",
            description="An illegal character is a 200 with all its findings. "
            "A sheet beside the build is a claim, and is checked against it.",
            takes={JSON: contract.document_input},
            examples={JSON: example},
            gives={JSON: contract.report},
        ),
        route(
            "validate_batch",
            "/validate/batch",
            _validate_batch,
            summary="Validate JSON Lines, a document a line",
            description="A bad line gets its own problem, and the rest go on.",
            takes={JSON_LINES: contract.document_input},
            examples={JSON_LINES: orjson.dumps(example).decode() + "\n"},
            gives={JSON_LINES: line_report | LineProblem},
        ),
        route(
            "quote",
            "/quote",
            _quote,
            summary="Price a character, or the change from an earlier build",
            takes={JSON: contract.quote_request},
            examples={JSON: example},
            gives={JSON: contract.quote | plan.answer_type if plan else contract.quote},
        ),
        *(
            route(
                action.name.replace("-", "_"),
                f"/{action.name}",
                functools.partial(_act, action),
                summary=action.summary,
                description=action.description,
                takes={JSON: action.request_type},
                examples={JSON: action.example},
                gives={JSON: action.answer_type},
            )
            for action in ruleset.actions.values()
        ),
    ]
