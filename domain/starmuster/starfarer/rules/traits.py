"""What a character holds. `pointer` is empty, and `sent` None, for what the build does not list."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from starmuster.starfarer.content.entries import TraitEntry, TraitField
from starmuster.starfarer.content.indexes import SkillRef, labelled
from starmuster.starfarer.rules.prices import level_for, triangle


@dataclass(slots=True, eq=False)
class HeldSpecialization:
    name: str
    factor: int
    level: int = 0
    free: int = 0
    # The level of the primary that a psionic specialization needs, which is also its surcharge.
    minimum: int = 0
    own_cost: int | None = None
    pointer: str = ""
    sent: Mapping[str, Any] | None = None

    def price(self, level: int) -> int:
        if self.own_cost is not None and level == self.level:
            return self.own_cost
        free = self.free and triangle(self.free)
        return self.factor * (triangle(level) - free) + (level and self.minimum)


@dataclass(slots=True, eq=False)
class HeldSkill:
    """A skill or a primary psionic."""

    ref: SkillRef
    limit: str | None
    level: int = 0
    free: int = 0
    factor: int = 1
    banked: int = 0
    # Its place on the cost chart, free levels and banked CP included.
    points: int = 0
    free_points: int = 0
    pointer: str = ""
    sent: Mapping[str, Any] | None = None
    specializations: dict[str, HeldSpecialization] = field(default_factory=dict)

    def set_level(self, level: int, banked: int = 0) -> None:
        self.level, self.banked, self.points = level, banked, triangle(level) + banked

    def price(self, points: int) -> int:
        """What is paid to stand at this place on the chart; negative if free levels are sold."""
        return self.factor * (points - self.free_points)

    @property
    def cost(self) -> int:
        """What is paid for it and its specializations."""
        cost = self.price(self.points)
        for special in self.specializations.values():
            cost += special.price(special.level)
        return cost


@lru_cache(maxsize=1024)
def split_points(points: int) -> tuple[int, int]:
    """A place on the cost chart as a level and banked CP."""
    level = level_for(points)
    return level, points - triangle(level)


@dataclass(slots=True, eq=False)
class HeldTrait:
    """An ability, perk or flaw. `cost`, `size` and `essence` are totals for its level."""

    kind: TraitField
    name: str
    entry: TraitEntry | None
    subject: str | None = None
    level: int = 0
    cost: int = 0
    size: int = 0
    essence: int = 0
    pointer: str = ""
    sent: Mapping[str, Any] | None = None
    has_levels: bool = False

    @property
    def label(self) -> str:
        return labelled(self.name, self.subject)

    def set_level(self, level: int) -> None:
        if entry := self.entry:
            gained = level - self.level
            self.cost += gained * entry.cost
            self.size += gained * entry.size
            self.essence += gained * entry.essence
        self.level = level
        self.has_levels = level > 1 or (entry is not None and entry.max_level > 1)
