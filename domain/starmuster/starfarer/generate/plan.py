"""The least character that meets a brief, and the priorities that can pay for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from starmuster.core.errors import Unsatisfiable, pointer_to
from starmuster.core.text import listed
from starmuster.starfarer.character import Character
from starmuster.starfarer.completing import meet_limits, meet_templates
from starmuster.starfarer.entries import TraitEntry
from starmuster.starfarer.funding import fund
from starmuster.starfarer.generate.brief import Brief
from starmuster.starfarer.generate.tables import Profile, Tables
from starmuster.starfarer.grants import holder_of
from starmuster.starfarer.options import ORDERS, Order, allowed_orders
from starmuster.starfarer.packages import Package
from starmuster.starfarer.prices import LOWEST_ATTRIBUTE, triangle
from starmuster.starfarer.skill_index import SkillRef


class Casting(NamedTuple):
    """The choices that a brief leaves open and that change what it costs."""

    templates: tuple[Package, ...] = ()
    # A trait that adds Strength, and its level.
    aid: tuple[TraitEntry, int] | None = None
    # With a profile, the role's categories and priorities are preferred to the cheapest.
    profile: Profile | None = None
    preference: int = 0
    age: int = 0


@dataclass(slots=True)
class Plan:
    character: Character
    spent: dict[str, int]
    # What each area is to spend, and the flaw points that this takes.
    targets: dict[str, int]
    needed: int


def plan_for(brief: Brief, tables: Tables, casting: Casting) -> Plan:
    """Raises Unsatisfiable if this casting cannot meet the brief."""
    character = brief.new_character()
    for package in (*brief.templates, *casting.templates):
        character.templates.setdefault(package, "")
    for ref, level in brief.psionics:
        character.raise_skill(character.psionic(ref), triangle(level))
    for ref, level in brief.skills:
        if not ref.lacks_category:
            character.raise_skill(character.skill(ref), triangle(level))
    meet_templates(character, casting.preference)
    for ref, level in brief.skills:
        if ref.lacks_category and character.highest.get(ref.family, 0) < level:
            chosen = _category(character, ref, casting)
            character.raise_skill(character.skill(chosen), triangle(level))
    if casting.aid:
        _hold(character, *casting.aid)
    if brief.pointers or casting.age:
        _fit_age(character, brief, tables, casting.age)
    bought = [s for s in character.skills.values() if s.pointer or s.level > s.free or s.banked]
    meet_limits(character, [*bought, *character.psionics.values()])
    if character.templates or brief.pointers:
        _meet_attributes(character, brief)
    if brief.pointers or character.templates:
        _check_heights(character, brief)
    return _funded(character, brief, casting)


def _category(character: Character, whole: SkillRef, casting: Casting) -> SkillRef:
    """The role's own category of a skill or, failing that, the one that is cheapest to raise."""
    if profile := casting.profile:
        for ref in (*profile.key_skills, *profile.skills):
            if ref.family == whole.family:
                return ref
    held = [skill for skill in character.skills.values() if skill.ref.family == whole.family]
    if held:
        return max(held, key=lambda skill: skill.points).ref
    family = character.content.skill_index.families[whole.family]
    return family[casting.preference % len(family)]


def _hold(character: Character, entry: TraitEntry, level: int) -> None:
    trait = holder_of(character, entry) or character.trait(entry.kind, entry.name, entry, None)
    trait.set_level(max(trait.level, level))


def _fit_age(character: Character, brief: Brief, tables: Tables, wished: int) -> None:
    """Takes as little of the Age flaw, or of Prodigy, as brings the age dice within the brief."""
    years = character.effects().years
    dice = character.age_dice(years)
    # An age that is only wished for should be a likely roll, not the highest.
    likely = wished + (dice.highest - dice.lowest) // 3
    youngest = max(brief.youngest, min(likely, brief.oldest) if wished else 0)
    if dice.lowest <= brief.oldest and dice.highest >= youngest:
        return
    for entry in tables.ageing:
        trait = holder_of(character, entry)
        held = trait.level if trait else 0
        for level in range(held + 1, entry.max_level + 1):
            shifted = character.age_dice(years + (level - held) * entry.years)
            if shifted.lowest <= brief.oldest and shifted.highest >= youngest:
                _hold(character, entry, level)
                return
    bound = "max_age" if dice.lowest > brief.oldest else "min_age"
    wanted = brief.oldest if bound == "max_age" else youngest
    detail = (
        f"At proficiency level {character.proficiency} the starting age is {dice.lowest} to "
        f"{dice.highest}, and no ability or flaw shifts it as far as {wanted}."
    )
    raise Unsatisfiable(detail, "/base/age" if "age" in brief.start else f"/{bound}")


def _meet_attributes(character: Character, brief: Brief) -> None:
    attributes, effects = character.attributes, character.effects()
    modifiers = {"STR": effects.strength, "ESS": effects.essence}
    for name, score in brief.attributes.items():
        attributes[name] = max(attributes[name], score - modifiers.get(name, 0))
    attributes["ESS"] = max(attributes["ESS"], LOWEST_ATTRIBUTE - effects.essence)
    limit = character.content.prices.normal_limit
    while character.karma_bought > character.karma_room(effects.essence):
        if attributes["ESS"] >= limit:
            detail = f"No Essence up to {limit} leaves room for {character.karma_bought} karma."
            raise Unsatisfiable(detail, "/base/karma_bought")
        attributes["ESS"] += 1


def _check_heights(character: Character, brief: Brief) -> None:
    limit = character.content.prices.normal_limit
    for name, level in character.attributes.items():
        if level > limit:
            asked = [pointer_to("min_attributes", name)] if name in brief.attributes else []
            detail = f"This takes {name} {level}, which is above {limit} and needs approval."
            raise Unsatisfiable(detail, *(asked or brief.pointers))
    for skill in (*character.skills.values(), *character.psionics.values()):
        if skill.level > limit:
            detail = f"This takes {skill.ref.label} {skill.level}, which needs approval."
            raise Unsatisfiable(detail, *brief.pointers)


def _orders(character: Character, brief: Brief, casting: Casting) -> Sequence[Order]:
    """Those allowed, with the role's own first."""
    allowed = allowed_orders(character.options)
    if "priorities" in brief.start:
        if character.order not in allowed:
            detail = "The base's priorities are not among those that the GM allows."
            raise Unsatisfiable(detail, "/base/priorities", "/options/allowed_priorities")
        return (character.order,)
    if casting.profile is None:
        return allowed
    liked = casting.profile.orders
    return liked if allowed is ORDERS else [order for order in liked if order in allowed]


def _funded(character: Character, brief: Brief, casting: Casting) -> Plan:
    spent, best, best_order = character.spending(), None, character.order
    for order in _orders(character, brief, casting):
        character.order = order
        if character.options["half_pool_cap"] and _past_half_pool(character):
            continue
        plan = _plan_in_order(character, spent)
        if best is None or plan.needed < best.needed:
            best, best_order = plan, order
        if plan.needed <= spent["flaws"]:
            break
    character.order = best_order
    if best is None:
        detail = "A skill this high takes more than half the skills area."
        raise Unsatisfiable(detail, *brief.pointers, "/options/half_pool_cap")
    if max(best.needed, spent["flaws"]) > character.flaw_cap:
        raise Unsatisfiable(_too_dear(character, best), *brief.pointers, "/proficiency_level")
    return best


def _past_half_pool(character: Character) -> bool:
    return any(s.points > (character.half_pool(s) or 0) for s in character.skills.values())


def _plan_in_order(character: Character, spent: dict[str, int]) -> Plan:
    """Where flaw points lift an area, the one ranked before it has to spend as much."""
    bases, movable = character.bases(), character.content.prices.movable
    targets = dict(spent)
    funding = fund(bases, targets, character.karma_bought, movable)
    # Lifting an area takes away the CP that it moved to skills, which can lift skills in turn.
    for _ in bases if funding.over else ():
        for higher, lower in reversed(list(pairwise(bases))):
            lifted = bases[lower] + funding.over.get(lower, 0)
            if lifted > max(bases[higher], targets[higher]):
                targets[higher] = lifted
                funding = fund(bases, targets, character.karma_bought, movable)
    targets = {area: targets[area] + funding.left.get(area, 0) for area in bases}
    return Plan(character, spent, targets, funding.needed)


def _too_dear(character: Character, plan: Plan) -> str:
    spent, cap = plan.spent, character.flaw_cap
    level = f"proficiency level {character.proficiency}"
    if spent["flaws"] > cap:
        return f"This takes {spent['flaws']} flaw points, and the cap at {level} is {cap}."
    costs = [f"{spent[area]} CP of {area}" for area in character.order if spent[area]]
    pools = listed([str(base) for base in character.bases().values()])
    return (
        f"This takes {listed(costs)}, limiting traits included. The pools at {level} are "
        f"{pools}: even with all {cap} flaw points it is {plan.needed - cap} CP short."
    )
