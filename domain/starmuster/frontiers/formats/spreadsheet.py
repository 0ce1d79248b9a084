"""Frontiers' own columns in a CSV batch."""

from starmuster.frontiers.schemas.sheet import (
    FrontiersSheet,
    FrontiersSheetQuality,
    FrontiersSheetSkill,
)


def columns(sheet: FrontiersSheet) -> dict[str, str | int]:
    figured = sheet["figured"]
    return {
        "profession": sheet.get("profession", ""),
        "psas": "; ".join(sheet["psas"]),
        "initiative_modifier": figured["initiative_modifier"],
        "punching": figured["punching"],
        "ranged": figured["ranged"],
        "melee": figured["melee"],
        "edge": figured["edge"],
        "advantages": "; ".join(map(skill_label, sheet["advantages"])),
        "disadvantages": "; ".join(map(skill_label, sheet["disadvantages"])),
        "credits": sheet["credits"],
    }


def skill_label(entry: FrontiersSheetSkill | FrontiersSheetQuality) -> str:
    """A skill, an advantage or a disadvantage in one cell: `Medical: Diagnosis (Vrusk) 2`."""
    subject = f" ({entry['subject']})" if "subject" in entry else ""
    return f"{entry['name']}{subject} {entry['level']}"
