"""Checks a new character's attributes, abilities and cyberware."""

from starmuster.core.text import listed
from starmuster.starfarer.content.entries import AbilityEntry
from starmuster.starfarer.evaluate import fixes, messages, overspend_fixes
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.rules import limits, modifiers


def check_attributes(creation: Creation) -> None:
    """An attribute above ten needs approval."""
    character, pointers = creation.character, creation.character.attribute_pointers
    limit = character.content.prices.normal_limit
    # Those that the build states come first, in its order.
    for name in pointers | character.attributes:
        if character.attributes[name] > limit:
            message = messages.above_normal_limit(name, character.attributes[name])
            creation.findings.approval("attribute_above_ten", pointers.get(name, ""), message)


def check_abilities(creation: Creation) -> None:
    """An ability of another race needs approval, unless a template gives it."""
    character, findings = creation.character, creation.findings
    for trait in character.traits.values():
        entry = trait.entry
        if not isinstance(entry, AbilityEntry) or entry in creation.grants.traits:
            continue
        if not limits.is_open_to(entry, character.templates):
            needs = listed(entry.open_to, "or") or "special"
            message = f"{entry.name} goes with a {needs} race template."
            findings.approval("restricted_ability", trait.pointer, message, origin=entry.origin)


def check_essence(creation: Creation) -> None:
    """Cyberware must leave some Essence."""
    essence = modifiers.score(creation.character, creation.effects, "ESS")
    if essence < modifiers.LOWEST_ESSENCE:
        fix = overspend_fixes.cut_cyberware(creation, modifiers.LOWEST_ESSENCE - essence)
        if not fix:
            level = modifiers.level_for_score(creation.effects, "ESS", modifiers.LOWEST_ESSENCE)
            fix = fixes.set_attribute(creation, "ESS", level)
        pointer = creation.field_pointer("perks")
        creation.findings.error("essence", pointer, messages.essence_too_low(essence), fix)
