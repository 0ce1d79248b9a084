"""The one solver."""

from collections.abc import Iterable

from drifters.content.model import DriftersContent
from drifters.rules import limits


def cheapest_levels(targets: Iterable[tuple[str, int]], content: DriftersContent) -> dict[str, int]:
    """The least levels that reach the targets. It is exact, since a higher level never saves."""
    levels: dict[str, int] = {}
    for name, level in targets:
        needs = [(name, level)]
        if name in content.skills.by_name:
            needs.append(limits.attribute_needed(name, level, content))
        for needed, least in needs:
            levels[needed] = max(least, levels.get(needed, 0))
    return levels
