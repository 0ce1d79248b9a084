"""Drops null fields and corrects the spelling of fixed words, in input that failed its check."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

from starmuster.core.shapes import TypeHint
from starmuster.core.text import name_key
from starmuster.core.type_hints import alternatives, bound_fields, item_type


class _Place:
    """What may stand at one place in a shape. A union's members are taken together."""

    def __init__(self, hints: Iterable[TypeHint]) -> None:
        kinds = [kind for hint in hints for kind in alternatives(hint)]
        self.takes_null = type(None) in kinds or Any in kinds
        words = [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]
        self._words = {} if str in kinds else {name_key(str(word)): word for word in words}
        shapes = [bound_fields(kind) for kind in kinds]
        self._fields = {
            name: _Place(other[name] for other in shapes if name in other)
            for name in dict.fromkeys(name for shape in shapes for name in shape)
        }
        items = [item for kind in kinds if (item := item_type(kind))]
        self._item = _Place(items) if items else None

    def normalized(self, value: object) -> object:
        if isinstance(value, str):
            return self._words.get(name_key(value), value) if self._words else value
        if self._fields and isinstance(value, Mapping):
            return self._normalized_fields(value)
        if self._item and isinstance(value, Mapping):
            return {name: self._item.normalized(inner) for name, inner in value.items()}
        if self._item and isinstance(value, list):
            return [self._item.normalized(inner) for inner in value]
        return value

    def _normalized_fields(self, given: Mapping[str, object]) -> dict[str, object]:
        kept = {}
        for name, value in given.items():
            place = self._fields.get(name)
            if place is None:
                kept[name] = value
            elif value is not None or place.takes_null:
                kept[name] = place.normalized(value)
        return kept


@functools.cache
def _place_of(shape: TypeHint) -> _Place:
    return _Place([shape])


def normalized(shape: TypeHint, data: object) -> object:
    """A copy with each null field left out, and each fixed word spelt as the shape spells it."""
    return _place_of(shape).normalized(data)
