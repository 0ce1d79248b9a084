"""Writes a character out as a build, keeping each entry that was sent as it was spelt."""

from collections.abc import Mapping
from typing import Any, cast

from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.traits import HeldSkill, HeldTrait
from starmuster.starfarer.schemas.build import StarfarerBuild

_LISTS = ("templates", "skills", "psionics", "abilities", "perks", "flaws")
_PLACES = {field: f"/build/{field}" for field in _LISTS}


def written(character: Character, start: StarfarerBuild) -> StarfarerBuild:
    """`start` is what the character was read from. Each new entry is given its pointer."""
    build: dict[str, Any] = {**start}
    build["proficiency_level"] = character.proficiency
    build["priorities"] = list(character.order)
    lists: dict[str, list[Any]] = {
        field: [*build[field]] if field in build else [] for field in _LISTS
    }
    for package, pointer in character.templates.items():
        if not pointer:
            character.templates[package] = _place(
                lists["templates"], _PLACES["templates"], "", package.name
            )
    build["attributes"] = _attributes(character, start)
    for field, skills in (("skills", character.skills), ("psionics", character.psionics)):
        entries, place = lists[field], _PLACES[field]
        for skill in skills.values():
            if skill.points != skill.free_points or skill.sent or _specialized(skill):
                entry = (
                    _as_sent(skill, skill.sent)
                    if skill.sent
                    else skill_entry(skill.ref, skill.level, skill.banked)
                )
                skill.pointer = _place(entries, place, skill.pointer, entry)
                if skill.specializations:
                    _write_specializations(skill, entry)
    for trait in character.traits.values():
        kind = trait.kind
        trait.pointer = _place(lists[kind], _PLACES[kind], trait.pointer, trait_entry(trait))
    for field, entries in lists.items():
        if entries:
            build[field] = entries
    if character.karma_bought:
        build["karma_bought"] = character.karma_bought
    return cast(StarfarerBuild, build)


def _attributes(character: Character, start: StarfarerBuild) -> dict[str, int]:
    content = character.content
    character.attribute_pointers = content.attribute_pointers | character.attribute_pointers
    if "attributes" not in start:
        return character.attributes.copy()
    spelt = {content.attributes[name].name: name for name in start["attributes"]}
    return {spelt.get(name, name): level for name, level in character.attributes.items()}


def _place(entries: list[Any], place: str, pointer: str, entry: Any) -> str:
    """An entry that was sent goes back where it was, and a new one last. Returns its pointer."""
    if pointer:
        entries[int(pointer.rpartition("/")[2])] = entry
        return pointer
    entries.append(entry)
    return f"{place}/{len(entries) - 1}"


def skill_entry(ref: SkillRef, level: int, banked: int = 0) -> dict[str, Any]:
    entry: dict[str, Any] = {"name": ref.name}
    if ref.category:
        entry["category"] = ref.category
    entry["level"] = level
    if banked:
        entry["banked"] = banked
    return entry


def _as_sent(skill: HeldSkill, sent: Mapping[str, Any]) -> dict[str, Any]:
    entry = {**sent, "level": skill.level}
    if skill.banked or "banked" in entry:
        entry["banked"] = skill.banked
    return entry


def _specialized(skill: HeldSkill) -> bool:
    specials = skill.specializations
    return bool(specials) and any(special.level != special.free for special in specials.values())


def _write_specializations(skill: HeldSkill, entry: dict[str, Any]) -> None:
    entries, place = [*entry.get("specializations", ())], f"{skill.pointer}/specializations"
    for special in skill.specializations.values():
        if special.sent or special.level != special.free:
            own = {**(special.sent or {"name": special.name}), "level": special.level}
            special.pointer = _place(entries, place, special.pointer, own)
            entry["specializations"] = entries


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
