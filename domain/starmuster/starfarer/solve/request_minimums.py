"""Reads `min_attributes` and `min_skills`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from starmuster.core.errors import InvalidInput, Unsatisfiable, pointer_to
from starmuster.starfarer.content.indexes import SkillRef, custom_skill
from starmuster.starfarer.evaluate.reading_skills import needs_category
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.request import StarfarerRequest
from starmuster.starfarer.solve.target_names import specialization_meant


class LeastSkill(NamedTuple):
    """A skill that lacks its category may take any. A specialization's level is the effective."""

    ref: SkillRef
    specialization: str
    level: int
    pointer: str


@dataclass(slots=True)
class Minimums:
    attributes: dict[str, int] = field(default_factory=dict)
    skills: list[LeastSkill] = field(default_factory=list)


def minimums_of(request: StarfarerRequest, base: Character) -> Minimums:
    content, minimums = base.content, Minimums()
    for name, level in request.get("min_attributes", {}).items():
        pointer = pointer_to("min_attributes", name)
        known = content.attributes.require(name, "attribute", pointer).name
        minimums.attributes[known] = max(level, minimums.attributes.get(known, 0))
    for name, level in request.get("min_skills", {}).items():
        pointer = pointer_to("min_skills", name)
        least = LeastSkill(*_named(base, name, pointer), level, pointer)
        if level > 0:
            _check_reach(base, least)
            minimums.skills.append(least)
    minimums.skills.sort(key=lambda least: (least.ref.key, least.specialization, least.level))
    return minimums


def _named(base: Character, name: str, pointer: str) -> tuple[SkillRef, str]:
    """What the catalog lacks can be named only if the base has it."""
    content = base.content
    if psionic := content.psionics.find(name):
        return content.psionic_refs[psionic.name], ""
    ref = base.find_skill(name) or custom_skill(name)
    if ref.key in base.skills or (ref.entry and not ref.has_unlisted_category):
        return ref, ""
    if meant := specialization_meant(base, name, pointer):
        return meant
    detail = needs_category(ref) if ref.entry else content.skills.unknown(name, "skill")
    raise InvalidInput.at(pointer, detail)


def _check_reach(base: Character, least: LeastSkill) -> None:
    ref, limit = least.ref, base.content.prices.normal_limit
    if ref.is_psionic and not base.options["psionics"]:
        detail = f"{ref.name} is a psionic, and psionics are switched off."
        raise Unsatisfiable(detail, least.pointer, "/options/psionics")
    held = base.highest.get(ref.family, 0) if ref.lacks_category else base.held(ref).level
    if least.level > max(limit, held) and not least.specialization:
        detail = f"{ref.label} {least.level} is above {limit} and needs approval."
        raise Unsatisfiable(detail, least.pointer)
