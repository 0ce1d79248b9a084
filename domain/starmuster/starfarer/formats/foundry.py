"""Starfarer characters as actors of Foundry's Simple World-Building system."""

import re
from collections.abc import Iterator, Mapping

from starmuster.core.shapes import MAX_NAME_LENGTH, JsonObject
from starmuster.formats.actor_reading import (
    figures_under,
    gear_listing,
    gear_shown,
    listing,
    plain_lines,
    quoted,
    whole_number,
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
from starmuster.formats.statblock.writing import entry
from starmuster.formats.view import Block, Entries, Figures, described, noted, one_line, paragraphs
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.formats import view
from starmuster.starfarer.schemas.sheet import StarfarerSheet, StarfarerSheetSkill

# Each group's key, its label, and the sheet's field that it shows. A roll cannot refer to a group
# whose key is "attributes".
_GROUPS = {
    "stats": ("Attributes", "attributes"),
    "figured": ("Figured values", "figured"),
    "skills": ("Skills", "skills"),
    "psionics": ("Psionics", "psionics"),
    "abilities": ("Abilities", "abilities"),
    "perks": ("Perks", "perks"),
    "flaws": ("Flaws", "flaws"),
    "damage": ("Damage", "damage_tracks"),
}
_RECORD = {
    "race": "Race",
    "age": "Age",
    "proficiency_level": "Proficiency level",
    "credits": "Credits",
    "experience": "Experience",
}
# Stands between a skill and its specialization, whose levels add.
_PLUS = " + "
_NOT_IN_KEYS = re.compile(r"[^A-Za-z0-9]+")

Value = bool | int | float | str | None


class WorldbuildingAttribute(FoundryShape, total=False):
    """One figure. `dtype` is String, Number, Boolean, Formula or Resource."""

    value: Value
    label: str | None
    dtype: str | None
    group: str | None


class WorldbuildingGroup(FoundryShape, total=False):
    """The heading of a group of figures."""

    key: str
    label: str | None
    dtype: str | None


class WorldbuildingBar(FoundryShape, total=False):
    """A token's bar."""

    value: float | None
    max: float | None


class WorldbuildingCharacter(FoundryShape, total=False):
    """The data of a `character`. `health` is the Stun limit, `power` is karma."""

    biography: str | None
    health: WorldbuildingBar
    power: WorldbuildingBar
    attributes: dict[str, dict[str, WorldbuildingAttribute | Value]]
    groups: dict[str, WorldbuildingGroup]


class WorldbuildingItem(FoundryShape, total=False):
    """The data of a piece of gear."""

    description: str | None
    quantity: int | None


def _with_specializations(
    skills: list[StarfarerSheetSkill],
) -> Iterator[tuple[str, Mapping[str, object]]]:
    for skill in skills:
        name = view.skill_name(skill)
        yield name, skill
        for specialization in skill.get("specializations", ()):
            yield f"{name}{_PLUS}{specialization['name']}", specialization


def _labelled(sheet: StarfarerSheet) -> Labelled:
    """Each entry of the sheet's lists, under the label that the actor gives it."""
    traits = {"abilities": sheet["abilities"], "perks": sheet["perks"], "flaws": sheet["flaws"]}
    return {
        "skills": by_label(_with_specializations(sheet["skills"])),
        "psionics": by_label(_with_specializations(sheet["psionics"])),
        **{k: by_label((view.trait_name(one), one) for one in held) for k, held in traits.items()},
        "damage_tracks": by_name(sheet["damage_tracks"]),
        "gear": by_name(sheet["gear"]),
    }


def _figure(group: str, label: str, value: object) -> JsonObject:
    dtype = "String" if isinstance(value, str) else "Number"
    return {"value": value, "label": label, "dtype": dtype, "group": group}


def _by_key(group: str, entries: Mapping[str, Mapping[str, object]], number: str) -> JsonObject:
    """A group's figures by key, which is what a roll calls one: `@skills.UnarmedCombat`."""
    keyed = (
        (_NOT_IN_KEYS.sub("", label.title()) or "Entry", _figure(group, label, one.get(number, 1)))
        for label, one in entries.items()
    )
    return by_label(keyed, joint="")


def _gear(label: str, held: JsonObject, content: StarfarerContent) -> JsonObject:
    system = {
        "description": rich_paragraphs([described(content.gear, held["name"])]),
        "quantity": held["quantity"],
        "weight": 0,
        "attributes": {},
        "groups": {},
    }
    if "damage" in held:
        system["attributes"] = {"damage": _figure("", "Damage", held["damage"])}
    return item("gear", label, "item", system)


def _contents(
    sheet: StarfarerSheet, content: StarfarerContent
) -> tuple[JsonObject, list[JsonObject]]:
    """The actor's `system` and its `items`."""
    labelled, figured = _labelled(sheet), sheet["figured"]
    values: Mapping[str, object] = {**sheet, **figured}
    groups = {
        "stats": {name: _figure("stats", name, n) for name, n in sheet["attributes"].items()},
        "figured": {k: _figure("figured", label, values[k]) for k, label in view.FIGURED.items()},
        "damage": _by_key("damage", labelled["damage_tracks"], "damage"),
    }
    groups["figured"]["shock"] = _figure("figured", "Shock", view.shock(sheet))
    for key in _GROUPS:
        if labelled.get(key):
            groups[key] = _by_key(key, labelled[key], "level")
    spans = [
        (w["name"], f"{w['lowest']} to {w.get('highest', 'any')}") for w in sheet["wound_levels"]
    ]
    blocks: list[Block] = [
        Figures("Record", view.facts(sheet)),
        *view.traits(sheet, content),
        Entries("Wound levels", spans),
    ]
    system = {
        "biography": rich_paragraphs(paragraphs(sheet.get("description", ""))) + rich_text(blocks),
        "health": {"value": figured["stun_limit"], "min": 0, "max": figured["stun_limit"]},
        "power": {"value": figured["karma"], "min": 0, "max": figured["karma_limit"]},
        "attributes": groups | {k: _figure("", label, values[k]) for k, label in _RECORD.items()},
        "groups": {
            key: {"key": key, "label": _GROUPS[key][0], "dtype": "Number"} for key in groups
        },
    }
    return system, [_gear(label, held, content) for label, held in labelled["gear"].items()]


def _members(group: JsonObject) -> Iterator[tuple[str, str, Value]]:
    """The key, label and value of each figure in a group."""
    for key, figure in group.items():
        if isinstance(figure, dict):
            yield key, one_line(figure.get("label") or key)[:MAX_NAME_LENGTH], figure.get("value")


def _shown(actor: JsonObject) -> Shown:
    """Each figure that an actor shows, with its place on our sheet."""
    attributes = actor["system"].get("attributes", {})
    record = {key: attributes.get(key, {}).get("value") for key in _RECORD}
    race = record.pop("race")
    karma = actor["system"].get("power", {}).get("value")
    shown: Shown = [
        (("race",), (one_line(race) or None) if isinstance(race, str) else None),
        (("figured", "karma"), whole_number(karma)),
        *(((key,), whole_number(value)) for key, value in record.items()),
    ]
    for group, (_, field) in _GROUPS.items():
        for key, label, value in _members(attributes.get(group, {})):
            if group != "figured" or key in view.FIGURED:
                name = key if group in ("stats", "figured") else label
                shown.append(((field, name), whole_number(value)))
    return shown + gear_shown(actor["items"], ("item",))


def _skill_entries(levels: JsonObject) -> Iterator[str]:
    specialized: dict[str, list[str]] = {}
    for label, level in levels.items():
        skill, plus, specialization = label.partition(_PLUS)
        specialized.setdefault(skill, []).extend(
            [f"{entry(specialization)} {level}"] if plus else []
        )
    for skill, specializations in specialized.items():
        yield noted(f"{quoted(skill)} {levels.get(skill, 0)}", ", ".join(specializations))


def _stat_block(actor: JsonObject) -> tuple[list[str], list[str]]:
    """An actor as the lines of a stat block, and its biography. Other groups become lines too."""
    shown = _shown(actor)
    lines = [f"{_RECORD[at[0]]}: {value}" for at, value in shown if len(at) == 1 and value]
    lines.append(" ".join(f"{k} {n}" for k, n in figures_under(shown, "attributes").items()))
    figured = figures_under(shown, "figured").items()
    lines.append(", ".join(f"{view.FIGURED[k]} {n}" for k, n in figured if k in view.FIGURED))
    for field in ("skills", "psionics"):
        lines += listing(field.title(), _skill_entries(figures_under(shown, field)))
    for field in ("abilities", "perks", "flaws"):
        held = figures_under(shown, field).items()
        lines += listing(
            field.title(), (quoted(k) + (f" {n}" if n > 1 else "") for k, n in held if n)
        )
    loose = []
    for key, group in actor["system"].get("attributes", {}).items():
        if key not in _GROUPS and key not in _RECORD:
            members = _members({key: group} if "dtype" in group else group)
            loose += [one_line(f"{label} {value}") for _, label, value in members]
    hurt = figures_under(shown, "damage_tracks").items()
    lines += listing("Damage", (f"{entry(region)} {n}" for region, n in hurt if n))
    unread = plain_lines(actor["system"].get("biography"))
    return [*loose, *lines, *gear_listing(shown)], unread


SYSTEM = GameSystem(
    id="worldbuilding",
    version="0.8.2",
    core_version="11.315",
    actor_kind="character",
    system_type=WorldbuildingCharacter,
    item_type=WorldbuildingItem,
    contents=_contents,
    labelled=_labelled,
    shown=_shown,
    stat_block=_stat_block,
    number_fields={"damage_tracks": "damage"},
    read_in_notes=("templates:", "gender:", "role:"),
)
