"""What levels cost. Evaluating, generating and optimizing all price through here."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import isqrt
from typing import Annotated

from pydantic import Field

from starmuster.core.catalog import Table
from starmuster.core.errors import InvalidInput
from starmuster.core.shapes import MAX_NUMBER, about

Factor = Annotated[int, Field(ge=1, le=20)]
Proficiency = Annotated[int, Field(ge=1, le=40)]

LOWEST_ATTRIBUTE = 1
# Nothing that a build, a request or a pack can state takes a level past these.
_LEVELS = range(2 * MAX_NUMBER)


def triangle(level: int) -> int:
    """The cost chart: what a skill of this level costs."""
    return level * (level + 1) // 2


@lru_cache(maxsize=1024)
def level_for(points: int) -> int:
    """The cost chart read backwards: the highest level that the points pay for."""
    return (isqrt(8 * points + 1) - 1) // 2


def level_reaching(points: int) -> int:
    """The lowest level that holds at least this many points."""
    return level_for(points - 1) + 1 if points > 0 else 0


def specialization_cap(level: int) -> int:
    return (level + 1) // 2


def level_carrying(specialization: int) -> int:
    """The lowest level whose cap allows the specialization."""
    return max(0, 2 * specialization - 1)


def template_age_modifier(points: int) -> int:
    return level_for(points)


def template_bonus(points: int, flaw_points: int) -> int:
    return template_age_modifier(points) + level_for(flaw_points)


@dataclass(frozen=True, kw_only=True, eq=False)
class Prices(Table):
    """The pools, and the multiples of the cost chart that each kind of trait pays."""

    lowest_proficiency: Proficiency
    default_proficiency: Proficiency
    highest_proficiency: Proficiency
    area_points: Annotated[tuple[Factor, Factor, Factor], about("By rank, per proficiency level.")]
    flaw_cap: Annotated[Factor, about("Per proficiency level.")]
    movable: Annotated[int, about("Left-over CP that may move to skills.", ge=0, le=100)]
    attribute_start: Factor
    normal_limit: Annotated[Factor, about("The highest level that needs no approval.")]
    attribute_factor: Factor
    high_attribute_factor: Factor
    specialization_factor: Factor
    psionic_factor: Factor
    psionic_specialization_factor: Factor
    limiting_factor: Annotated[Factor, about("CP allowed per chart point of a limiting trait.")]

    def __post_init__(self) -> None:
        if not self.lowest_proficiency <= self.default_proficiency <= self.highest_proficiency:
            raise ValueError("default_proficiency must lie between the lowest and the highest")
        if list(self.area_points) != sorted(self.area_points, reverse=True):
            raise ValueError("area_points must run from the largest to the smallest")
        if self.attribute_start > self.normal_limit:
            raise ValueError("attribute_start may not be above normal_limit")

    def require_proficiency(self, level: int) -> None:
        """For a level in a request, where one out of range is the caller's mistake."""
        lowest, highest = self.lowest_proficiency, self.highest_proficiency
        if not lowest <= level <= highest:
            detail = f"The proficiency level must be {lowest} to {highest}."
            raise InvalidInput.at("/proficiency_level", detail)

    def _attribute(self, level: int) -> int:
        limit = self.normal_limit
        if level <= limit:
            return self.attribute_factor * (triangle(level) - triangle(self.attribute_start))
        above = self.high_attribute_factor * (triangle(level) - triangle(limit))
        return self._attribute(limit) + above

    @cached_property
    def attributes(self) -> list[int]:
        """The price of each level. Below the starting level it is negative: flaw points."""
        return [self._attribute(level) for level in _LEVELS]

    @cached_property
    def attribute_steps(self) -> dict[int, int]:
        """What one more level costs, from the starting level until the normal limit."""
        price, levels = self.attributes, range(self.attribute_start, self.normal_limit)
        return {level: price[level + 1] - price[level] for level in levels}

    @property
    def first_attribute_step(self) -> int:
        return self.attributes[self.attribute_start + 1]

    def attribute_reaching(self, points: int) -> int:
        """The lowest level that costs at least this many points."""
        return bisect_left(self.attributes, points, LOWEST_ATTRIBUTE, MAX_NUMBER)

    @cached_property
    def allowances(self) -> list[int]:
        """The CP that a limiting trait allows, by its level."""
        return [self.limiting_factor * triangle(level) for level in _LEVELS]

    @cached_property
    def paid_allowances(self) -> list[int]:
        """The same for an attribute whose free levels do not count."""
        return [max(0, price) for price in self.attributes]

    @cached_property
    def normal_points(self) -> int:
        """The highest place on the chart that needs no approval."""
        return triangle(self.normal_limit)
