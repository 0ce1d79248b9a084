"""Writes a character out as a build, keeping each entry that was sent as it was spelt."""

from typing import Any, cast

from starmuster.starfarer.build import StarfarerBuild
from starmuster.starfarer.character import Character
from starmuster.starfarer.held import HeldSkill, HeldTrait
from starmuster.starfarer.skill_index import SkillRef


def written(character: Character, start: StarfarerBuild) -> StarfarerBuild:
    """`start` is the build that the character was read from; its lists keep their order."""
    build: dict[str, Any] = {**start}
    build["proficiency_level"] = character.proficiency
    build["priorities"] = list(character.order)
    if added := [package.name for package, place in character.templates.items() if not place]:
        build["templates"] = [*start.get("templates", ()), *added]
    build["attributes"] = _attributes(character, start)
    for field, skills in (("skills", character.skills), ("psionics", character.psionics)):
        if skills:
            entries = [(skill.pointer, _skill(skill)) for skill in skills.values()]
            _place(build, field, entries)
    by_kind: dict[str, list[tuple[str, Any]]] = {"abilities": [], "perks": [], "flaws": []}
    for trait in character.traits.values():
        by_kind[trait.kind].append((trait.pointer, trait_entry(trait)))
    for kind, entries in by_kind.items():
        _place(build, kind, entries)
    if character.karma_bought:
        build["karma_bought"] = character.karma_bought
    return cast(StarfarerBuild, build)


def _attributes(character: Character, start: StarfarerBuild) -> dict[str, int]:
    catalog = character.content.attributes
    spelt = {catalog[name].name: name for name in start.get("attributes", ())}
    return {spelt.get(name, name): level for name, level in character.attributes.items()}


def _place(holder: dict[str, Any], field: str, entries: list[tuple[str, Any]]) -> None:
    """Entries that were sent go back to their places, and new ones after them."""
    placed = list(holder.get(field, ()))
    for pointer, entry in entries:
        if pointer:
            placed[int(pointer.rpartition("/")[2])] = entry
        elif entry:
            placed.append(entry)
    if placed:
        holder[field] = placed


def skill_entry(ref: SkillRef, level: int, banked: int = 0) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": ref.name}
    if ref.category:
        entry["category"] = ref.category
    entry["level"] = level
    if banked:
        entry["banked"] = banked
    return entry


def _skill(skill: HeldSkill) -> dict[str, Any] | None:
    """None for a skill that stands at its free level and was not listed."""
    if skill.sent is None:
        entry = skill_entry(skill.ref, skill.level, skill.banked)
    else:
        entry = {**skill.sent, "level": skill.level}
        if skill.banked or "banked" in entry:
            entry["banked"] = skill.banked
    if skill.specializations:
        specials = [
            (special.pointer, {**(special.sent or {"name": special.name}), "level": special.level})
            for special in skill.specializations.values()
            if special.sent or special.level != special.free
        ]
        _place(entry, "specializations", specials)
    bought = skill.level != skill.free or skill.banked or "specializations" in entry
    return entry if skill.sent or bought else None


def trait_entry(trait: HeldTrait) -> dict[str, Any]:
    if trait.sent is None:
        entry: dict[str, Any] = {"name": trait.name}
        if trait.has_levels:
            entry["level"] = trait.level
        if trait.subject:
            entry["subject"] = trait.subject
        return entry
    if trait.level == trait.sent.get("level", 1):
        return {**trait.sent}
    totals = {"cost": trait.cost, "size": trait.size, "essence": trait.essence}
    own = {field: total for field, total in totals.items() if field in trait.sent}
    return {**trait.sent, "level": trait.level, **own}
