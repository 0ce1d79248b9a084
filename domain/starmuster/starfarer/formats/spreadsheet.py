"""Starfarer's own columns in a CSV batch."""

from starmuster.starfarer.content.indexes import labelled
from starmuster.starfarer.schemas.sheet import (
    StarfarerSheet,
    StarfarerSheetSkill,
    StarfarerSheetTrait,
)


def columns(sheet: StarfarerSheet) -> dict[str, str | int]:
    figured = sheet["figured"]
    return {
        "proficiency_level": sheet["proficiency_level"],
        "templates": "; ".join(sheet["templates"]),
        "psionics": "; ".join(map(skill_label, sheet["psionics"])),
        "abilities": "; ".join(map(_trait_label, sheet["abilities"])),
        "perks": "; ".join(map(_trait_label, sheet["perks"])),
        "flaws": "; ".join(map(_trait_label, sheet["flaws"])),
        "credits": sheet["credits"],
        "mass": figured["mass"],
        "resilience": figured["resilience"],
        "initiative": figured["initiative"],
        "stun_limit": figured["stun_limit"],
        "karma": figured["karma"],
    }


def skill_label(skill: StarfarerSheetSkill) -> str:
    """A skill in one cell: `Vehicle (Starship) 6 [Docking 2]`."""
    label = f"{labelled(skill['name'], skill.get('category'))} {skill['level']}"
    held = [f"{each['name']} {each['level']}" for each in skill.get("specializations", ())]
    return f"{label} [{', '.join(held)}]" if held else label


def _trait_label(trait: StarfarerSheetTrait) -> str:
    label = labelled(trait["name"], trait.get("subject"))
    return f"{label} {trait['level']}" if "level" in trait else label
