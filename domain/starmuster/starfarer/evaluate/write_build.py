"""Writes a character out as a build, keeping each entry that was sent as it was spelt."""

from typing import TypeVar, cast

from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.evaluate.read_traits import figures_of
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.traits import HeldSkill, HeldTrait
from starmuster.starfarer.schemas.build import StarfarerBuild

EntryT = TypeVar("EntryT")
# An entry of a build, as JSON.
Entry = dict[str, object]


def write_build(character: Character, start: StarfarerBuild) -> StarfarerBuild:
    """The build of a character that was read from `start` and has since been added to.

    Each new entry is given its pointer, so that the character can be evaluated as it is.
    """
    lists: dict[str, list[object]] = {
        "templates": [*start.get("templates", ())],
        "skills": [*start.get("skills", ())],
        "psionics": [*start.get("psionics", ())],
        "abilities": [*start.get("abilities", ())],
        "perks": [*start.get("perks", ())],
        "flaws": [*start.get("flaws", ())],
    }
    for template, pointer in character.templates.items():
        if not pointer:
            pointer = _put(lists["templates"], "/build/templates", "", template.name)
            character.templates[template] = pointer
    _write_skills(character.skills, lists["skills"], "/build/skills")
    _write_skills(character.psionics, lists["psionics"], "/build/psionics")
    for trait in character.traits.values():
        entry = trait_entry(trait)
        trait.pointer = _put(lists[trait.kind], f"/build/{trait.kind}", trait.pointer, entry)
    build = {
        **start,
        "proficiency_level": character.proficiency,
        "priorities": list(character.order),
        "attributes": _write_attributes(character, start),
    }
    for field, entries in lists.items():
        if entries:
            build[field] = entries
    if character.karma_bought:
        build["karma_bought"] = character.karma_bought
    return cast(StarfarerBuild, build)


def skill_entry(ref: SkillRef, level: int, banked: int = 0) -> Entry:
    """A new entry for a skill or a psionic."""
    entry: Entry = {"name": ref.name}
    if ref.category:
        entry["category"] = ref.category
    entry["level"] = level
    if banked:
        entry["banked"] = banked
    return entry


def trait_entry(trait: HeldTrait) -> Entry:
    """The entry for an ability, perk or flaw. Figures that it states follow its level."""
    if trait.sent is None:
        entry: Entry = {"name": trait.name}
        if trait.has_levels:
            entry["level"] = trait.level
        if trait.subject:
            entry["subject"] = trait.subject
        return entry
    if trait.level == trait.sent.get("level", 1):
        return {**trait.sent}
    own = {field: total for field, total in figures_of(trait).items() if field in trait.sent}
    return {**trait.sent, "level": trait.level, **own}


def _put(entries: list[EntryT], list_pointer: str, pointer: str, entry: EntryT) -> str:
    """Puts an entry that was sent back where it was, and a new one last. Returns its pointer."""
    if pointer:
        entries[_index(pointer)] = entry
        return pointer
    entries.append(entry)
    return f"{list_pointer}/{len(entries) - 1}"


def _index(pointer: str) -> int:
    return int(pointer.rpartition("/")[2])


def _write_attributes(character: Character, start: StarfarerBuild) -> dict[str, int]:
    content = character.content
    character.attribute_pointers = content.attribute_pointers | character.attribute_pointers
    if "attributes" not in start:
        return character.attributes.copy()
    spelt = {content.attributes[name].name: name for name in start["attributes"]}
    return {spelt.get(name, name): level for name, level in character.attributes.items()}


def _write_skills(skills: dict[str, HeldSkill], entries: list[object], list_pointer: str) -> None:
    """A skill is left out if it was not sent and stands at its free levels."""
    for skill in skills.values():
        if skill.sent:
            entry = {**skill.sent, "level": skill.level}
            if skill.banked or "banked" in entry:
                entry["banked"] = skill.banked
        elif skill.points != skill.free_points or _has_changed_specialization(skill):
            entry = skill_entry(skill.ref, skill.level, skill.banked)
        else:
            continue
        skill.pointer = _put(entries, list_pointer, skill.pointer, entry)
        if skill.specializations and (specializations := _write_specializations(skill)):
            entry["specializations"] = specializations


def _has_changed_specialization(skill: HeldSkill) -> bool:
    held = skill.specializations.values()
    return bool(held) and any(each.level != each.free_level for each in held)


def _write_specializations(skill: HeldSkill) -> list[Entry]:
    held = skill.specializations.values()
    entries: list[Entry] = [{} for each in held if each.sent]
    for each in held:
        if each.sent or each.level != each.free_level:
            entry = {**(each.sent or {"name": each.name}), "level": each.level}
            each.pointer = _put(entries, f"{skill.pointer}/specializations", each.pointer, entry)
    return entries
