"""Prices what experience buys, under the limits of that moment."""

from collections.abc import Callable
from typing import NamedTuple

from starmuster.core.findings import Findings
from starmuster.core.play_loop import BrokenRule, known_entry
from starmuster.core.shapes import MAX_NUMBER
from starmuster.starfarer.content.indexes import custom_skill
from starmuster.starfarer.evaluate import messages
from starmuster.starfarer.evaluate.read_skills import (
    check_skill_in_catalog,
    check_specialization_in_catalog,
)
from starmuster.starfarer.rules import chart, limits, prices
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.schemas.events import StarfarerBankEvent, StarfarerSpendEvent


class Purchase(NamedTuple):
    """A level that an event buys."""

    label: str
    level: int
    cost: int
    # Raises the trait once it is paid for. It takes the event's pointer, to ask for any approval.
    apply: Callable[[str, Findings], None]


def price_spend(character: Character, event: StarfarerSpendEvent) -> Purchase:
    """What a `spend` event buys. Raises BrokenRule if the character cannot have it."""
    if "attribute" in event:
        return _buy_attribute(character, event)
    if "skill" in event:
        skill = _skill_named(character, event["skill"], event.get("category"))
    else:
        skill = _psionic_named(character, event["psionic"])
    if "specialization" in event:
        return _buy_specialization(character, skill, event["specialization"], event)
    level = _new_level(event, skill.ref.label, skill.level)
    return _buy_points(character, skill, chart.cost(level))


def price_bank(character: Character, event: StarfarerBankEvent) -> Purchase:
    """What a `bank` event buys. Raises BrokenRule if the character cannot have it."""
    skill = _skill_named(character, event["skill"], event.get("category"))
    if not skill.level:
        raise BrokenRule("banked", messages.not_held_to_bank(skill.ref))
    return _buy_points(character, skill, skill.points + event["amount"])


def _new_level(event: StarfarerSpendEvent, label: str, level: int) -> int:
    new_level = event.get("level", level + 1)
    if new_level <= level:
        raise BrokenRule("advancement", f"{label} is already {level}; experience only raises it.")
    return _within_bounds(label, new_level)


def _within_bounds(label: str, level: int) -> int:
    if level > MAX_NUMBER:
        raise BrokenRule("advancement", f"{label} cannot go above {MAX_NUMBER}.")
    return level


def _skill_named(character: Character, name: str, category: str | None) -> HeldSkill:
    ref = character.find_skill(name, category) or custom_skill(name, category)
    if ref.lacks_category:
        raise BrokenRule("category_required", messages.needs_category(ref))
    if category and not ref.category:
        raise BrokenRule("category_required", f"{ref.name} has no categories.")
    return character.skill(ref)


def _psionic_named(character: Character, name: str) -> HeldSkill:
    entry = known_entry(character.content.psionics, name, "psionic")
    if not character.options["psionics"]:
        raise BrokenRule("psionics_disabled", "There are no psionics in this setting.")
    return character.skill(character.content.psionic_refs[entry.name])


def _buy_attribute(character: Character, event: StarfarerSpendEvent) -> Purchase:
    name = known_entry(character.content.attributes, event["attribute"], "attribute").name
    if "specialization" in event or "category" in event:
        raise BrokenRule("advancement", f"{name} has no categories or specializations.")
    held, costs = character.attributes[name], character.attribute_costs
    level = _new_level(event, name, held)

    def apply(pointer: str, findings: Findings) -> None:
        character.attributes[name] = level
        if level > character.content.prices.normal_limit:
            message = messages.above_normal_limit(name, level)
            findings.approval("attribute_above_ten", pointer, message)

    return Purchase(name, level, costs[level] - costs[held], apply)


def _buy_points(character: Character, skill: HeldSkill, points: int) -> Purchase:
    ref, allowed = skill.ref, limits.allowed_points(character, skill)
    level = _within_bounds(ref.label, chart.level_for(points))
    if points > allowed:
        message = messages.above_allowance(character, skill, points, allowed)
        raise BrokenRule("limiting_trait", message)

    def apply(pointer: str, findings: Findings) -> None:
        if not skill.level and not ref.is_psionic:
            check_skill_in_catalog(character, ref, pointer, findings)
        if level > max(skill.level, character.content.prices.normal_limit):
            message = messages.above_normal_limit(ref.label, level)
            findings.approval("skill_above_ten", pointer, message)
        character.raise_skill(skill, points)

    return Purchase(ref.label, level, prices.cost_to_raise(skill, points), apply)


def _buy_specialization(
    character: Character, skill: HeldSkill, name: str, event: StarfarerSpendEvent
) -> Purchase:
    held = character.specialization(skill, name)
    if skill.ref.is_psionic and not held.level and held.name not in skill.ref.specializations:
        raise BrokenRule("unknown_name", messages.unknown_specialization(skill.ref, name))
    level = _new_level(event, held.name, held.level)
    if not limits.meets_minimum(held, skill.level):
        raise BrokenRule("psionic_minimum", messages.below_psionic_minimum(skill, held))
    if level > limits.specialization_cap(skill.level):
        message = messages.above_specialization_cap(skill, held.name, level)
        raise BrokenRule("specialization_cap", message)

    def apply(pointer: str, findings: Findings) -> None:
        if not held.level:
            check_specialization_in_catalog(skill, held, pointer, findings)
        held.level = level

    # A price of its own held only for the level that it was created with.
    held.own_cost = None
    cost = prices.cost_to_specialize(held, level)
    return Purchase(f"{skill.ref.label}: {held.name}", level, cost, apply)
