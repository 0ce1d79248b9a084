"""Looks inside a shape's annotations."""

import dataclasses
import functools
from collections.abc import Iterator
from types import UnionType
from typing import Annotated, TypeVar, Union, get_args, get_origin

from typing_extensions import is_typeddict

from starmuster.core.shapes import TypeHint, fields_of, origin_of


def alternatives(hint: TypeHint) -> Iterator[TypeHint]:
    """The bare types that a hint allows."""
    if origin_of(hint) in (Union, UnionType):
        for member in get_args(hint):
            yield from alternatives(member)
    elif origin_of(hint) is Annotated:
        yield from alternatives(get_args(hint)[0])
    else:
        yield hint


@functools.cache
def bound_fields(hint: TypeHint) -> dict[str, TypeHint]:
    """A shape's fields with its type variables filled in; empty for any other type."""
    shape = origin_of(hint)
    if not (is_typeddict(shape) or dataclasses.is_dataclass(shape)):
        return {}
    bound = dict(zip(getattr(shape, "__parameters__", ()), get_args(hint), strict=False))
    return {name: _bind(field, bound) for name, field in fields_of(shape).items()}


def required_fields(hint: TypeHint) -> set[str]:
    """The fields of a dataclass that have no default."""
    return {
        field.name
        for field in dataclasses.fields(origin_of(hint))
        if field.default is field.default_factory is dataclasses.MISSING
    }


def _bind(hint: TypeHint, bound: dict[TypeVar, TypeHint]) -> TypeHint:
    if isinstance(hint, TypeVar):
        return bound.get(hint, hint)
    free = getattr(hint, "__parameters__", ()) if get_origin(hint) else ()
    return hint[tuple(bound.get(name, name) for name in free)] if free else hint


def item_type(hint: TypeHint) -> TypeHint:
    """What a list, tuple, catalog or mapping holds; None for any other type."""
    arguments = [argument for argument in get_args(hint) if argument is not ...]
    is_container = isinstance(get_origin(hint), type) and not bound_fields(hint)
    return arguments[-1] if is_container and arguments else None
