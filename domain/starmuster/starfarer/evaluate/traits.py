"""Prices each attribute, skill, psionic, ability, perk and flaw, and checks it by itself."""

from operator import attrgetter

from starmuster.core.findings import Findings, Patch, add, remove, replace
from starmuster.core.text import listed
from starmuster.starfarer.content.entries import AbilityEntry
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import level_for, specialization_cap, triangle
from starmuster.starfarer.rules.traits import HeldSkill, HeldSpecialization
from starmuster.starfarer.solve.minimums import limiting_skill

_KIND = attrgetter("kind")


def ask_above_limit(rule: str, label: str, level: int, pointer: str, findings: Findings) -> None:
    findings.approval(rule, pointer, f"{label} {level} is above the normal limit.")


def past_limit(character: Character, skill: HeldSkill, points: int, allowed: int) -> str:
    limit = skill.limit or ""
    # A skill outside the catalog is known by a key, which is no name to show.
    name = character.skills[limit].ref.name if limit in character.skills else limit
    return (
        f"{skill.ref.label} comes to {points} CP; "
        f"its limiting trait, {name} {character.level_of(limit)}, allows {allowed}."
    )


def past_half(skill: HeldSkill, special: HeldSpecialization, level: int) -> str:
    return (
        f"{special.name} {level} is above half of {skill.ref.label} {skill.level}; "
        f"the most is {specialization_cap(skill.level)}."
    )


def below_minimum(psionic: HeldSkill, special: HeldSpecialization) -> str:
    return f"{special.name} needs {psionic.ref.label} {special.minimum}, not {psionic.level}."


def price_attributes(creation: Creation) -> None:
    character, charge = creation.character, creation.breakdown.charge
    prices = character.content.prices
    price, limit = prices.attributes, prices.normal_limit
    for name, pointer in character.attribute_pointers.items():
        level = character.attributes[name]
        cost, next_price = price[level], price[level + 1]
        if level > limit:
            ask_above_limit("attribute_above_ten", name, level, pointer, creation.findings)
        if cost < 0:
            charge("flaws", -cost, pointer, name, level, cost - next_price, limit)
        else:
            charge("attributes", cost, pointer, name, level, next_price - cost, limit)


def price_skills(creation: Creation) -> None:
    character = creation.character
    for skill in character.skills.values():
        if skill.pointer:
            _price_skill(creation, skill, "skills")
    for psionic in character.psionics.values():
        _price_skill(creation, psionic, "advantages")
        _check_psionic(creation, psionic)


def _price_skill(creation: Creation, skill: HeldSkill, pool: str) -> None:
    character, findings = creation.character, creation.findings
    level, points, pointer, label = skill.level, skill.points, skill.pointer, skill.ref.label
    most = character.most_points(skill)
    next_cost = skill.factor * (level + 1 - skill.banked) if skill.banked <= level else 0
    creation.breakdown.charge(
        pool, skill.price(points), pointer, label, level, next_cost, level_for(most)
    )
    if skill.banked > level:
        message = (
            f"{label} {level} may bank {level} CP; {skill.banked} would buy the next level."
            if level
            else f"CP cannot be banked on {label}, which is not held."
        )
        findings.error("banked", f"{pointer}/banked", message, creation.set_skill(skill, points))
    if points > most:
        allowed, half_pool = character.allowance(skill), character.half_pool(skill)
        if level > character.content.prices.normal_limit:
            ask_above_limit("skill_above_ten", label, level, pointer, findings)
        if allowed is not None and points > allowed:
            message = past_limit(character, skill, points, allowed)
            fix = _within_limit(creation, skill, allowed)
            origin = skill.ref.entry.origin if skill.ref.entry else ""
            findings.error("limiting_trait", f"{pointer}/level", message, fix, origin)
        if half_pool is not None and points > half_pool:
            _report_half_pool(creation, skill, half_pool)
    if skill.specializations:
        for special in skill.specializations.values():
            _price_specialization(creation, skill, special, pool)


def _within_limit(creation: Creation, skill: HeldSkill, allowed: int) -> Patch:
    """Lowers the skill, unless a template holds it up: then raises what limits it."""
    character, limit = creation.character, skill.limit or ""
    if creation.granted(skill) <= allowed:
        return creation.lower_skill(skill, allowed)
    level = character.level_allowing(limit, skill.points)
    if limit in character.attributes:
        return creation.set_attribute(limit, level)
    if limiting := limiting_skill(character, limit):
        return creation.set_skill(limiting, max(limiting.points, triangle(level)))
    return [remove(f"{skill.pointer}/limited_by")]


def _report_half_pool(creation: Creation, skill: HeldSkill, most: int) -> None:
    message = (
        f"{skill.ref.label} takes {skill.price(skill.points)} CP; "
        f"half the skills area is {skill.price(most)}."
    )
    if creation.granted(skill) <= most:
        fix = creation.lower_skill(skill, most)
    else:
        sources = creation.grants.skills[skill.ref.key].sources
        fix = creation.set_skill(skill, most) + creation.drop_templates(sources)
    creation.findings.error("half_pool_cap", f"{skill.pointer}/level", message, fix)


def _price_specialization(
    creation: Creation, skill: HeldSkill, special: HeldSpecialization, pool: str
) -> None:
    level, pointer, cap = special.level, special.pointer, specialization_cap(skill.level)
    if pointer:
        cost, label = special.price(level), f"{skill.ref.label}: {special.name}"
        next_cost = special.price(level + 1) - cost if special.own_cost is None else None
        most = cap if skill.level >= special.minimum else 0
        creation.breakdown.charge(pool, cost, pointer, label, level, next_cost, most)
    if level > cap:
        if pointer:
            place = f"{pointer}/level"
            fix = [replace(place, cap)]
        else:
            # The free specialization is there though the build does not list it.
            place, entry = f"{skill.pointer}/level", {"name": special.name, "level": cap}
            listing = f"{skill.pointer}/specializations"
            has_list = "specializations" in (skill.sent or ())
            fix = [add(f"{listing}/-", entry) if has_list else add(listing, [entry])]
        creation.findings.error("specialization_cap", place, past_half(skill, special, level), fix)


def _check_psionic(creation: Creation, psionic: HeldSkill) -> None:
    character, findings, pointer = creation.character, creation.findings, psionic.pointer
    if not character.options["psionics"]:
        message = f"There are no psionics in this setting, so no {psionic.ref.label}."
        findings.error("psionics_disabled", pointer, message, [remove(pointer)])
    used = [special for special in psionic.specializations.values() if special.level]
    for special in used:
        if psionic.level < special.minimum:
            entry = character.content.psionic_specializations.find(special.name)
            message, fix = below_minimum(psionic, special), [remove(special.pointer)]
            origin = entry.origin if entry else ""
            findings.error("psionic_minimum", special.pointer, message, fix, origin)
    if psionic.level and not used:
        message = f"{psionic.ref.label} can do almost nothing without a specialization."
        findings.note("psionic_unspecialized", pointer, message)


def price_traits(creation: Creation) -> None:
    character, charge = creation.character, creation.breakdown.charge
    for trait in character.traits.values():
        entry, level, pointer = trait.entry, trait.level, trait.pointer
        label = trait.label if trait.subject else trait.name
        pool = "flaws" if trait.kind == "flaws" else "advantages"
        if entry and (most := entry.max_level) > 1:
            next_cost = entry.cost if level < most else None
            charge(pool, trait.cost, pointer, label, level, next_cost, most)
        else:
            charge(pool, trait.cost, pointer, label, level if level > 1 else None, None, None)
        if type(entry) is AbilityEntry and entry not in creation.grants.traits:
            _check_open(creation, entry, pointer)
    for package, pointer in character.templates.items():
        creation.breakdown.charge("flaws", package.bonus, pointer, f"{package.name} template bonus")


def _check_open(creation: Creation, entry: AbilityEntry, pointer: str) -> None:
    if not entry.is_open_to(map(_KIND, creation.character.templates)):
        needs = listed(entry.open_to, "or") or "special"
        message = f"{entry.name} goes with a {needs} race template."
        creation.findings.approval("restricted_ability", pointer, message, origin=entry.origin)
