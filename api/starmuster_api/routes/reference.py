"""What a ruleset holds: its options, catalogs and rules."""

import functools
import operator
from collections.abc import Callable
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args, get_origin

from starlette.responses import Response

from starmuster import RULESET_IDS
from starmuster.core.catalog import Catalog
from starmuster.core.contract import contract_of
from starmuster.core.document import OptionsT, PackRef
from starmuster.core.findings import Rule
from starmuster.core.reading import adapter
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import Shape, about, fields_of, reshape
from starmuster.core.text import name_key, suggestion
from starmuster.formats.exporting import formats_of
from starmuster_api.routes.common import open_operation
from starmuster_api.web.call import Call
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import not_found
from starmuster_api.web.responses import JSON, json_response, revalidated

T = TypeVar("T")

_annotated: Any = Annotated
_literal: Any = Literal
_list: Any = list
_REVALIDATED: dict[str, Any] = {
    "method": "GET",
    "response_headers": {"ETag": "Send it as If-None-Match to get a 304 while nothing changed."},
    "other_statuses": (304,),
}


class RulesetInfo(Shape, Generic[OptionsT]):
    """A ruleset, and what it offers."""

    id: str
    title: str
    description: str
    credits: str
    content: Annotated[str, about("The version of the built-in content.")]
    packs: list[PackRef]
    options: OptionsT
    option_descriptions: dict[str, str]
    catalogs: list[str]
    actions: Annotated[list[str], about("This ruleset's own routes.")]
    export_formats: list[str]


class Listing(Shape, Generic[T]):
    """Every entry, in the order of the content."""

    items: list[T]


class RuleList(Shape):
    """Every rule that a finding can name."""

    items: list[Rule]


def _any_of(shapes: list[Any]) -> Any:
    return functools.reduce(operator.or_, shapes)


@functools.cache
def _entry_types(ruleset: AnyRuleset) -> dict[str, Any]:
    fields = fields_of(ruleset.content_type).items()
    return {kind: get_args(hint)[0] for kind, hint in fields if get_origin(hint) is Catalog}


@functools.cache
def _info_shape(ruleset: AnyRuleset) -> Any:
    return contract_of(ruleset).shape(RulesetInfo, "Info")


@functools.cache
def _option_descriptions(ruleset: AnyRuleset) -> dict[str, str]:
    options = adapter(ruleset.options_type).json_schema()["properties"]
    return {name: option.get("description", "") for name, option in options.items()}


def _info(book: AnyRulebook) -> RulesetInfo[Any]:
    ruleset = book.ruleset
    return {
        "id": ruleset.id,
        "title": ruleset.title,
        "description": ruleset.description,
        "credits": ruleset.credits,
        "content": book.version,
        "packs": book.packs,
        "options": book.options_for({}),
        "option_descriptions": _option_descriptions(ruleset),
        "catalogs": list(_entry_types(ruleset)),
        "actions": list(ruleset.actions),
        "export_formats": formats_of(ruleset),
    }


async def _revalidated(call: Call, book: AnyRulebook, write: Callable[[], bytes]) -> Response:
    """Packs can make the content many times its built-in size."""
    held = call.headers.get("if-none-match", "")
    return await call.services.workload.run(
        lambda: revalidated(write(), held), quick=not book.packs
    )


async def _listing(call: Call, book: AnyRulebook, kind: str) -> Response:
    write = adapter(_list[_entry_types(book.ruleset)[kind]]).dump_json
    entries = list(getattr(book.content, kind))
    return await _revalidated(call, book, lambda: b'{"items":%b}' % write(entries))


async def _rulesets(call: Call) -> Response:
    return json_response({"items": [_info(call.services.shelf[name]) for name in RULESET_IDS]})


async def _ruleset(call: Call, book: AnyRulebook) -> Response:
    return json_response(_info(book))


async def _catalog(call: Call, book: AnyRulebook) -> Response:
    asked, kinds = call.path_params["kind"], _entry_types(book.ruleset)
    for kind in kinds:
        if name_key(kind) == name_key(asked):
            return await _listing(call, book, kind)
    raise not_found(f"There is no catalog {asked[:80]!r}.{suggestion(asked, kinds)}")


async def _content(call: Call, book: AnyRulebook) -> Response:
    write = adapter(book.ruleset.content_type).dump_json
    return await _revalidated(call, book, lambda: write(book.content))


async def _rules(call: Call, book: AnyRulebook) -> Response:
    return await _listing(call, book, "rules")


async def _rule(call: Call, book: AnyRulebook) -> Response:
    asked = call.path_params["id"][:80]
    rule = book.content.rules.find(asked)
    if rule is None:
        raise not_found(book.content.rules.unknown(asked, "rule"))
    return await _revalidated(call, book, lambda: adapter(Rule).dump_json(rule))


def list_operation(rulesets: list[AnyRuleset]) -> Operation:
    infos = _list[_any_of([_info_shape(ruleset) for ruleset in rulesets])]
    return Operation(
        id="list_rulesets",
        method="GET",
        path="/v1/rulesets",
        tag="Service",
        summary="List the rulesets",
        handler=_rulesets,
        gives={JSON: reshape(Listing, "RulesetList", items=infos)},
    )


def operations(ruleset: AnyRuleset) -> list[Operation]:
    kinds = _entry_types(ruleset)
    entries = _any_of([_list[entry] for entry in dict.fromkeys(kinds.values())])
    kind = _annotated[_literal[tuple(kinds)], about("Which list.", examples=["skills"])]
    rule_id = Annotated[str, about("The `rule` of a finding.", examples=["sheet_mismatch"])]
    route = functools.partial(open_operation, ruleset)
    return [
        route(
            "describe",
            "",
            _ruleset,
            method="GET",
            summary="Describe the ruleset: options with defaults, content version, credits",
            gives={JSON: _info_shape(ruleset)},
        ),
        route(
            "catalog",
            "/catalog/{kind}",
            _catalog,
            summary="List one kind of content",
            path_parameters={"kind": kind},
            gives={JSON: contract_of(ruleset).shape(Listing, "Catalog", items=entries)},
            **_REVALIDATED,
        ),
        route(
            "content",
            "/content",
            _content,
            summary="Get all the content, tables of numbers included",
            description="A homebrew pack has this schema.",
            gives={JSON: ruleset.content_type},
            **_REVALIDATED,
        ),
        route(
            "list_rules",
            "/rules",
            _rules,
            summary="List the rules, with their origins and rulings",
            gives={JSON: RuleList},
            **_REVALIDATED,
        ),
        route(
            "get_rule",
            "/rules/{id}",
            _rule,
            summary="Explain the rule that a finding names",
            path_parameters={"id": rule_id},
            gives={JSON: Rule},
            **_REVALIDATED,
        ),
    ]
