"""What levels cost."""

from collections.abc import Mapping

from drifters.content.model import DriftersContent


def level_cost(name: str, level: int, content: DriftersContent) -> int:
    """An attribute costs 2 points a level. Each level of a skill costs its own number."""
    return 2 * level if name in content.attributes.by_name else level * (level + 1) // 2


def total_cost(levels: Mapping[str, int], content: DriftersContent) -> int:
    return sum(level_cost(name, level, content) for name, level in levels.items())
