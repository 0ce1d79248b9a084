"""JSON shapes that several features share."""

import functools
import operator
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Generic, TypeVar

from pydantic import AfterValidator, Field

from starmuster import RULESET_IDS, registry
from starmuster.core.ruleset import AnyRuleset
from starmuster.core.shapes import Shape, TypeHint, about, reshape, subscript
from starmuster_api.ids import ID_PATTERN

MAX_PAGE = 200
USUAL_PAGE = 50

T = TypeVar("T")


def _real_time(text: str) -> str:
    datetime.fromisoformat(text)
    return text


Id = Annotated[str, Field(pattern=ID_PATTERN)]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{32,64}$")]
Time = Annotated[
    str,
    about("In UTC, as RFC 3339.", pattern=r"^[0-9-]{10}T[0-9:.]{12}Z$"),
    AfterValidator(_real_time),
]
Author = Annotated[str, about("A member's id, or `owner`.", pattern="^(owner|[0-9a-f]{28})$")]


class Signature(Shape):
    """Who did something, and when."""

    by: Author
    at: Time


class Page(Shape, Generic[T]):
    """One page of a list."""

    items: list[T]
    next: Annotated[str | None, about("The `cursor` of the next page; null on the last.")]


def page_of(item: TypeHint, name: str) -> TypeHint:
    return reshape(Page, name, items=subscript(list, item))


def any_of(shapes: Iterable[TypeHint]) -> TypeHint:
    return functools.reduce(operator.or_, shapes)


def rulesets() -> list[AnyRuleset]:
    return [registry.ruleset(name) for name in RULESET_IDS]


def any_ruleset(shape_for: Callable[[AnyRuleset], TypeHint]) -> TypeHint:
    """A union of each ruleset's shape. The campaign says which one applies."""
    return any_of(map(shape_for, rulesets()))
