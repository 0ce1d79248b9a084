"""The OpenAPI 3.1 document, built from the operations when first asked for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import CoreModeRef, CoreRef, DefsRef, GenerateJsonSchema

from starmuster import RULESET_IDS
from starmuster.core.reading import adapter
from starmuster.core.shapes import fields_of
from starmuster_api.web.operation import Operation
from starmuster_api.web.problems import PROBLEM_JSON, Problem, title_of
from starmuster_api.web.responses import JSON_LINES

Json = dict[str, Any]

_KEY_SCHEME = {
    "type": "http",
    "scheme": "bearer",
    "description": "The owner key, or a campaign member's key.",
}


_RULESET = f"(?P<ruleset>{'|'.join(RULESET_IDS)})"
# Pydantic's references to a ruleset's own class, and to a generic one such as Crew[...].
_CONTENT_CLASSES = (
    re.compile(rf"^starmuster\.{_RULESET}\.(?!formats)[\w.]*\.(?P<name>\w+)(?=:)"),
    re.compile(rf"^starmuster\.core\.\w+\.(?P<name>\w+):\d+\[(?i:{_RULESET}).*"),
)


class _ForClientGenerators(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        """Generators make a named type for every title, and a field's only repeats its name."""
        return False

    def get_defs_ref(self, core_mode_ref: CoreModeRef) -> DefsRef:
        """Each ruleset's content has a `Skill`; here it becomes `FrontiersContentSkill`."""
        reference, mode = core_mode_ref
        for pattern in _CONTENT_CLASSES:
            found = pattern.match(reference)
            if found and not found["name"].startswith(title := found["ruleset"].title()):
                reference = CoreRef(f"{title}Content{found['name']}{reference[found.end() :]}")
        return super().get_defs_ref((reference, mode))


def openapi_document(operations: Sequence[Operation], info: Json) -> Json:
    shapes = list({id(shape): shape for op in operations for shape in _shapes_of(op)}.values())
    by_id, definitions = TypeAdapter.json_schemas(
        [(id(shape), "validation", adapter(shape)) for shape in shapes],
        ref_template="#/components/schemas/{model}",
        schema_generator=_ForClientGenerators,
    )
    schemas = {shape_id: schema for (shape_id, _), schema in by_id.items()}
    paths: Json = {}
    for operation in operations:
        described = _operation(operation, schemas)
        paths.setdefault(operation.path, {})[operation.method.lower()] = described
    statuses = sorted({status for op in operations for status in _other_statuses(op)})
    return {
        "openapi": "3.1.0",
        "info": info,
        "tags": [{"name": tag} for tag in dict.fromkeys(op.tag for op in operations)],
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "responses": {f"status{s}": _other(s, schemas) for s in statuses},
            "securitySchemes": {"key": _KEY_SCHEME},
        },
    }


def _parameters(operation: Operation) -> Iterator[tuple[str, str, Any]]:
    yield from (("path", *parameter) for parameter in operation.path_parameters.items())
    yield from (("query", *parameter) for parameter in fields_of(operation.query).items())
    yield from (("header", *parameter) for parameter in operation.request_headers.items())


def _shapes_of(operation: Operation) -> list[Any]:
    parameters = [shape for _, _, shape in _parameters(operation)]
    return [Problem, *operation.takes.values(), *operation.gives.values(), *parameters]


def _operation(operation: Operation, schemas: Mapping[int, Json]) -> Json:
    described: Json = {
        "operationId": operation.id,
        "tags": [operation.tag],
        "summary": operation.summary,
        "description": operation.description,
        "security": {"none": [], "optional": [{}, {"key": []}], "required": [{"key": []}]}[
            operation.key
        ],
        "parameters": [
            _parameter(place, name, schemas[id(shape)], operation)
            for place, name, shape in _parameters(operation)
        ],
    }
    if operation.takes:
        content = _content(operation.takes, schemas)
        for media_type, example in operation.examples.items():
            content[media_type]["example"] = example() if callable(example) else example
        described["requestBody"] = {"required": operation.body_required, "content": content}
    success = {
        "description": title_of(operation.status),
        "headers": {
            name: {"description": text, "schema": {"type": "string"}}
            for name, text in operation.response_headers.items()
        },
        "content": _content(operation.gives, schemas),
    }
    described["responses"] = {str(operation.status): _without_empty(success)} | {
        str(status): {"$ref": f"#/components/responses/status{status}"}
        for status in _other_statuses(operation)
    }
    return _without_empty(described)


def _without_empty(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}


def _parameter(place: str, name: str, schema: Json, operation: Operation) -> Json:
    schema = dict(schema)
    required = place == "path" or name in operation.query.__required_keys__
    parameter = {"name": name, "in": place, "required": required, "schema": schema}
    if "description" in schema:
        parameter["description"] = schema.pop("description")
    if "examples" in schema:
        parameter["example"] = schema.pop("examples")[0]
    return parameter


def _content(shapes: Mapping[str, Any], schemas: Mapping[int, Json]) -> Json:
    # `itemSchema` belongs to OpenAPI 3.2, which client generators do not all read.
    return {
        media_type: {"schema": {"type": "string"}, "x-itemSchema": schemas[id(shape)]}
        if media_type == JSON_LINES
        else {"schema": schemas[id(shape)]}
        for media_type, shape in shapes.items()
    }


def _other_statuses(operation: Operation) -> list[int]:
    statuses = {422, 429, 500, *operation.other_statuses}
    if operation.takes:
        statuses |= {400, 413}
    if JSON_LINES in operation.takes:
        statuses.add(408)
    if operation.key != "none":
        statuses |= {401, 403, 404, 503}
    if operation.path_parameters:
        statuses.add(404)
    return sorted(statuses)


def _other(status: int, schemas: Mapping[int, Json]) -> Json:
    problem = {PROBLEM_JSON: {"schema": schemas[id(Problem)]}} if status >= 400 else {}
    return _without_empty({"description": title_of(status), "content": problem})
