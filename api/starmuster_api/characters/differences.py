"""What differs between two JSON values, in time that grows with their size."""

from collections.abc import Iterator
from typing import Any

from starmuster.core.errors import pointer_to
from starmuster_api.characters.schemas import Difference

_ABSENT: Any = object()


def differences(before: Any, after: Any, pointer: str = "") -> Iterator[Difference]:
    """A pointer leads into `after`, or into `before` for what is gone."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for name in before | after:
            place = pointer + pointer_to(name)
            yield from differences(before.get(name, _ABSENT), after.get(name, _ABSENT), place)
    elif isinstance(before, list) and isinstance(after, list):
        yield from _in_lists(before, after, pointer)
    elif before is _ABSENT:
        yield {"pointer": pointer, "after": after}
    elif after is _ABSENT:
        yield {"pointer": pointer, "before": before}
    else:
        yield {"pointer": pointer, "before": before, "after": after}


def _in_lists(before: list[Any], after: list[Any], pointer: str) -> Iterator[Difference]:
    """Entries pair by name where they have one, so that one added does not shift the rest."""
    old, new = _by_identity(before), _by_identity(after)
    if old.keys() == new.keys() and list(old) != list(new):
        yield {"pointer": pointer, "before": before, "after": after}
        return
    for identity in old | new:
        index, value = new.get(identity) or (old[identity][0], _ABSENT)
        yield from differences(old.get(identity, (0, _ABSENT))[1], value, f"{pointer}/{index}")


def _by_identity(entries: list[Any]) -> dict[tuple[str, int], tuple[int, Any]]:
    seen: dict[str, int] = {}
    found = {}
    for index, entry in enumerate(entries):
        name = entry.get("name") if isinstance(entry, dict) else entry
        name = name if isinstance(name, str) else ""
        seen[name] = seen.get(name, 0) + 1
        found[name, seen[name]] = index, entry
    return found
