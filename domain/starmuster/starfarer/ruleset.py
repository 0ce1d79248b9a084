"""Starfarer as the rest of the service sees it."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from starmuster.core.ruleset import Evaluation, Ruleset
from starmuster.starfarer.content.indexes import labelled
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.evaluate.character import evaluate
from starmuster.starfarer.generate.generator import Generator
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.events import StarfarerEvent
from starmuster.starfarer.schemas.options import StarfarerOptions
from starmuster.starfarer.schemas.request import StarfarerRequest
from starmuster.starfarer.schemas.sheet import StarfarerSheet

# Sheet fields whose names come from a catalog that is called something else.
_CATALOG_OF = {
    "modifiers": "attributes",
    "damage_tracks": "regions",
    "specializations": "psionic_specializations",
}
_FIGURED_COLUMNS = ("mass", "resilience", "initiative", "stun_limit", "karma")


class Starfarer(
    Ruleset[StarfarerContent, StarfarerOptions, StarfarerBuild, StarfarerSheet, StarfarerRequest]
):
    id = "starfarer"
    title = "Starfarer"
    description = "Point-buy: three ranked pools pay for attributes, skills and advantages."
    credits = (
        "Mechanics from chapter 1 of the Starfarer Player's Guide, version 0.2, "
        "copyright 1998 Alan D. Kohler. This is an unofficial tool."
    )
    revision = 1

    content_type = StarfarerContent
    options_type = StarfarerOptions
    build_type = StarfarerBuild
    sheet_type = StarfarerSheet
    request_type = StarfarerRequest
    event_type = StarfarerEvent

    example_request: ClassVar[Mapping[str, Any]] = {
        "seed": "k3x9",
        "role": "pilot",
        "min_skills": {"Gunnery": 3},
    }
    example_build: ClassVar[Mapping[str, Any]] = {
        "name": "Desiree",
        "proficiency_level": 10,
        "priorities": ["skills", "attributes", "advantages"],
        "attributes": {"AGL": 6, "DEX": 6, "ESS": 5},
        "skills": [
            {
                "name": "Unarmed Combat",
                "level": 5,
                "specializations": [{"name": "Judo", "level": 2}],
            },
            {"name": "Weapon: Ranged", "category": "Projectile Pistol", "level": 4, "banked": 3},
        ],
        "perks": [{"name": "Reflex Booster"}, {"name": "Cybereyes"}],
        "flaws": [{"name": "Debt", "level": 2}],
        "karma_bought": 2,
    }

    campaign_fields = ("proficiency_level",)
    rolled_fields = ("age",)
    ordered_fields = ("priorities", "templates")

    def evaluate(
        self, build: StarfarerBuild, content: StarfarerContent, options: StarfarerOptions
    ) -> Evaluation[StarfarerSheet]:
        return evaluate(build, content, options)

    def generator(
        self, request: StarfarerRequest, content: StarfarerContent, options: StarfarerOptions
    ) -> Callable[[str], tuple[StarfarerBuild, StarfarerSheet]]:
        return Generator(request, content, options).character

    def campaign_defaults(self, content: StarfarerContent) -> dict[str, int]:
        return {"proficiency_level": content.prices.default_proficiency}

    def player_may(self, event: Mapping[str, Any]) -> bool:
        if event["event"] == "karma":
            return bool(event["amount"] <= 0)
        return event["event"] in ("spend", "bank") or super().player_may(event)

    def csv_columns(self, sheet: StarfarerSheet) -> dict[str, str | int]:
        figured: Mapping[str, Any] = sheet["figured"]
        columns: dict[str, str | int] = {
            "proficiency_level": sheet["proficiency_level"],
            "templates": "; ".join(sheet["templates"]),
            "psionics": "; ".join(map(self.skill_label, sheet["psionics"])),
            "abilities": "; ".join(map(trait_label, sheet["abilities"])),
            "perks": "; ".join(map(trait_label, sheet["perks"])),
            "flaws": "; ".join(map(trait_label, sheet["flaws"])),
            "credits": sheet["credits"],
        }
        return columns | {name: figured[name] for name in _FIGURED_COLUMNS}

    def skill_label(self, skill: Mapping[str, Any]) -> str:
        """`Vehicle (Starship) 6 [Docking 2]`."""
        label = f"{labelled(skill['name'], skill.get('category'))} {skill['level']}"
        specials = [f"{each['name']} {each['level']}" for each in skill.get("specializations", ())]
        return f"{label} [{', '.join(specials)}]" if specials else label

    def spelling(self, field: str, name: str, content: StarfarerContent) -> str:
        return super().spelling(_CATALOG_OF.get(field, field), name, content)


def trait_label(trait: Mapping[str, Any]) -> str:
    """`Enemy (a pirate captain) 2`."""
    label = labelled(trait["name"], trait.get("subject"))
    return f"{label} {trait['level']}" if "level" in trait else label


RULESET = Starfarer()
