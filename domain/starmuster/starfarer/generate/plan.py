"""The least character that meets a brief."""

from starmuster.core.errors import Unsatisfiable, pointer_to
from starmuster.starfarer.content.entries import TraitEntry
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.generate.budget import Plan, funded
from starmuster.starfarer.generate.candidates import Casting
from starmuster.starfarer.generate.roles import Tables
from starmuster.starfarer.generate.selling import buy_back, sell_free_skills
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import LOWEST_ATTRIBUTE, triangle
from starmuster.starfarer.rules.templates import holder_of
from starmuster.starfarer.solve.constraints import Brief
from starmuster.starfarer.solve.minimums import meet_limits, meet_templates
from starmuster.starfarer.solve.request_minimums import LeastSkill
from starmuster.starfarer.solve.targets import Goal


def plan_for(brief: Brief, tables: Tables, casting: Casting) -> Plan:
    """Raises Unsatisfiable if this casting cannot meet the brief."""
    character = brief.new_character()
    for package in (*brief.templates, *casting.templates):
        character.templates.setdefault(package, "")
    sold = sell_free_skills(character) if casting.sells_free_skills else []
    wanted = brief.minimums.skills
    for ref, specialization, level, _ in wanted:
        if not (ref.lacks_category or specialization):
            character.raise_skill(character.held(ref), triangle(level))
    if wanted:
        _specialize(character, wanted)
    meet_templates(character, casting.preference)
    for ref, _, level, _ in wanted:
        if ref.lacks_category and character.highest.get(ref.family, 0) < level:
            chosen = _category(character, ref, casting)
            character.raise_skill(character.skill(chosen), triangle(level))
    for aid in casting.aids:
        _hold(character, *aid)
    if brief.pointers or casting.age:
        _fit_age(character, brief, tables, casting.age)
    if brief.pointers or character.templates:
        bought = [s for s in character.skills.values() if s.pointer or s.points > s.free_points]
        meet_limits(character, [*bought, *character.psionics.values()])
        _meet_attributes(character, brief)
        _check_heights(character, brief)
    plan = funded(character, brief, casting)
    return buy_back(sold, character, brief, casting) if sold else plan


def _specialize(character: Character, wanted: list[LeastSkill]) -> None:
    """Each specialization that is asked for is held, with the cheapest level of its skill."""
    goals: dict[SkillRef, Goal] = {}
    for ref, name, level, pointer in wanted:
        if name:
            goal = goals.setdefault(ref, Goal(character.held(ref), pointer))
            special = character.specialization(goal.skill, name)
            special.level = max(special.level, 1)
            goal.want(special, level)
    for goal in goals.values():
        goal.take_cheapest(character)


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
    trait = holder_of(character, entry) or character.add_trait(entry)
    trait.set_level(max(trait.level, level))


def _fit_age(character: Character, brief: Brief, tables: Tables, wished: int) -> None:
    """Takes as little of the Age flaw, or of Prodigy, as brings the age dice within the brief."""
    years = character.effects().years
    dice = character.age_dice(years)
    lowest, highest = dice.lowest, dice.highest
    # An age that is only wished for should be a likely roll, not the highest.
    likely = wished + (highest - lowest) // 3
    youngest = max(brief.youngest, min(likely, brief.oldest) if wished else 0)
    if lowest <= brief.oldest and highest >= youngest:
        return
    for entry in tables.ageing:
        trait = holder_of(character, entry)
        held = trait.level if trait else 0
        for level in range(held + 1, entry.max_level + 1):
            shifted = character.age_dice(years + (level - held) * entry.years)
            if shifted.lowest <= brief.oldest and shifted.highest >= youngest:
                _hold(character, entry, level)
                return
    bound = "max_age" if lowest > brief.oldest else "min_age"
    wanted = brief.oldest if bound == "max_age" else youngest
    detail = (
        f"At proficiency level {character.proficiency} the starting age is {lowest} to "
        f"{highest}, and no ability or flaw shifts it as far as {wanted}."
    )
    raise Unsatisfiable(detail, "/base/age" if "age" in brief.start else f"/{bound}")


def _meet_attributes(character: Character, brief: Brief) -> None:
    attributes, effects = character.attributes, character.effects()
    modifiers = {"STR": effects.strength, "ESS": effects.essence}
    for name, score in brief.minimums.attributes.items():
        attributes[name] = max(attributes[name], score - modifiers.get(name, 0))
    attributes["ESS"] = max(attributes["ESS"], LOWEST_ATTRIBUTE - effects.essence)
    limit = character.content.prices.normal_limit
    while character.karma_bought > character.karma_room(effects.essence):
        if attributes["ESS"] >= limit:
            detail = f"No Essence up to {limit} leaves room for {character.karma_bought} karma."
            raise Unsatisfiable(detail, "/base/karma_bought")
        attributes["ESS"] += 1


def _check_heights(character: Character, brief: Brief) -> None:
    """Only the base may put a trait above the normal limit."""
    limit, stated = character.content.prices.normal_limit, brief.base.levels
    for name, level in character.attributes.items():
        if level > limit and level != stated.get(character.attribute_pointers.get(name, "")):
            asked = (
                [pointer_to("min_attributes", name)] if name in brief.minimums.attributes else []
            )
            detail = f"This takes {name} {level}, which is above {limit} and needs approval."
            raise Unsatisfiable(detail, *(asked or brief.pointers))
    for skill in (*character.skills.values(), *character.psionics.values()):
        if skill.level > limit and skill.points != stated.get(skill.pointer):
            detail = f"This takes {skill.ref.label} {skill.level}, which needs approval."
            raise Unsatisfiable(detail, *brief.pointers)
