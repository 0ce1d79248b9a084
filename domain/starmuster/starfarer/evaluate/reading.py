"""Reads a build into a character, with findings for what cannot be taken as it was sent."""

from collections.abc import Mapping, Sequence
from typing import Any

from starmuster.core.errors import pointer_to
from starmuster.core.findings import Findings, add, remove, replace
from starmuster.core.text import listed, suggestion
from starmuster.starfarer.content.entries import TRAIT_NOUNS, TraitEntry, TraitField
from starmuster.starfarer.content.indexes import tidied
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.evaluate.reading_skills import read_psionics, read_skills, set_aside
from starmuster.starfarer.rules.character import Character, trait_key
from starmuster.starfarer.rules.prices import LOWEST_ATTRIBUTE
from starmuster.starfarer.rules.traits import HeldTrait
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import AREAS, ORDERS, StarfarerOptions, allowed_orders


def read_character(
    build: StarfarerBuild, content: StarfarerContent, options: StarfarerOptions, findings: Findings
) -> Character:
    """A figure out of range is read as the nearest one in range, so the rest can be checked."""
    character = Character(build, content, options)
    if "proficiency_level" in build:
        _read_proficiency(character, build["proficiency_level"], findings)
    if "priorities" in build:
        _read_priorities(character, build, findings)
    if "free_vehicle" in build or "native_language" in build or "home_planet" in build:
        _check_free_categories(character, build, findings)
    if "templates" in build:
        _read_templates(character, build["templates"], findings)
    if "attributes" in build:
        _read_attributes(character, build["attributes"], findings)
    if "skills" in build:
        read_skills(character, build["skills"], findings)
    if "psionics" in build:
        read_psionics(character, build["psionics"], findings)
    for kind in TRAIT_NOUNS:
        if kind in build:
            read_traits(character, kind, build[kind], findings)
    character.karma_bought = build.get("karma_bought", 0)
    return character


def _read_proficiency(character: Character, level: int, findings: Findings) -> None:
    prices, pointer = character.content.prices, "/build/proficiency_level"
    lowest, highest = prices.lowest_proficiency, prices.highest_proficiency
    character.proficiency = level
    if not lowest <= level <= highest:
        character.proficiency = min(max(level, lowest), highest)
        message = f"The proficiency level is {level}; it must be {lowest} to {highest}."
        fix = [replace(pointer, character.proficiency)]
        findings.error("proficiency_level", pointer, message, fix, prices.origin)


def _read_priorities(character: Character, build: StarfarerBuild, findings: Findings) -> None:
    order = tuple(build["priorities"])
    if order not in ORDERS:
        order, allowed = tuple(dict.fromkeys(order + AREAS)), allowed_orders(character.options)
        order = order if order in allowed else allowed[0]
        message = "The priorities must list skills, attributes and advantages, each once."
        fix = [replace("/build/priorities", list(order))]
        findings.error("priorities", "/build/priorities", message, fix)
    character.order = order


def _check_free_categories(character: Character, build: StarfarerBuild, findings: Findings) -> None:
    content = character.content
    for entry, free, _ in content.free_skills:
        if free.named_by and free.choices and free.named_by in build:
            named, pointer = build[free.named_by], f"/build/{free.named_by}"
            if content.skill_index.category_of(entry, named).category not in free.choices:
                message = f"The free {entry.name} is {listed(free.choices, 'or')}, not {named}."
                findings.error("free_skill", pointer, message, [replace(pointer, free.category)])


def _read_templates(character: Character, names: list[str], findings: Findings) -> None:
    content = character.content
    for index, name in enumerate(names):
        pointer, template = f"/build/templates/{index}", content.templates.find(name)
        if template is None:
            message = content.templates.unknown(name, "template")
            findings.error("unknown_name", pointer, message, [remove(pointer)])
        elif earlier := character.templates.get(content.packages[template.name]):
            set_aside(character, template.name, pointer, earlier, findings)
        else:
            character.templates[content.packages[template.name]] = pointer


def _read_attributes(character: Character, levels: dict[str, int], findings: Findings) -> None:
    catalog, pointers = character.content.attributes, character.attribute_pointers
    usual = character.content.attribute_pointers
    for sent, level in levels.items():
        entry = catalog.find(sent)
        pointer = usual.get(sent) or pointer_to("build", "attributes", sent)
        if entry is None:
            message = catalog.unknown(sent, "attribute")
            findings.error("unknown_name", pointer, message, [remove(pointer)])
            continue
        name = entry.name
        if level < LOWEST_ATTRIBUTE:
            message = f"{name} is {level}; it cannot be sold below {LOWEST_ATTRIBUTE}."
            level = LOWEST_ATTRIBUTE
            findings.error("attribute_range", pointer, message, [replace(pointer, level)])
        if name in pointers:
            if level <= character.attributes[name]:
                set_aside(character, name, pointer, pointers[name], findings)
                continue
            set_aside(character, name, pointers[name], pointer, findings)
        character.attributes[name], pointers[name] = level, pointer


def read_traits(
    character: Character, kind: TraitField, entries: Sequence[Mapping[str, Any]], findings: Findings
) -> None:
    catalog, traits = character.content.trait_catalogs[kind], character.traits
    for index, sent in enumerate(entries):
        name, pointer = sent["name"], f"/build/{kind}/{index}"
        entry = catalog.find(name)
        subject = tidied(sent["subject"]) if "subject" in sent else None
        trait = HeldTrait(kind, entry.name if entry else tidied(name), entry, subject)
        trait.pointer, trait.sent = pointer, sent
        trait.set_level(sent.get("level", 1))
        if entry is None and not _read_custom(character, trait, sent, findings):
            continue
        if entry and trait.level > entry.max_level:
            _lower_to_most(trait, entry, findings)
        if entry and ("cost" in sent or "size" in sent or "essence" in sent):
            _read_own_figures(trait, entry, sent, findings)
        key = trait_key(kind, name, entry, subject)
        if key in traits:
            lesser, trait = sorted((trait, traits[key]), key=_worth)
            set_aside(character, trait.label, lesser.pointer, trait.pointer, findings)
        traits[key] = trait


def _worth(trait: HeldTrait) -> tuple[int, int, int, int, str]:
    return trait.level, trait.cost, trait.size, trait.essence, trait.label


def unknown_trait(content: StarfarerContent, kind: TraitField, name: str) -> str:
    other = content.traits.find(name)
    known = content.trait_catalogs[kind].by_name
    hint = f" {other.name} belongs in {other.kind}." if other else suggestion(name, known)
    return f"There is no {TRAIT_NOUNS[kind]} {name!r}.{hint}"


def _read_custom(
    character: Character, trait: HeldTrait, sent: Mapping[str, Any], findings: Findings
) -> bool:
    unknown = unknown_trait(character.content, trait.kind, sent["name"])
    if "cost" not in sent:
        message = f"{unknown} An entry outside the catalog needs a `cost`."
        findings.error("unknown_name", trait.pointer, message, [remove(trait.pointer)])
        return False
    trait.cost, trait.size, trait.essence = (
        sent["cost"],
        sent.get("size", 0),
        sent.get("essence", 0),
    )
    findings.approval("custom_entry", trait.pointer, f"{unknown} It counts as {trait.cost} CP.")
    return True


def _lower_to_most(trait: HeldTrait, entry: TraitEntry, findings: Findings) -> None:
    place = f"{trait.pointer}/level"
    message = f"{trait.label} is level {trait.level}; the most is {entry.max_level}."
    findings.error("trait_level", place, message, [add(place, entry.max_level)], entry.origin)
    trait.set_level(entry.max_level)


def _read_own_figures(
    trait: HeldTrait, entry: TraitEntry, sent: Mapping[str, Any], findings: Findings
) -> None:
    pointer = trait.pointer
    for field in ("cost", "size", "essence"):
        if field in sent and sent[field] != getattr(trait, field):
            message = (
                f"{trait.label} has {field} {getattr(trait, field)} in the catalog, "
                f"not {sent[field]}."
            )
            fix = [remove(f"{pointer}/{field}")]
            findings.approval("custom_entry", pointer, message, fix, entry.origin)
            setattr(trait, field, sent[field])
