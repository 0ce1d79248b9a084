"""The patches that fixes are made of. Each works whether or not the build lists the entry."""

from collections.abc import Iterable, Mapping

from starmuster.core.errors import pointer_to
from starmuster.core.findings import Patch, add, removals, remove, replace
from starmuster.starfarer.content.resolved_templates import ResolvedTemplate
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.rules import chart
from starmuster.starfarer.rules.traits import HeldSkill


def append(creation: Creation, field: str, entry: Mapping[str, object] | str) -> Patch:
    """Adds an entry to one of the build's lists."""
    if field in creation.build:
        return [add(f"/build/{field}/-", entry)]
    return [add(f"/build/{field}", [entry])]


def set_attribute(creation: Creation, name: str, level: int) -> Patch:
    if pointer := creation.character.attribute_pointers.get(name):
        return [replace(pointer, level)]
    if "attributes" in creation.build:
        return [add("/build/attributes" + pointer_to(name), level)]
    return [add("/build/attributes", {name: level})]


def set_skill(creation: Creation, skill: HeldSkill, points: int) -> Patch:
    """Puts a skill or psionic at a place on the cost chart."""
    level, banked = chart.level_and_banked(points)
    if not skill.pointer:
        field = "psionics" if skill.ref.is_psionic else "skills"
        return append(creation, field, skill.ref.listing(level, banked))
    patch = [replace(f"{skill.pointer}/level", level)] if level != skill.level else []
    if banked != skill.banked:
        pointer = f"{skill.pointer}/banked"
        patch.append(add(pointer, banked) if banked else remove(pointer))
    return patch


def lower_skill(creation: Creation, skill: HeldSkill, most: int) -> Patch:
    """Lowers a skill to a whole level within `most` points, but not below what templates give."""
    points = max(chart.cost(chart.level_for(most)), creation.granted_points(skill))
    return set_skill(creation, skill, points)


def drop_templates(creation: Creation, templates: Iterable[ResolvedTemplate]) -> Patch:
    return removals(creation.character.templates[template] for template in templates)
