"""Every way to reach the targets that no other way beats in both attribute and skill CP.

Skills hang from the traits that limit them, in trees whose roots are attributes. Each tree is
solved for each level of its root, and the trees are then combined.
"""

import operator
from typing import NamedTuple

from starmuster.core.errors import Unsatisfiable
from starmuster.starfarer.content.checks import MAX_LIMIT_CHAIN
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import triangle
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.solve.minimums import limiting_skill
from starmuster.starfarer.solve.targets import Goal

# The level that each skill is taken to.
Levels = tuple[tuple[HeldSkill, int], ...]


class Way(NamedTuple):
    """CP added to each area, and flaw points given up by buying attributes back."""

    attributes: int = 0
    flaws: int = 0
    skills: int = 0
    attribute_levels: tuple[tuple[str, int], ...] = ()
    skill_levels: Levels = ()


class Search:
    def __init__(self, character: Character, goals: list[Goal]) -> None:
        self._character = character
        self._costs: dict[Goal, dict[int, int]] = {}
        self._limited_by: dict[str | None, list[Goal]] = {}
        self._solved: dict[tuple[str | None, int], tuple[int, Levels] | None] = {}
        self._reached: dict[str, Goal] = {goal.skill.ref.key: goal for goal in goals}
        self._entered: set[str] = set()
        for goal in goals:
            self._enter(goal)

    def _enter(self, goal: Goal) -> None:
        self._costs[goal] = goal.costs(self._character)
        limit = goal.skill.limit
        self._limited_by.setdefault(limit, []).append(goal)
        if limit is None or limit in self._character.attributes or limit in self._entered:
            return
        self._entered.add(limit)
        # Whichever category of the limiting skill is highest already is the cheapest to raise.
        limiting = limiting_skill(self._character, limit)
        if limiting is None:
            raise Unsatisfiable(
                f"{goal.skill.ref.label} is limited by an unknown trait.", goal.pointer
            )
        if limiting.ref.key not in self._reached:
            self._reached[limiting.ref.key] = Goal(limiting, goal.pointer)
            self._enter(self._reached[limiting.ref.key])

    def ways(self) -> list[Way]:
        """Empty if some target is out of reach."""
        character = self._character
        roots = [name for name in character.attributes if name in self._limited_by]
        self._check_rooted([None, *roots])
        unlimited = self._best_under(None, 0)
        ways = [Way(skills=unlimited[0], skill_levels=unlimited[1])] if unlimited else []
        for name in roots:
            options = self._ways_under(name)
            ways = _unbeaten(
                [Way(*map(operator.add, way, option)) for way in ways for option in options]
            )
        return ways

    def _check_rooted(self, limits: list[str | None]) -> None:
        """A build's own `limited_by` can make a circle, which no attribute is the root of."""
        unrooted = dict(self._limited_by)
        for _ in range(2 * MAX_LIMIT_CHAIN):
            limits = [goal.skill.ref.family for limit in limits for goal in unrooted.pop(limit, ())]
        for goals in unrooted.values():
            detail = (
                f"The traits that limit {goals[0].skill.ref.label} do not soon reach an attribute."
            )
            raise Unsatisfiable(detail, goals[0].pointer)

    def _ways_under(self, name: str) -> list[Way]:
        character = self._character
        price, now = character.content.prices.attributes, character.attributes[name]
        ways = []
        for level in range(now, max(now, character.content.prices.normal_limit) + 1):
            if best := self._best_under(name, level):
                added = max(0, price[level]) - max(0, price[now])
                given_up = price[level] - price[now] - added
                ways.append(Way(added, given_up, best[0], ((name, level),), best[1]))
        return [w for i, w in enumerate(ways) if not i or w.skills < ways[i - 1].skills]

    def _best_under(self, limit: str | None, level: int) -> tuple[int, Levels] | None:
        """The cheapest levels for all that hangs from a trait at this level."""
        if (limit, level) not in self._solved:
            families: dict[str, list[Goal]] = {}
            for goal in self._limited_by.get(limit, ()):
                families.setdefault(goal.skill.ref.family, []).append(goal)
            allowed = self._character.allowances(limit)[level] if limit else None
            parts = [self._best_family(name, goals, allowed) for name, goals in families.items()]
            self._solved[limit, level] = _together(parts)
        return self._solved[limit, level]

    def _best_family(
        self, family: str, goals: list[Goal], allowed: int | None
    ) -> tuple[int, Levels] | None:
        """One category leads, at the level that the skills below count; the rest go cheapest."""
        choices = [
            [
                (cost, ((goal.skill, level),))
                for level, cost in self._costs[goal].items()
                if allowed is None
                or level <= max(goal.skill.level, goal.skill.free)
                or triangle(level) <= allowed
            ]
            for goal in goals
        ]
        if not all(choices):
            return None
        cheapest = [min(options, key=_cost) for options in choices]
        if family not in self._limited_by:
            return _together(list(cheapest))
        held = self._character.highest.get(family, 0)
        led = (
            _together(
                [
                    *cheapest[:index],
                    lead,
                    *cheapest[index + 1 :],
                    self._best_under(family, max(held, lead[1][0][1])),
                ]
            )
            for index, options in enumerate(choices)
            for lead in options
        )
        return min(filter(None, led), key=_cost, default=None)


def _cost(part: tuple[int, Levels]) -> int:
    return part[0]


def _together(parts: list[tuple[int, Levels] | None]) -> tuple[int, Levels] | None:
    cost, levels = 0, Levels()
    for part in parts:
        if part is None:
            return None
        cost, levels = cost + part[0], levels + part[1]
    return cost, levels


def _unbeaten(ways: list[Way]) -> list[Way]:
    kept: list[Way] = []
    least: dict[int, int] = {}
    for way in sorted(ways, key=lambda way: way[:3]):
        if way.skills < least.get(way.flaws, way.skills + 1):
            least[way.flaws] = way.skills
            kept.append(way)
    return kept
