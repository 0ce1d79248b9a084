"""The sheet of an examined character. No list in it depends on the order of the build's."""

from typing import cast

from starmuster.core.arithmetic import divide_up
from starmuster.core.document import copy_persona
from starmuster.frontiers.content.entries import ATTRIBUTES
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules.prices import Held, limb_count
from starmuster.frontiers.rules.wounds import with_wound
from starmuster.frontiers.schemas.sheet import (
    FrontiersFigured,
    FrontiersSheet,
    FrontiersSheetContact,
    FrontiersSheetQuality,
    FrontiersSheetSkill,
)

UNNAMED = "Unnamed"
UNPLACED = "general"


def sheet_of(character: Character) -> FrontiersSheet:
    build, content, training = character.build, character.content, character.training
    scores = character.scores
    halves = {name: (scores[name] + 1) // 2 for name in ATTRIBUTES}
    halves["melee"] = max(halves["STR"], halves["DEX"])
    sheet: FrontiersSheet = {
        "name": build.get("name", UNNAMED),
        "race": character.race.name if character.race_is_known else build["race"],
        "age": character.age,
        "alive": character.alive,
        "attributes": {name: scores[name] for name in ATTRIBUTES},
        "figured": _figured(character, halves),
        "racial_abilities": [
            {"name": name} if score is None else {"name": name, "score": scores[name]}
            for name, score in content.abilities_of[character.race].items()
        ],
        "psas": sorted([psa.name for psa in training.psas]),
        "advantages": _qualities(character.advantages),
        "disadvantages": _qualities(character.disadvantages),
        "suites": [
            {"name": name, "level": level}
            for name, level in sorted([(s.name, level) for s, level in training.suites.items()])
        ],
        "skills": _skills(character, halves),
        "contacts": _contacts(character),
        "xp": {"earned": character.earned_xp, "unspent": int(character.left["xp"])},
        "credits": character.belongings.credits or 0,
        "gear": character.belongings.gear(),
        "wounds": [],
        "penalties": {},
    }
    for place, (lost, penalty) in character.wounds.items():
        location = place.name if place else UNPLACED
        sheet["wounds"].append({"location": location, "sta_lost": lost, "penalty": -penalty})
        if place:
            sheet["penalties"] = with_wound(sheet["penalties"], place, penalty)
    if character.profession:
        sheet["profession"] = character.profession
    copy_persona(build, sheet, content.roles)
    return sheet


def _figured(character: Character, halves: dict[str, int]) -> FrontiersFigured:
    scores, race = character.scores, character.race
    figured: FrontiersFigured = {
        "initiative_modifier": divide_up(scores["RS"], 10),
        "punching": divide_up(scores["STR"], 20),
        "ranged": halves["DEX"],
        "melee": halves["melee"],
        "stamina": scores["STA"] - sum([lost for lost, _ in character.wounds.values()]),
        "edge": character.edge,
        "friends": character.friends,
        "acquaintances": character.acquaintances,
        "walking": race.walking,
        "running": race.running,
    }
    if (limbs := limb_count(race, scores["DEX"])) is not None:
        figured["limbs"] = limbs
    return figured


def _qualities(listed: list[tuple[int, Held]]) -> list[FrontiersSheetQuality]:
    rows = []
    for name, subject, level, frequency in sorted(
        [(held.entry.name, held.subject, held.level, held.frequency or "") for _, held in listed]
    ):
        row: FrontiersSheetQuality = {"name": name, "level": level}
        if subject:
            row["subject"] = subject
        if frequency:
            row["frequency"] = frequency
        rows.append(row)
    return rows


def _skills(character: Character, halves: dict[str, int]) -> list[FrontiersSheetSkill]:
    training, own_race = character.training, character.race.name
    levels, per_level = training.levels, character.content.chances.per_level
    refs = character.content.skill_index.refs
    if training.refs:
        refs = refs | training.refs
    rows: list[FrontiersSheetSkill] = []
    for key in sorted(levels):
        _, name, subject, _, attribute, per_race, _ = refs[key]
        level = levels[key]
        chance = halves[attribute] + per_level * level
        if subject or per_race:
            subject = subject or own_race
            rows.append({"name": name, "subject": subject, "level": level, "chance": chance})
        else:
            rows.append({"name": name, "level": level, "chance": chance})
    return rows


def _contacts(character: Character) -> list[FrontiersSheetContact]:
    copies = [cast(FrontiersSheetContact, c.copy()) for c in character.build.get("contacts", ())]
    return sorted(
        copies, key=lambda c: (c["kind"] != "friend", c["name"], c.get("description", ""))
    )
