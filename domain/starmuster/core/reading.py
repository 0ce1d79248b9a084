"""Checks input against a shape, and says where it is wrong and what would be right."""

import dataclasses
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import IO, Any, TypeVar, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from typing_extensions import is_typeddict

from starmuster.core.errors import FieldError, InvalidInput, MalformedInput, pointer_to
from starmuster.core.shapes import fields_of
from starmuster.core.text import suggestion

T = TypeVar("T")
# JSON text, or the data that it would hold.
Source = bytes | str | Mapping[str, Any]

MAX_ERRORS = 50
# Pydantic gives all its errors or none, and each takes a kilobyte.
_TOO_MANY_TO_READ = 5000
# White space, and the bytes of a byte-order mark.
BLANK = b"\xef\xbb\xbf \t\r\n"
_UNKNOWN_FIELD = ("extra_forbidden", "unexpected_keyword_argument")


# Building an adapter is slow, and there is one for each shape.
adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        detail = f"Byte {error.start} is not UTF-8. Save the text as UTF-8 and send it again."
        raise MalformedInput.at("", detail) from None


def filled_lines(file: IO[bytes], longest: int) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, with its number; one too long is cut a byte past the limit."""
    for number, line in enumerate(iter(lambda: file.readline(longest + 1), b""), 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = file.readline(longest)
        if len(line) > longest or line.strip(BLANK):
            yield number, line


def read(shape: type[T], source: Source | Sequence[Any]) -> T:
    """The checked value, or InvalidInput with a pointer to each field at fault."""
    validator = adapter(shape).validator
    value: T
    try:
        if isinstance(source, bytes):
            source = decode(source)
        if isinstance(source, str):
            value = validator.validate_json(source)
        else:
            value = validator.validate_python(source)
    except ValidationError as error:
        raise _explained(shape, error) from None
    return value


def _explained(shape: Any, error: ValidationError) -> InvalidInput:
    if error.error_count() > _TOO_MANY_TO_READ:
        detail = f"{error.error_count():,} fields are unknown or wrong. Is this the right document?"
        return InvalidInput.at("", detail)
    details = error.errors(include_url=False)[:MAX_ERRORS]
    if details[0]["type"] == "json_invalid":
        return MalformedInput.at("", details[0]["msg"] + ".")
    by_pointer: dict[str, FieldError] = {}
    for detail in details:
        found = _field_error(shape, detail)
        by_pointer.setdefault(found["pointer"], found)
    return InvalidInput.of(list(by_pointer.values()))


def _field_error(shape: Any, error: ErrorDetails) -> FieldError:
    kind, location = error["type"], error["loc"]
    if kind in _UNKNOWN_FIELD:
        path, parents = _walk(shape, location[:-1])
        field = str(location[-1])
        known = dict.fromkeys(name for parent in parents for name in _fields(parent))
        detail = f"There is no field {field[:80]!r}.{suggestion(field, known)}"
        return {"pointer": pointer_to(*path, field), "detail": detail}
    path, _ = _walk(shape, location)
    if kind == "missing":
        detail = "This field is required."
    elif kind == "string_pattern_mismatch" and not str(error["input"]).strip():
        detail = "This must not be blank."
    else:
        detail = error["msg"].removeprefix("Value error, ").rstrip(".") + "."
    return {"pointer": pointer_to(*path), "detail": detail}


def _walk(shape: Any, location: Sequence[str | int]) -> tuple[list[str | int], list[Any]]:
    """The part of pydantic's location that is a path in the input, and the types at its end.

    Pydantic also puts the names of union members in a location, which a JSON Pointer cannot hold.
    """
    path: list[str | int] = []
    here = list(_alternatives(shape))
    for step in location:
        tagged = [hint for hint in here if len(here) > 1 and _is_tagged(hint, step)]
        inner = [kind for hint in here for kind in _inside(hint, step)]
        if tagged:
            here = tagged
        elif inner:
            path.append(step)
            here = inner
    return path, here


def _alternatives(hint: Any) -> Iterator[Any]:
    origin = get_origin(hint)
    if getattr(origin, "__name__", "") in ("Union", "UnionType"):
        for member in get_args(hint):
            if member is not type(None):
                yield from _alternatives(member)
    elif hasattr(hint, "__metadata__"):
        yield from _alternatives(hint.__origin__)
    else:
        yield hint


@functools.cache
def _fields(hint: Any) -> dict[str, Any]:
    shape = get_origin(hint) or hint
    if not (is_typeddict(shape) or dataclasses.is_dataclass(shape)):
        return {}
    bound = dict(zip(getattr(shape, "__parameters__", ()), get_args(hint), strict=False))
    return {name: _bind(field, bound) for name, field in fields_of(shape).items()}


def _bind(hint: Any, bound: dict[Any, Any]) -> Any:
    if isinstance(hint, TypeVar):
        return bound.get(hint, hint)
    free = getattr(hint, "__parameters__", ()) if get_origin(hint) else ()
    return hint[tuple(bound.get(name, name) for name in free)] if free else hint


def _is_tagged(hint: Any, tag: str | int) -> bool:
    literals = (get_args(kind) for field in _fields(hint).values() for kind in _alternatives(field))
    return getattr(hint, "__name__", None) == tag or (tag,) in literals


def _inside(hint: Any, step: str | int) -> Iterator[Any]:
    if fields := _fields(hint):
        if step in fields:
            yield from _alternatives(fields[str(step)])
    elif arguments := [argument for argument in get_args(hint) if argument is not ...]:
        is_mapping = get_origin(hint) in (dict, Mapping)
        if step != "[key]" and is_mapping != isinstance(step, int):
            yield from _alternatives(arguments[-1])
