"""Looks inside a shape's annotations, for input that failed its check."""

import dataclasses
import functools
from collections.abc import Iterator
from typing import Any, TypeVar, get_args, get_origin

from typing_extensions import is_typeddict

from starmuster.core.shapes import fields_of


def alternatives(hint: Any) -> Iterator[Any]:
    """The bare types that a hint allows."""
    if getattr(get_origin(hint), "__name__", "") in ("Union", "UnionType"):
        for member in get_args(hint):
            yield from alternatives(member)
    elif hasattr(hint, "__metadata__"):
        yield from alternatives(hint.__origin__)
    else:
        yield hint


@functools.cache
def bound_fields(hint: Any) -> dict[str, Any]:
    """A shape's fields with its type variables filled in; empty for any other type."""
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


def item_type(hint: Any) -> Any:
    """What a list, tuple, catalog or mapping holds; None for any other type."""
    arguments = [argument for argument in get_args(hint) if argument is not ...]
    is_container = isinstance(get_origin(hint), type) and not bound_fields(hint)
    return arguments[-1] if is_container and arguments else None
