"""Turns an optimize request's targets into goals for the search."""

from typing import Annotated, NotRequired

from starmuster.core.errors import InvalidInput, Unsatisfiable
from starmuster.core.shapes import Name, Shape, about
from starmuster.starfarer.character import Character
from starmuster.starfarer.events import Level
from starmuster.starfarer.held import HeldSkill
from starmuster.starfarer.optimizing.search import Goal
from starmuster.starfarer.reading_skills import needs_category, unknown_specialization
from starmuster.starfarer.skill_index import SkillRef, custom_skill


class StarfarerTarget(Shape):
    """A level to reach in a skill or psionic; with a specialization, the effective level."""

    skill: Name
    category: NotRequired[Annotated[Name, about("May be left out if the specialization tells.")]]
    specialization: NotRequired[Name]
    level: Level


def goals_of(character: Character, targets: list[StarfarerTarget]) -> list[Goal]:
    goals: dict[HeldSkill, Goal] = {}
    for index, target in enumerate(targets):
        pointer = f"/targets/{index}"
        skill = _skill_of(character, target, pointer)
        goal = goals.setdefault(skill, Goal(skill, pointer))
        if "specialization" not in target:
            goal.level = max(goal.level, target["level"])
            continue
        special, entry = character.specialization(skill, target["specialization"]), skill.ref.entry
        known = special.name in skill.ref.specializations or (entry and entry.open_ended)
        if not (known or special.level or special.sent):
            detail = unknown_specialization(skill.ref, special.name)
            raise InvalidInput.at(f"{pointer}/specialization", detail)
        goal.effective[special] = max(goal.effective.get(special, 0), target["level"])
    return list(goals.values())


def _skill_of(character: Character, target: StarfarerTarget, pointer: str) -> HeldSkill:
    content, name, category = character.content, target["skill"], target.get("category")
    if psionic := content.psionics.find(name):
        if not character.options["psionics"]:
            detail = f"{psionic.name} is a psionic, and psionics are switched off."
            raise Unsatisfiable(detail, pointer, "/options/psionics")
        return character.psionic(content.psionic_refs[psionic.name])
    ref = character.find_skill(name, category) or custom_skill(name, category)
    if ref.lacks_category:
        ref = _category_told(character, ref, target, pointer)
    if category and not ref.category:
        raise InvalidInput.at(f"{pointer}/category", f"{ref.name} has no categories.")
    if ref.key not in character.skills:
        if ref.entry is None:
            raise InvalidInput.at(f"{pointer}/skill", content.skills.unknown(name, "skill"))
        if ref.has_unlisted_category:
            raise InvalidInput.at(f"{pointer}/category", needs_category(ref))
    return character.skill(ref)


def _category_told(
    character: Character, whole: SkillRef, target: StarfarerTarget, pointer: str
) -> SkillRef:
    family = character.content.skill_index.families[whole.family]
    named = target.get("specialization")
    having = [ref for ref in family if named and ref.specialization_named(named)]
    if len(having) != 1:
        raise InvalidInput.at(f"{pointer}/category", needs_category(whole))
    return having[0]
