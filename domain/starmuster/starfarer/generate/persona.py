"""Gives a finished character an age, a name, looks and gear."""

from operator import attrgetter

from starmuster.core.belongings import GearItem
from starmuster.core.stream import Stream
from starmuster.core.text import name_key
from starmuster.starfarer.generate.roles import Profile, Tables
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.solve.constraints import Brief

# The level at which a character owns the tools of a skill; any level earns a weapon.
_TOOLS_FROM = 3
_AGE_ROLLS = 3
_LEVEL = attrgetter("level")


def identity(character: Character, brief: Brief, profile: Profile, seed: str) -> StarfarerBuild:
    content, names = character.content, Stream(seed, "names")
    races = content.race_by_template
    race = races[None]
    for package in character.templates:
        if package.name in races:
            race = races[package.name]
            break
    style = content.name_styles[race.name_style]
    gender = style.draw_gender(names)
    if "gender" in brief.start:
        key = name_key(brief.start["gender"])
        gender = next((known for known in style.genders if name_key(known) == key), None)
    build: StarfarerBuild = {"name": style.draw_name(names, gender), "role": profile.role.name}
    if gender:
        build["gender"] = gender
    build["description"] = style.draw_description(names, content.manners)
    return build


def rolled_age(character: Character, brief: Brief, profile: Profile, stream: Stream) -> int:
    """One who comes out young for the role is rolled again, a few times."""
    if brief.youngest == brief.oldest:
        return brief.oldest
    dice, age = character.age_dice(character.effects().years), 0
    bounded = dice.lowest < brief.youngest or brief.oldest < dice.highest
    for _ in range(_AGE_ROLLS):
        roll = (
            dice.roll_between(stream, brief.youngest, brief.oldest)
            if bounded
            else dice.roll(stream)
        )
        age = max(age, roll)
        if age >= profile.role.usual_age:
            break
    return age


def kit(character: Character, profile: Profile, tables: Tables, stream: Stream) -> list[GearItem]:
    """Tools and weapons for the best skills first, then the role's own gear, as credits allow."""
    by_skill, wanted = tables.gear_by_skill, []
    equipped = [skill for key, skill in character.skills.items() if key in by_skill]
    for skill in sorted(equipped, key=_LEVEL, reverse=True):
        items = by_skill[skill.ref.key]
        if len(items) > 1:
            items = [item for item in items if item.name in skill.specializations] or items
        item = stream.pick(items) if len(items) > 1 else items[0]
        if skill.level >= (1 if item.damage else _TOOLS_FROM):
            wanted.append(item)
    credits = character.starting_credits(character.effects())
    gear: list[GearItem] = []
    for item in dict.fromkeys(wanted[:1] + profile.gear + wanted[1:]):
        if item.cost <= credits:
            credits -= item.cost
            gear.append({"name": item.name})
    return gear
