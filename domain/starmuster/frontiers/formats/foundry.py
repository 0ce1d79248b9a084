"""Frontiers characters as actors of Foundry's Star Frontiers system."""

from collections.abc import Iterator
from typing import get_args

from starmuster.core.arithmetic import within
from starmuster.core.shapes import JsonObject
from starmuster.formats.actor_reading import (
    figures_under,
    gear_listing,
    gear_shown,
    label_of,
    listing,
    other_items,
    plain_lines,
    quoted,
)
from starmuster.formats.actors import (
    FoundryShape,
    GameSystem,
    Labelled,
    Shown,
    by_label,
    by_name,
    item,
    rich_paragraphs,
    rich_text,
)
from starmuster.formats.view import Figures, Prose, Rating, Ratings, described, one_line, paragraphs
from starmuster.frontiers.content.entries import ATTRIBUTES, HIGHEST_SCORE, LOWEST_SCORE, PAIRS
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.formats import view
from starmuster.frontiers.formats.alpha_dawn import TOP_LEVEL, Area, area_of, skills_from
from starmuster.frontiers.schemas.sheet import FrontiersSheet, FrontiersSheetSkill

# The system attacks with the best skill that has the weapon's key.
_WEAPON_KEYS = {
    "Projectile Weapons": "projectile",
    "Gyrojet Weapons": "gyrojet",
    "Beam Weapons": "beam",
    "Thrown Weapons": "thrown",
    "Melee Weapons": "melee",
}
_GEAR_KINDS = frozenset({"weapon", "gear", "armor", "screen", "ammo", "powerSource", "consumable"})
# The system adds this for each level of a skill.
_PER_LEVEL = 10


class StarFrontiersScore(FoundryShape, total=False):
    """An ability score, or the stamina that is left."""

    value: int | None


class StarFrontiersExperience(FoundryShape, total=False):
    """`earned` holds the XP that are not yet spent."""

    earned: int | None


class StarFrontiersFile(FoundryShape, total=False):
    """HTML. `notes` holds what the system has no field for."""

    notes: str
    injuries: str


class StarFrontiersProgress(FoundryShape, total=False):
    """A racial ability that was raised in Foundry."""

    currentChance: int | None


class StarFrontiersCharacter(FoundryShape, total=False):
    """The data of a Star Frontiers `character`."""

    race: str
    sex: str
    psa: str
    abilities: dict[str, StarFrontiersScore]
    stamina: StarFrontiersScore
    credits: int | None
    experience: StarFrontiersExperience
    personalFile: StarFrontiersFile
    racialSkillProgress: dict[str, StarFrontiersProgress | None]


class StarFrontiersItem(FoundryShape, total=False):
    """The data of a race, a racial ability, a skill or gear."""

    level: int | None
    rollFormula: str
    baseChance: int | None
    quantity: int | None
    description: str


def _labelled(sheet: FrontiersSheet) -> Labelled:
    return {
        "skills": by_label((view.skill_name(skill), skill) for skill in sheet["skills"]),
        "racial_abilities": by_name(one for one in sheet["racial_abilities"] if "score" in one),
        "gear": by_name(sheet["gear"]),
    }


def _roll_formula(skill: FrontiersSheetSkill, governing: str, scores: dict[str, int]) -> str:
    """Follows the actor's scores and level, and adds what a level past the system's top gives."""
    if governing == "melee":
        ability, score = "max(@str, @dex)", max(scores["STR"], scores["DEX"])
    else:
        ability, score = f"@{governing.lower()}", scores[governing]
    rest = skill["chance"] - (score + 1) // 2 - _PER_LEVEL * within(skill["level"], 0, TOP_LEVEL)
    return f"ceil({ability} * 0.5) + @level" + (f" + {rest}" if rest else "")


def _items(sheet: FrontiersSheet, content: FrontiersContent) -> Iterator[JsonObject]:
    labelled = _labelled(sheet)
    keys = {name: key for old, key in _WEAPON_KEYS.items() for name in skills_from(old, content)}
    movement = {"walking": sheet["figured"]["walking"], "running": sheet["figured"]["running"]}
    yield item("race", one_line(sheet["race"]) or "?", "race", {"movement": movement})
    for label, ability in labelled["racial_abilities"].items():
        about = rich_paragraphs([described(content.racial_abilities, label)])
        system = {"baseChance": within(ability["score"], 0, HIGHEST_SCORE), "description": about}
        yield item("racial_abilities", label, "trainedAbility", system)
    for label, skill in labelled["skills"].items():
        known = content.skills.find(skill["name"])
        governing = known.attribute if known else "LOG"
        system = {
            "level": within(skill["level"], 0, TOP_LEVEL),
            "rollFormula": _roll_formula(skill, governing, sheet["attributes"]),
            "weaponSkillKey": keys.get(skill["name"], ""),
            "description": rich_paragraphs([known.description]) if known else "",
        }
        yield item("skills", label, "skill", system)
    for label, held in labelled["gear"].items():
        entry = content.gear.find(held["name"])
        system = {"quantity": held["quantity"]}
        if entry:
            system |= {"cost": entry.cost, "description": rich_paragraphs([entry.description])}
        if entry and entry.damage:
            key = keys.get(entry.skill or "", "dex")
            system |= {
                "weaponSkillKey": key,
                "weaponType": {"thrown": "grenade", "dex": "projectile"}.get(key, key),
                "damageFormula": entry.damage,
                "mechanics": {"rateOfFire": entry.shots},
            }
        yield item("gear", label, "weapon" if "damage" in held else "gear", system)


def _notes(sheet: FrontiersSheet, content: FrontiersContent) -> str:
    """All that the system has no field for."""
    high = (skill for skill in sheet["skills"] if skill["level"] > TOP_LEVEL)
    return rich_text(
        [
            Prose("Description", paragraphs(sheet.get("description", ""))),
            Figures("Record", view.facts(sheet)),
            view.figured(sheet),
            Ratings(
                f"Skills above level {TOP_LEVEL}",
                [Rating(view.skill_name(skill), skill["level"]) for skill in high],
            ),
            view.suites(sheet),
            view.racial_abilities(sheet, content),
            *view.qualities(sheet, content),
            view.contacts(sheet),
        ]
    )


def _contents(
    sheet: FrontiersSheet, content: FrontiersContent
) -> tuple[JsonObject, list[JsonObject]]:
    scores = {k: within(n, LOWEST_SCORE, HIGHEST_SCORE) for k, n in sheet["attributes"].items()}
    system = {
        "race": one_line(sheet["race"]),
        "sex": one_line(sheet.get("gender", "")),
        "psa": area_of(sheet, content) or "military",
        "abilities": {
            name.lower(): {"value": score, "base": score, "initialized": True}
            for name, score in scores.items()
        },
        "stamina": {"value": sheet["figured"]["stamina"], "max": scores["STA"]},
        "credits": max(sheet["credits"], 0),
        "experience": {"earned": max(sheet["xp"]["unspent"], 0)},
        "personalFile": {
            "notes": _notes(sheet, content),
            "injuries": rich_paragraphs(view.wounds(sheet).lines()),
        },
        "charGen": {"statsInitialized": True},
    }
    return system, list(_items(sheet, content))


def _shown(actor: JsonObject) -> Shown:
    """The figures that an actor shows, by their place in our sheet."""
    system = actor["system"]
    abilities = system.get("abilities", {})
    shown: Shown = [
        (("race",), one_line(system.get("race", "")) or None),
        (("gender",), one_line(system.get("sex", "")) or None),
        (("credits",), system.get("credits")),
        (("xp", "unspent"), system.get("experience", {}).get("earned")),
        (("figured", "stamina"), system.get("stamina", {}).get("value")),
        *((("attributes", k), abilities.get(k.lower(), {}).get("value")) for k in ATTRIBUTES),
    ]
    for held in actor["items"]:
        if held["type"] == "skill":
            shown.append((("skills", label_of(held)), held["system"].get("level")))
        elif held["type"] == "trainedAbility":
            raised = system.get("racialSkillProgress", {}).get(held.get("_id")) or {}
            score = raised.get("currentChance", held["system"].get("baseChance"))
            shown.append((("racial_abilities", label_of(held)), score))
    return shown + gear_shown(actor["items"], _GEAR_KINDS)


def _stat_block(actor: JsonObject) -> tuple[list[str], list[str]]:
    """An actor that is not ours as a stat block's lines, and what those cannot hold."""
    system, shown = actor["system"], _shown(actor)
    scores = figures_under(shown, "attributes")
    layouts = {"race": "Race: {}", "gender": "Gender: {}", "credits": "Credits: {}"}
    single = {
        at[0]: quoted(it) if isinstance(it, str) else it for at, it in shown if it is not None
    }
    lines = [layout.format(single[name]) for name, layout in layouts.items() if name in single]
    for first, second in PAIRS:
        if first in scores and second in scores:
            lines.append(f"{first}/{second} {scores[first]}/{scores[second]}")
    abilities = figures_under(shown, "racial_abilities").items()
    lines += listing("Special Abilities", (f"{quoted(name)} {score}%" for name, score in abilities))
    lines += [f"({system['psa'].title()} PSA)"] if system.get("psa") in get_args(Area) else []
    skills = figures_under(shown, "skills").items()
    lines += listing("Skills", (f"{quoted(name)} {level}" for name, level in skills if level))
    unread = [f"XP {xp}" for xp in figures_under(shown, "xp").values() if xp]
    stamina = figures_under(shown, "figured").values()
    lines += [f"Current STA {left}" for left in stamina if left < scores.get("STA", left)]
    unread += other_items(actor["items"], _GEAR_KINDS | {"skill", "trainedAbility", "race"})
    file = system.get("personalFile", {})
    unread += plain_lines(file.get("notes"), file.get("injuries"))
    return [*lines, *gear_listing(shown)], unread


SYSTEM = GameSystem(
    id="star-frontiers",
    version="0.1.2",
    core_version="13.350",
    actor_kind="character",
    system_type=StarFrontiersCharacter,
    item_type=StarFrontiersItem,
    contents=_contents,
    labelled=_labelled,
    number_fields={"racial_abilities": "score"},
    shown=_shown,
    stat_block=_stat_block,
    read_in_notes=("age:", "psas:", "role:"),
)
