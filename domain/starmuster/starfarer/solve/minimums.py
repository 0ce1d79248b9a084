"""Raises a character to the least that its templates and its own skills demand."""

from collections.abc import Container, Iterable

from starmuster.core.shapes import MAX_NUMBER
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import level_carrying, triangle
from starmuster.starfarer.rules.templates import grants_of, holder_of
from starmuster.starfarer.rules.traits import HeldSkill


def meet_templates(
    character: Character, preference: int = 0, favoured: Container[str] = ()
) -> None:
    if not character.templates:
        return
    grants, attributes = grants_of(character, preference, favoured), character.attributes
    for name, grant in grants.attributes.items():
        if attributes[name] < grant.amount:
            attributes[name] = grant.amount
    for key, grant in grants.skills.items():
        character.raise_skill(character.skill(grants.refs[key]), grant.amount)
    for key, grant in grants.psionics.items():
        character.raise_skill(character.psionic(grants.refs[key]), grant.amount)
    for entry, grant in grants.traits.items():
        trait = holder_of(character, entry)
        trait = trait or character.add_trait(entry, grants.subjects[entry])
        if trait.level < grant.amount:
            trait.set_level(grant.amount)


def level_for_specializations(skill: HeldSkill) -> int:
    """The lowest level that carries all the skill's specializations."""
    least = 0
    for special in skill.specializations.values():
        if special.level:
            least = max(least, level_carrying(special.level), special.minimum)
    return min(least, MAX_NUMBER)


def limiting_skill(character: Character, family: str) -> HeldSkill | None:
    """The category that a limiting skill counts, or would once it is bought."""
    held = [skill for skill in character.skills.values() if skill.ref.family == family]
    if held:
        return max(held, key=lambda skill: (skill.points, skill.ref.key))
    refs = character.content.skill_index.families.get(family)
    return HeldSkill(refs[0], refs[0].limit) if refs else None


def meet_limits(character: Character, skills: Iterable[HeldSkill]) -> None:
    """Each step up a chain of limiting skills needs fewer CP, so even a circle ends."""
    for first in list(skills):
        if first.specializations:
            character.raise_skill(first, triangle(level_for_specializations(first)))
        skill: HeldSkill | None = first
        while skill and skill.limit and skill.points > (character.allowance(skill) or 0):
            limit = skill.limit
            level = character.level_allowing(limit, skill.points)
            if limit in character.attributes:
                character.attributes[limit] = level
                break
            skill = limiting_skill(character, limit)
            if skill:
                character.skills.setdefault(skill.ref.key, skill)
                character.raise_skill(skill, max(skill.points, triangle(level)))
