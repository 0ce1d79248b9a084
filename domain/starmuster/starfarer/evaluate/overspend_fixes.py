"""Fixes for overruns: what can be cut, and how far, without breaking another rule."""

from collections.abc import Iterator
from dataclasses import replace as changed

from starmuster.core.findings import Patch, add, remove, replace
from starmuster.starfarer.evaluate.creation import Creation, in_safe_order
from starmuster.starfarer.evaluate.knapsack import Cuttable, capacity, cheapest_cuts
from starmuster.starfarer.rules.budgets import ByArea, shortfall
from starmuster.starfarer.rules.prices import LOWEST_ATTRIBUTE, level_for, triangle
from starmuster.starfarer.rules.templates import Grants, holder_of
from starmuster.starfarer.rules.traits import HeldSkill, HeldSpecialization, HeldTrait
from starmuster.starfarer.schemas.options import allowed_orders
from starmuster.starfarer.solve.minimums import level_for_specializations


def area_cuts(creation: Creation, spent: ByArea, points: int, overruns: ByArea) -> Patch:
    """Saves `points` in the first area of `overruns`, or frees flaw points from the others.

    Cuts that break nothing come first, then those that later fixes must follow up, then other
    priorities. Templates go only when they cannot be paid for at all.
    """
    character, area = creation.character, next(iter(overruns))
    for gentle in (True, False):
        traits = _cuttable(creation, area, gentle)
        if capacity(traits) >= points:
            return in_safe_order(cheapest_cuts(traits, points))
    if len(overruns) > 1:
        patch, lacking = [], sum(overruns.values()) - spent["flaws"]
        for other, over in overruns.items():
            traits = _cuttable(creation, other, gentle=False)
            share = min(lacking, over, capacity(traits))
            patch += cheapest_cuts(traits, share)
            lacking -= share
        if lacking <= 0:
            return in_safe_order(patch)
    karma, movable = character.karma_bought, character.content.prices.movable
    for order in allowed_orders(character.options):
        if shortfall(character.bases(order), spent, karma, movable) <= 0:
            return [add("/build/priorities", list(order))]
    traits = _cuttable(changed(creation, grants=Grants()), area, gentle=False)
    bonuses = sum(package.bonus for package in character.templates)
    points = min(points + bonuses, spent[area] - character.bases()[area])
    dropped = creation.drop_templates(list(character.templates))
    return in_safe_order(cheapest_cuts(traits, points) + dropped)


def flaw_cuts(creation: Creation, points: int) -> Patch:
    traits, dropped = list(_flaws(creation)), []
    if capacity(traits) < points:
        packages = list(creation.character.templates)
        traits = list(_flaws(changed(creation, grants=Grants())))
        dropped = creation.drop_templates(packages)
        points -= sum(package.bonus for package in packages)
    return in_safe_order(cheapest_cuts(traits, points) + dropped)


def cyberware_cuts(creation: Creation, essence: int) -> Patch:
    """Empty if the cyberware that no template gives is not enough."""
    implants = [
        _whole(trait, -trait.essence)
        for trait in creation.character.traits.values()
        if trait.essence and trait.entry not in creation.grants.traits
    ]
    return in_safe_order(cheapest_cuts(implants, essence)) if capacity(implants) >= essence else []


def _cuttable(creation: Creation, area: str, gentle: bool) -> list[Cuttable]:
    character = creation.character
    floors = _limiting_floors(creation, gentle)
    if area == "attributes":
        found = list(_attributes(creation, floors, gentle))
    else:
        found = []
        for skill in (character.skills if area == "skills" else character.psionics).values():
            found += _skill(creation, skill, floors, gentle)
        if area == "advantages":
            found += _traits(creation, flaws=False)
    return [trait for trait in found if trait.steps > 0 and trait.most > 0]


def _limiting_floors(creation: Creation, gentle: bool) -> dict[str, int]:
    """The level that each limiting trait must keep, for all skills or only for templates'."""
    character = creation.character
    families = character.content.skill_index.families
    floors: dict[str, int] = {}
    for skill in character.skills.values():
        limit, points = skill.limit, skill.points if gentle else creation.granted(skill)
        while limit and points > skill.free_points:
            level = character.level_allowing(limit, points)
            floors[limit] = max(floors.get(limit, 0), level)
            limit, points = families[limit][0].limit if limit in families else None, triangle(level)
    return floors


def _attributes(creation: Creation, floors: dict[str, int], gentle: bool) -> Iterator[Cuttable]:
    character, grants = creation.character, creation.grants
    prices = character.content.prices
    implants = (t for t in character.traits.values() if gentle or t.entry in grants.traits)
    for_cyberware = LOWEST_ATTRIBUTE - sum(trait.essence for trait in implants)

    def attribute(name: str, level: int) -> Cuttable:
        grant = grants.attributes.get(name)
        floor = max(prices.attribute_start, floors.get(name, 0), grant.amount if grant else 0)
        return Cuttable(
            name,
            level - (max(floor, for_cyberware) if name == "ESS" else floor),
            lambda steps: prices.attributes[level] - prices.attributes[level - steps],
            lambda steps: creation.set_attribute(name, level - steps),
        )

    return (attribute(name, level) for name, level in character.attributes.items())


def _skill(
    creation: Creation, skill: HeldSkill, floors: dict[str, int], gentle: bool
) -> Iterator[Cuttable]:
    if not skill.pointer:
        return
    family, least = skill.ref.family, skill.free
    if family in floors and skill.level == creation.character.highest.get(family, 0):
        least = max(least, floors[family])
    if gentle:
        least = max(least, level_for_specializations(skill))
    floor = max(triangle(least), creation.granted(skill))
    # Banked CP go one at a time, then whole levels.
    banked = min(skill.banked, max(0, skill.points - floor))

    def place(steps: int) -> int:
        if steps <= banked:
            return skill.points - steps
        return max(floor, triangle(skill.level - steps + banked))

    def patch(steps: int) -> Patch:
        if place(steps) or skill.free or skill.specializations:
            return creation.set_skill(skill, place(steps))
        return [remove(skill.pointer)]

    steps = banked + max(0, skill.level - level_for(floor)) if floor < skill.points else 0
    yield Cuttable(
        skill.ref.label, steps, lambda n: skill.factor * (skill.points - place(n)), patch
    )
    for special in skill.specializations.values():
        if special.pointer:
            yield _specialization(skill, special)


def _specialization(skill: HeldSkill, special: HeldSpecialization) -> Cuttable:
    label, level = f"{skill.ref.label}: {special.name}", special.level
    if special.own_cost is not None:
        return Cuttable(
            label, 1, lambda _: special.price(level), lambda _: [remove(special.pointer)]
        )
    return Cuttable(
        label,
        level - special.free,
        lambda steps: special.price(level) - special.price(level - steps),
        lambda steps: _lowered(special.pointer, level - steps),
    )


def _lowered(pointer: str, level: int) -> Patch:
    return [replace(f"{pointer}/level", level) if level else remove(pointer)]


def _whole(trait: HeldTrait, saving: int) -> Cuttable:
    return Cuttable(trait.label, 1, lambda _: saving, lambda _: [remove(trait.pointer)])


def _traits(creation: Creation, flaws: bool) -> Iterator[Cuttable]:
    character = creation.character
    floors = {holder_of(character, e): grant.amount for e, grant in creation.grants.traits.items()}

    def by_level(trait: HeldTrait, price: int) -> Cuttable:
        return Cuttable(
            trait.label,
            trait.level - floors.get(trait, 0),
            lambda steps: steps * price,
            lambda steps: _lowered(trait.pointer, trait.level - steps),
        )

    for trait in character.traits.values():
        if (trait.kind == "flaws") != flaws:
            continue
        if trait.entry and "cost" not in (trait.sent or ()):
            yield by_level(trait, trait.entry.cost)
        elif trait not in floors:
            yield _whole(trait, trait.cost)


def _flaws(creation: Creation) -> Iterator[Cuttable]:
    """Flaws to drop and attributes to buy back."""
    character = creation.character
    prices = character.content.prices

    def bought_back(name: str, level: int) -> Cuttable:
        return Cuttable(
            name,
            prices.attribute_start - level,
            lambda steps: prices.attributes[level + steps] - prices.attributes[level],
            lambda steps: creation.set_attribute(name, level + steps),
        )

    sold = (bought_back(name, level) for name, level in character.attributes.items())
    return (t for t in (*_traits(creation, flaws=True), *sold) if t.steps > 0 and t.most > 0)
