"""Turns an optimize request's targets into goals for the search."""

from typing import Annotated, NotRequired

from starmuster.core.errors import InvalidInput, Unsatisfiable
from starmuster.core.shapes import Name, Shape, about
from starmuster.starfarer.content.indexes import SkillRef, custom_skill
from starmuster.starfarer.evaluate.reading_skills import needs_category, unknown_specialization
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.schemas.events import Level
from starmuster.starfarer.solve.target_names import having_specialization, specialization_meant
from starmuster.starfarer.solve.targets import Goal


class StarfarerTarget(Shape):
    """A level to reach in a skill or psionic; with a specialization, the effective level."""

    skill: Name
    category: NotRequired[Annotated[Name, about("May be left out if the specialization tells.")]]
    specialization: NotRequired[Name]
    level: Level


def goals_of(character: Character, targets: list[StarfarerTarget]) -> list[Goal]:
    goals: dict[HeldSkill, Goal] = {}
    for index, sent in enumerate(targets):
        pointer = f"/targets/{index}"
        target = _spelt_out(character, sent, pointer)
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
        goal.want(special, target["level"])
    return list(goals.values())


def _spelt_out(character: Character, target: StarfarerTarget, pointer: str) -> StarfarerTarget:
    """A target may give a specialization, such as `Judo`, as its skill."""
    name = target["skill"]
    ref = character.find_skill(name) or custom_skill(name)
    known = ref.key in character.skills or (ref.entry and not ref.has_unlisted_category)
    if (
        known
        or "category" in target
        or "specialization" in target
        or name in character.content.psionics
    ):
        return target
    meant = specialization_meant(character, name, f"{pointer}/skill")
    if meant is None:
        return target
    return {"skill": meant[0].label, "specialization": meant[1], "level": target["level"]}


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
    having = having_specialization(character, whole, target.get("specialization", ""))
    if len(having) != 1:
        raise InvalidInput.at(f"{pointer}/category", needs_category(whole))
    return having[0]
