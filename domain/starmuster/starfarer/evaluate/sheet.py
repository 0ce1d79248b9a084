"""Works out the sheet."""

from starmuster.core.arithmetic import divide_nearest, divide_up, tidy
from starmuster.core.document import copy_persona
from starmuster.starfarer.evaluate.play import Life
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import level_for
from starmuster.starfarer.rules.templates import Grant, Grants
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.sheet import (
    StarfarerDamageTrack,
    StarfarerFigured,
    StarfarerSheet,
    StarfarerSheetSkill,
    StarfarerSheetTrait,
    StarfarerWoundLevel,
)

_WOUNDS = ("graze", "light", "medium", "heavy", "severe", "maimed")
# The least Mass at which every wound level spans a point.
_LOWEST_MASS = 2


def sheet_of(build: StarfarerBuild, life: Life, grants: Grants, age: int) -> StarfarerSheet:
    character, effects = life.character, life.effects
    content = character.content
    attributes, modifiers = character.attributes.copy(), {}
    for name, modifier in (("STR", effects.strength), ("ESS", effects.essence)):
        if modifier:
            modifiers[name] = modifier
            attributes[name] = max(0, attributes[name] + modifier)
    mass = max(_LOWEST_MASS, content.body.base_mass + effects.size)
    wound_levels = _wound_levels(mass, character.options["damage_rounding"] == "up")
    races: list[str] = []
    archetypes: list[str] = []
    for package in character.templates:
        (archetypes if package.kind == "archetype" else races).append(package.name)
    races.sort()
    traits = _traits(character)
    sheet: StarfarerSheet = {
        "name": build.get("name", "Unnamed"),
        "race": _race(character, races),
        "age": age,
        "alive": life.alive,
        "proficiency_level": character.proficiency,
        "templates": races + archetypes,
        "attributes": attributes,
        "modifiers": modifiers,
        "skills": _skills(character.skills, grants.skills),
        "psionics": _skills(character.psionics, grants.psionics) if character.psionics else [],
        "abilities": traits["abilities"],
        "perks": traits["perks"],
        "flaws": traits["flaws"],
        "figured": _figured(life, attributes["STR"], mass),
        "wound_levels": wound_levels,
        "damage_tracks": _damage_tracks(life, wound_levels),
        "credits": life.belongings.credits or 0,
        "gear": life.belongings.gear(),
        "experience": life.experience,
    }
    copy_persona(build, sheet, content.roles)
    return sheet


def _race(character: Character, templates: list[str]) -> str:
    races = character.content.race_by_template
    if not templates:
        return races[None].name
    return " / ".join([races[t].name if t in races else t for t in templates])


def _figured(life: Life, strength: int, mass: int) -> StarfarerFigured:
    """`strength` has its modifiers; only Encumbrance goes by the attribute as bought."""
    character = life.character
    scores = character.attributes
    endurance, will, agility = scores["END"], scores["WIL"], scores["AGL"]
    shock = mass + strength + will + endurance
    move = level_for(endurance + agility + character.highest.get("Movement", 0))
    return {
        "mass": mass,
        "resilience": mass + divide_up(strength + endurance, 3),
        "initiative": divide_up(scores["DEX"] + agility + scores["PER"], 2),
        "stun_limit": divide_up(endurance + will, 2),
        "shock": [tidy(shock / 3), *[divide_nearest(shock * times, 3) for times in range(2, 7)]],
        "move_bonus": move,
        "walking": mass + move // 2,
        "running": mass + 4 * move,
        "sprinting": mass + 7 * move,
        "encumbrance": 2 * mass + scores["STR"],
        "karma": life.karma,
        "karma_limit": character.karma_limit(life.effects.essence),
    }


def _wound_levels(mass: int, round_up: bool) -> list[StarfarerWoundLevel]:
    levels: list[StarfarerWoundLevel] = []
    top = 0
    for halves, name in enumerate(_WOUNDS, 1):
        lowest, top = top + 1, (halves * mass + round_up) // 2
        levels.append({"name": name, "lowest": lowest, "highest": top})
    levels.append({"name": "mortal", "lowest": levels[-1]["lowest"]})
    return levels


def _damage_tracks(life: Life, levels: list[StarfarerWoundLevel]) -> list[StarfarerDamageTrack]:
    tracks: list[StarfarerDamageTrack] = [
        {"name": region.name, "vital": region.vital, "damage": 0}
        for region in life.character.content.regions.entries
    ]
    for track in tracks if life.damage else ():
        if damage := life.damage.get(track["name"]):
            wound = [level["name"] for level in levels[:-1] if level["lowest"] <= damage][-1]
            track["damage"] = damage
            track["wound"] = "mortal" if wound == "maimed" and track["vital"] else wound
    return tracks


def _skills(skills: dict[str, HeldSkill], grants: dict[str, Grant]) -> list[StarfarerSheetSkill]:
    lines = []
    for key in sorted(skills):
        skill = skills[key]
        ref, level = skill.ref, skill.level
        if not level:
            continue
        line: StarfarerSheetSkill = (
            {"name": ref.name, "category": ref.category, "level": level}
            if ref.category
            else {"name": ref.name, "level": level}
        )
        if skill.banked:
            line["banked"] = skill.banked
        if skill.free:
            line["free_level"] = skill.free
        if skill.specializations:
            for name in sorted(skill.specializations):
                special = skill.specializations[name]
                if own := special.level:
                    line.setdefault("specializations", []).append(
                        {"name": special.name, "level": own, "effective": level + own}
                    )
        if key in grants:
            line["templates"] = [package.name for package in grants[key].sources]
        lines.append(line)
    return lines


def _traits(character: Character) -> dict[str, list[StarfarerSheetTrait]]:
    by_kind: dict[str, list[StarfarerSheetTrait]] = {"abilities": [], "perks": [], "flaws": []}
    for key in sorted(character.traits):
        trait = character.traits[key]
        line: StarfarerSheetTrait = {"name": trait.name}
        if trait.has_levels:
            line["level"] = trait.level
        if trait.subject:
            line["subject"] = trait.subject
        by_kind[trait.kind].append(line)
    return by_kind
