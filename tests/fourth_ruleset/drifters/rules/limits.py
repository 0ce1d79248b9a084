"""How far a character can go."""

from drifters.content.model import DriftersContent
from drifters.schemas.options import DriftersOptions


def creation_points(content: DriftersContent, options: DriftersOptions) -> int:
    """The budget's points, doubled in a heroic game."""
    return content.budgets.points * (2 if options["heroic"] else 1)


def attribute_needed(skill: str, level: int, content: DriftersContent) -> tuple[str, int]:
    """A skill needs its attribute at the skill's own level."""
    return content.attributes[content.skills[skill].attribute].name, level
