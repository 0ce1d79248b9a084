"""How high a skill, a psionic or a specialization may go, and who may take an ability."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import partial

from starmuster.core.shapes import MAX_NUMBER
from starmuster.starfarer.content.entries import AbilityEntry, TraitEntry
from starmuster.starfarer.content.resolved_templates import ResolvedTemplate
from starmuster.starfarer.rules import budgets, chart
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.traits import HeldSkill, HeldSpecialization

_LEVELS = range(MAX_NUMBER)


def specialization_cap(skill_level: int) -> int:
    """A specialization may not be above half its skill's level, rounded up."""
    return (skill_level + 1) // 2


def meets_minimum(specialization: HeldSpecialization, skill_level: int) -> bool:
    """A psionic specialization needs its primary at a minimum level."""
    return skill_level >= specialization.minimum


def highest_specialization(specialization: HeldSpecialization, skill_level: int) -> int:
    """The highest level that a specialization may have with its skill at this level."""
    return specialization_cap(skill_level) if meets_minimum(specialization, skill_level) else 0


def level_for_specializations(skill: HeldSkill) -> int:
    """The lowest level of a skill that allows all the specializations that it has."""
    least = 0
    for held in skill.specializations.values():
        if highest_specialization(held, least) < held.level:
            least = bisect_left(_LEVELS, held.level, key=partial(highest_specialization, held))
    return least


def allowance(character: Character, limit: str, level: int) -> int:
    """A skill may hold twice the chart's cost of the attribute or skill that limits it.

    Under the option that does not count free levels, an attribute allows the CP paid for it.
    """
    if not character.options["limiting_counts_free_levels"] and limit in character.attributes:
        return max(0, character.attribute_costs[level])
    return character.content.prices.limiting_factor * chart.cost(level)


def limiting_level(character: Character, limit: str) -> int:
    """A limiting attribute counts without modifiers, and a limiting skill its highest category."""
    return character.attributes.get(limit) or character.highest.get(limit, 0)


def allowed_points(character: Character, skill: HeldSkill, level: int | None = None) -> int | None:
    """The points that a skill's limiting trait allows now, or at `level`; None if it has none.

    Free levels never break the limit.
    """
    if skill.limit is None:
        return None
    if level is None:
        level = limiting_level(character, skill.limit)
    return max(allowance(character, skill.limit, level), skill.free_points)


def level_allowing(character: Character, limit: str, points: int) -> int:
    """The lowest level of a limiting trait that allows this many points."""
    return bisect_left(_LEVELS, points, key=partial(allowance, character, limit))


def limiting_skill(character: Character, family: str) -> HeldSkill | None:
    """The category that counts for a limiting skill, or would once it is bought."""
    held = [skill for skill in character.skills.values() if skill.ref.family == family]
    if held:
        return max(held, key=lambda skill: (skill.points, skill.ref.key))
    refs = character.content.skill_index.families.get(family)
    return HeldSkill(refs[0], refs[0].limit) if refs else None


def half_pool_cap(skill: HeldSkill, bases: budgets.ByArea) -> int:
    """Under its option, no more than half the skills area's base may be paid for one skill."""
    return bases["skills"] // 2 + skill.free_points


def half_pool_points(
    character: Character, skill: HeldSkill, bases: budgets.ByArea | None = None
) -> int | None:
    """The points that the half-pool cap allows a skill at creation; None if it does not apply."""
    if not character.options["half_pool_cap"] or skill.ref.is_psionic:
        return None
    return half_pool_cap(skill, bases or budgets.bases_of(character))


def most_points(character: Character, skill: HeldSkill) -> int:
    """The most points that a new character's skill can hold with no error and no approval."""
    most = chart.cost(character.content.prices.normal_limit)
    for cap in (allowed_points(character, skill), half_pool_points(character, skill)):
        if cap is not None and cap < most:
            most = cap
    return most


def is_open_to(entry: TraitEntry, templates: Iterable[ResolvedTemplate]) -> bool:
    """An ability that is not standard needs a race template of its kind, or approval."""
    if not isinstance(entry, AbilityEntry) or "standard" in entry.open_to:
        return True
    return any(template.kind in entry.open_to for template in templates)
