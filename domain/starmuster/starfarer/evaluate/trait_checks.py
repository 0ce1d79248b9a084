"""Prices and checks each attribute, ability, perk and flaw of a new character."""

from starmuster.core.text import listed
from starmuster.starfarer.content.entries import AbilityEntry
from starmuster.starfarer.evaluate import messages
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.rules import budgets, limits, prices


def check_attributes(creation: Creation) -> None:
    """Charges each attribute that the build states. One above ten needs approval."""
    character = creation.character
    costs, limit = character.attribute_costs, character.content.prices.normal_limit
    for name, pointer in character.attribute_pointers.items():
        level = character.attributes[name]
        if level > limit:
            message = messages.above_normal_limit(name, level)
            creation.findings.approval("attribute_above_ten", pointer, message)
        pool, cost = budgets.pool_of_attribute(costs[level]), abs(costs[level])
        next_cost = abs(costs[level + 1]) - cost
        creation.breakdown.charge(pool, cost, pointer, name, level, next_cost, limit)


def check_traits(creation: Creation) -> None:
    """Charges each ability, perk and flaw. An ability of another race needs approval."""
    charge, costs = creation.breakdown.charge, prices.catalog_costs(creation.character.content)
    for trait in creation.character.traits.values():
        entry, level, pointer = trait.entry, trait.level, trait.pointer
        pool, cost = budgets.POOL_OF[trait.kind], prices.trait_cost(trait)
        if entry and entry.max_level > 1:
            has_next = level < entry.max_level
            next_cost = costs[entry][level + 1] - costs[entry][level] if has_next else None
            charge(pool, cost, pointer, trait.label, level, next_cost, entry.max_level)
        else:
            charge(pool, cost, pointer, trait.label, level if level > 1 else None)
        if isinstance(entry, AbilityEntry) and entry not in creation.grants.traits:
            _check_open(creation, entry, pointer)


def _check_open(creation: Creation, entry: AbilityEntry, pointer: str) -> None:
    if not limits.is_open_to(entry, creation.character.templates):
        needs = listed(entry.open_to, "or") or "special"
        message = f"{entry.name} goes with a {needs} race template."
        creation.findings.approval("restricted_ability", pointer, message, origin=entry.origin)
