"""Lays out a Frontiers sheet for Markdown and HTML. The other formats reuse its blocks."""

from starmuster.core.catalog import Catalog, Entry
from starmuster.formats.view import (
    Entries,
    Figure,
    Figures,
    Rating,
    Ratings,
    Table,
    Track,
    Tracks,
    View,
    capitalized,
    counted_name,
    described,
    equipment,
    facts_of,
    full_name,
    name_of,
    noted,
    paragraphs,
)
from starmuster.frontiers.content.entries import Equipment
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.schemas.sheet import (
    FrontiersSheet,
    FrontiersSheetQuality,
    FrontiersSheetSkill,
)


def view(sheet: FrontiersSheet, content: FrontiersContent) -> View:
    scores = [
        Figure(k, n, full_name(content.attributes, k)) for k, n in sheet["attributes"].items()
    ]
    return View(
        colour="#14574f",
        name=name_of(sheet),
        stamp=Figure("Profession", sheet["profession"]) if "profession" in sheet else None,
        facts=facts(sheet),
        description=paragraphs(sheet.get("description", "")),
        wide=[
            Figures("Abilities", scores, large=True),
            figured(sheet),
            skills(sheet),
            _stamina(sheet),
        ],
        panels=[
            wounds(sheet),
            racial_abilities(sheet, content),
            suites(sheet),
            *qualities(sheet, content),
            weapons(sheet, content),
            equipment(sheet["gear"], content.gear),
            contacts(sheet),
        ],
    )


def facts(sheet: FrontiersSheet) -> list[Figure]:
    return facts_of(
        sheet,
        Figure("Credits", f"{sheet['credits']:,}"),
        Figure("XP", f"{sheet['xp']['unspent']} unspent, {sheet['xp']['earned']} earned"),
        Figure("PSAs", ", ".join(sheet["psas"])),
    )


def figured(sheet: FrontiersSheet) -> Figures:
    values = sheet["figured"]
    boxes = [
        Figure("Initiative", f"{values['initiative_modifier']:+}"),
        Figure("Punching", values["punching"]),
        Figure("Ranged", f"{values['ranged']}%"),
        Figure("Melee", f"{values['melee']}%"),
        Figure("Walking", f"{values['walking']} m"),
        Figure("Running", f"{values['running']} m"),
        *([Figure("Limbs", values["limbs"])] if "limbs" in values else []),
        Figure("Edge", values["edge"]),
        Figure("Friends", values["friends"]),
        Figure("Acquaintances", values["acquaintances"]),
    ]
    return Figures("Figured values", boxes)


def skill_name(skill: FrontiersSheetSkill) -> str:
    return noted(skill["name"], skill.get("subject", ""))


def skills(sheet: FrontiersSheet) -> Ratings:
    rows = [Rating(skill_name(one), one["level"], f"{one['chance']}%") for one in sheet["skills"]]
    return Ratings("Skills", rows, "Chance")


def suites(sheet: FrontiersSheet) -> Entries:
    return Entries("Suites", [(f"{one['name']} {one['level']}", "") for one in sheet["suites"]])


def racial_abilities(sheet: FrontiersSheet, content: FrontiersContent) -> Entries:
    rows = [
        (
            f"{one['name']} {one['score']}%" if "score" in one else one["name"],
            described(content.racial_abilities, one["name"]),
        )
        for one in sheet["racial_abilities"]
    ]
    return Entries("Racial abilities", rows)


def _quality(held: FrontiersSheetQuality, catalog: Catalog[Entry]) -> tuple[str, str]:
    details = ", ".join(filter(None, (held.get("subject"), held.get("frequency"))))
    return noted(f"{held['name']} {held['level']}", details), described(catalog, held["name"])


def qualities(sheet: FrontiersSheet, content: FrontiersContent) -> list[Entries]:
    good = [_quality(held, content.advantages) for held in sheet["advantages"]]
    bad = [_quality(held, content.disadvantages) for held in sheet["disadvantages"]]
    return [Entries("Advantages", good), Entries("Disadvantages", bad)]


def weapons(sheet: FrontiersSheet, content: FrontiersContent) -> Table:
    chances = {skill["name"]: f"{skill['chance']}%" for skill in sheet["skills"]}
    rows = []
    for item in sheet["gear"]:
        if "damage" in item:
            entry = content.gear[item["name"]]
            dial = f" a unit, up to {entry.max_energy}" if entry.max_energy else ""
            base = sheet["figured"]["melee" if _is_melee(entry, content) else "ranged"]
            chance = chances.get(entry.skill or "", f"{base}%")
            rows.append((counted_name(item), item["damage"] + dial, entry.shots, chance))
    return Table("Weapons", ("Weapon", "Damage", "Shots", "Chance"), rows)


def _is_melee(weapon: Equipment, content: FrontiersContent) -> bool:
    return weapon.skill is not None and content.skills[weapon.skill].attribute == "melee"


def contacts(sheet: FrontiersSheet) -> Entries:
    rows = [
        (one["name"], ", ".join(filter(None, (one["kind"], one.get("description")))))
        for one in sheet["contacts"]
    ]
    return Entries("Contacts", rows)


def wounds(sheet: FrontiersSheet) -> Entries:
    hurt = [
        (capitalized(one["location"]), f"{one['sta_lost']} STA lost") for one in sheet["wounds"]
    ]
    hindered = [(f"Penalty, {uses}", str(n)) for uses, n in sheet["penalties"].items()]
    return Entries("Wounds", [*hurt, *hindered])


def _stamina(sheet: FrontiersSheet) -> Tracks:
    most, left = sheet["attributes"]["STA"], sheet["figured"]["stamina"]
    track = Track("STA", [(most, str(most))], most - left, f"{left} left" if left < most else "")
    return Tracks("Damage", ("Ability", "Points"), [track])
