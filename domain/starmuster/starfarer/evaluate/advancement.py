"""Prices what experience buys, at the prices of that moment."""

from collections.abc import Callable
from typing import NamedTuple

from starmuster.core.findings import Findings
from starmuster.core.shapes import MAX_NUMBER
from starmuster.starfarer.content.indexes import custom_skill
from starmuster.starfarer.evaluate.reading_skills import (
    needs_category,
    review_skill,
    review_specialization,
    unknown_specialization,
)
from starmuster.starfarer.evaluate.traits import (
    ask_above_limit,
    below_minimum,
    past_half,
    past_limit,
)
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import level_for, specialization_cap, triangle
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.schemas.events import StarfarerBankEvent, StarfarerSpendEvent


class BrokenRule(Exception):
    """An event that breaks a rule gets a finding and changes nothing."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message


class Purchase(NamedTuple):
    """`make` is called once it is paid for, with where to ask for any approval."""

    label: str
    level: int
    cost: int
    make: Callable[[str, Findings], None]


def spending(character: Character, event: StarfarerSpendEvent) -> Purchase:
    if "attribute" in event:
        return _attribute(character, event)
    if "skill" in event:
        skill = _skill_named(character, event["skill"], event.get("category"))
    else:
        skill = _psionic_named(character, event["psionic"])
    if "specialization" in event:
        return _specialization(character, skill, event["specialization"], event)
    return _to_points(character, skill, triangle(_target(event, skill.ref.label, skill.level)))


def banking(character: Character, event: StarfarerBankEvent) -> Purchase:
    skill = _skill_named(character, event["skill"], event.get("category"))
    if not skill.level:
        raise BrokenRule("banked", f"CP cannot be banked on {skill.ref.label}, which is not held.")
    return _to_points(character, skill, skill.points + event["amount"])


def _target(event: StarfarerSpendEvent, label: str, level: int) -> int:
    target = event.get("level", level + 1)
    if target <= level:
        raise BrokenRule("advancement", f"{label} is already {level}; experience only raises it.")
    return _within_bounds(label, target)


def _within_bounds(label: str, level: int) -> int:
    if level > MAX_NUMBER:
        raise BrokenRule("advancement", f"{label} cannot go above {MAX_NUMBER}.")
    return level


def _skill_named(character: Character, name: str, category: str | None) -> HeldSkill:
    ref = character.find_skill(name, category) or custom_skill(name, category)
    if ref.lacks_category:
        raise BrokenRule("category_required", needs_category(ref))
    if category and not ref.category:
        raise BrokenRule("category_required", f"{ref.name} has no categories.")
    return character.skill(ref)


def _psionic_named(character: Character, name: str) -> HeldSkill:
    content = character.content
    entry = content.psionics.find(name)
    if entry is None:
        raise BrokenRule("unknown_name", content.psionics.unknown(name, "psionic"))
    if not character.options["psionics"]:
        raise BrokenRule("psionics_disabled", "There are no psionics in this setting.")
    return character.psionic(content.psionic_refs[entry.name])


def _attribute(character: Character, event: StarfarerSpendEvent) -> Purchase:
    catalog, prices = character.content.attributes, character.content.prices
    entry = catalog.find(event["attribute"])
    if entry is None:
        raise BrokenRule("unknown_name", catalog.unknown(event["attribute"], "attribute"))
    name, now = entry.name, character.attributes[entry.name]
    if "specialization" in event or "category" in event:
        raise BrokenRule("advancement", f"{name} has no categories or specializations.")
    level = _target(event, name, now)

    def make(pointer: str, findings: Findings) -> None:
        character.attributes[name] = level
        if level > prices.normal_limit:
            ask_above_limit("attribute_above_ten", name, level, pointer, findings)

    return Purchase(name, level, prices.attributes[level] - prices.attributes[now], make)


def _to_points(character: Character, skill: HeldSkill, points: int) -> Purchase:
    ref, allowed, level = (
        skill.ref,
        character.allowance(skill),
        _within_bounds(skill.ref.label, level_for(points)),
    )
    if allowed is not None and points > allowed:
        raise BrokenRule("limiting_trait", past_limit(character, skill, points, allowed))

    def make(pointer: str, findings: Findings) -> None:
        if not skill.level and not ref.is_psionic:
            review_skill(character, ref, pointer, findings)
        if level > max(skill.level, character.content.prices.normal_limit):
            ask_above_limit("skill_above_ten", ref.label, level, pointer, findings)
        character.raise_skill(skill, points)

    return Purchase(ref.label, level, max(0, skill.price(points) - skill.price(skill.points)), make)


def _specialization(
    character: Character, skill: HeldSkill, name: str, event: StarfarerSpendEvent
) -> Purchase:
    special = character.specialization(skill, name)
    if "psionic" in event and not special.level and special.name not in skill.ref.specializations:
        raise BrokenRule("unknown_name", unknown_specialization(skill.ref, name))
    level = _target(event, special.name, special.level)
    if skill.level < special.minimum:
        raise BrokenRule("psionic_minimum", below_minimum(skill, special))
    if level > specialization_cap(skill.level):
        raise BrokenRule("specialization_cap", past_half(skill, special, level))

    def make(pointer: str, findings: Findings) -> None:
        if not special.level:
            review_specialization(skill, special, pointer, findings)
        special.level = level

    # A price of its own held only for the level that it was created with.
    special.own_cost = None
    cost = special.price(level) - special.price(special.level)
    return Purchase(f"{skill.ref.label}: {special.name}", level, cost, make)
