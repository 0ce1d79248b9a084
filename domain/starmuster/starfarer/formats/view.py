"""The layout of a Starfarer character sheet."""

from collections.abc import Iterator
from fractions import Fraction

from starmuster.core.catalog import Catalog, Entry
from starmuster.formats.view import (
    Entries,
    Figure,
    Figures,
    Rating,
    Ratings,
    Track,
    Tracks,
    View,
    capitalized,
    described,
    equipment,
    facts_of,
    full_name,
    name_of,
    noted,
    paragraphs,
    weapons,
)
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.schemas.sheet import (
    StarfarerSheet,
    StarfarerSheetSkill,
    StarfarerSheetTrait,
)

FIGURED = {
    "mass": "Mass",
    "resilience": "Resilience",
    "initiative": "Initiative",
    "stun_limit": "Stun limit",
    "move_bonus": "Move bonus",
    "walking": "Walking",
    "running": "Running",
    "sprinting": "Sprinting",
    "encumbrance": "Encumbrance",
}
_PACES = ("walking", "running", "sprinting")


def view(sheet: StarfarerSheet, content: StarfarerContent) -> View:
    """The layout that the Markdown and HTML sheets are drawn from."""
    return View(
        colour="#173f6b",
        name=name_of(sheet),
        stamp=Figure("Proficiency", sheet["proficiency_level"]),
        facts=facts(sheet),
        description=paragraphs(sheet.get("description", "")),
        wide=[
            _attributes(sheet, content),
            _figured(sheet),
            Ratings("Skills", list(_ratings(sheet["skills"])), "Note"),
            Ratings("Psionics", list(_ratings(sheet["psionics"])), "Note"),
            damage(sheet),
        ],
        panels=[
            *traits(sheet, content),
            weapons(sheet["gear"], content.gear),
            equipment(sheet["gear"], content.gear),
        ],
    )


def facts(sheet: StarfarerSheet) -> list[Figure]:
    return facts_of(
        sheet,
        Figure("Templates", ", ".join(sheet["templates"])),
        Figure("Credits", f"{sheet['credits']:,}"),
        Figure("Experience", f"{sheet['experience']} CP"),
    )


def _attributes(sheet: StarfarerSheet, content: StarfarerContent) -> Figures:
    changes = {name: f"with {change:+}" for name, change in sheet["modifiers"].items()}
    boxes = [
        Figure(name, score, noted(full_name(content.attributes, name), changes.get(name, "")))
        for name, score in sheet["attributes"].items()
    ]
    return Figures("Attributes", boxes, large=True)


def shock(sheet: StarfarerSheet) -> str:
    """Basic shock with its thirds, then its multiples."""
    basic, *multiples = sheet["figured"]["shock"]
    whole, part = divmod(Fraction(basic).limit_denominator(3), 1)
    thirds = {1: "⅓", 2: "⅔"}.get(part.numerator, "")
    return " · ".join([f"{whole}{thirds}", *map(str, multiples)])


def _figured(sheet: StarfarerSheet) -> Figures:
    figured: dict[str, object] = {**sheet["figured"]}
    boxes = [
        Figure(label, str(figured[key])) for key, label in FIGURED.items() if key not in _PACES
    ]
    boxes += [
        Figure("Walk, run, sprint", " · ".join(str(figured[pace]) for pace in _PACES)),
        Figure("Karma", f"{figured['karma']} of {figured['karma_limit']}"),
        Figure("Shock, x1 to x6", shock(sheet)),
    ]
    return Figures("Figured values", boxes)


def skill_name(skill: StarfarerSheetSkill) -> str:
    return noted(skill["name"], skill.get("category", ""))


def _ratings(skills: list[StarfarerSheetSkill]) -> Iterator[Rating]:
    for skill in skills:
        banked = f"{skill['banked']} CP banked" if skill.get("banked") else ""
        yield Rating(skill_name(skill), skill["level"], banked)
        for specialization in skill.get("specializations", ()):
            note = f"effective {specialization['effective']}"
            yield Rating(specialization["name"], specialization["level"], note, minor=True)


def trait_name(trait: StarfarerSheetTrait) -> str:
    return noted(trait["name"], trait.get("subject", ""))


def _trait_entries(title: str, held: list[StarfarerSheetTrait], catalog: Catalog[Entry]) -> Entries:
    rows = [
        (f"{trait_name(one)} {one.get('level', '')}".rstrip(), described(catalog, one["name"]))
        for one in held
    ]
    return Entries(title, rows)


def traits(sheet: StarfarerSheet, content: StarfarerContent) -> list[Entries]:
    return [
        _trait_entries("Abilities", sheet["abilities"], content.abilities),
        _trait_entries("Perks", sheet["perks"], content.perks),
        _trait_entries("Flaws", sheet["flaws"], content.flaws),
    ]


def damage(sheet: StarfarerSheet) -> Tracks:
    """The damage tracks. Their last band is maimed on a limb, and mortal on a vital region."""
    *levels, mortal = sheet["wound_levels"]
    spans = [(level["lowest"], level.get("highest", level["lowest"])) for level in levels]
    bands = [(top - low + 1, f"{low}-{top}" if top > low else str(low)) for low, top in spans]
    vital = [*bands[:-1], (bands[-1][0], f"{mortal['lowest']}+ mortal")]
    rows = [
        Track(
            capitalized(region["name"]),
            vital if region["vital"] else bands,
            region["damage"],
            region.get("wound", ""),
        )
        for region in sheet["damage_tracks"]
    ]
    return Tracks("Damage", ["Region", *(level["name"].capitalize() for level in levels)], rows)
