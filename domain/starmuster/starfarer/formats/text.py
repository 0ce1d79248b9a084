"""A Starfarer character as a stat block."""

from collections.abc import Mapping
from typing import Any

from starmuster.core.findings import Findings
from starmuster.core.rulebook import AnyRulebook
from starmuster.core.text import name_key
from starmuster.formats.exporting import AnyDocument, Written
from starmuster.formats.statblock import writing
from starmuster.formats.statblock.character import AT_CREATION
from starmuster.formats.statblock.lines import literal
from starmuster.formats.statblock.writing import Part, entry, inline, noted
from starmuster.starfarer.content.entries import TRAIT_NOUNS, TraitField
from starmuster.starfarer.evaluate.reading import read_character
from starmuster.starfarer.formats.statblock.building import StarfarerImporter
from starmuster.starfarer.formats.statblock.entries import ref_of
from starmuster.starfarer.formats.statblock.reader import FREE_CATEGORIES
from starmuster.starfarer.rules.character import Character

Fields = Mapping[str, Any]
_COMBAT = (
    "Initiative {initiative}, Resilience {resilience}, Stun {stun_limit}, "
    "Karma {karma}/{karma_limit}"
)
_MOVING = (
    "Mass {mass}, Move {walking}/{running}/{sprinting}, Move bonus {move_bonus}, "
    "Encumbrance {encumbrance}"
)


def write(document: AnyDocument, book: AnyRulebook) -> Written:
    sheet, build, content = document["sheet"], document["build"], book.content
    made = read_character(build, content, book.options_for(document), Findings(content.rules))
    figured, level = sheet["figured"], f"PL {sheet['proficiency_level']}"
    races = [race for race in sheet["race"].split(" / ") if race in content.races]
    templates = [name for name in sheet["templates"] if name not in races]
    shock = [f"{figured['shock'][0]:.2f}".removesuffix(".00"), *map(str, figured["shock"][1:])]
    tops = "/".join(str(each["highest"]) for each in sheet["wound_levels"] if "highest" in each)
    hurt = [each for each in sheet["damage_tracks"] if each["damage"]]
    free = [
        f"{name.replace('_', ' ').capitalize()}: {inline(build[name])}"
        for name in FREE_CATEGORIES
        if name in build
    ]
    parts = [
        *writing.heading(sheet, StarfarerImporter(book), races, level),
        Part("Templates", list(map(inline, templates)), 96),
        Part("", [_attribute(sheet, name) for name in sheet["attributes"]], 97, "attributes", "  "),
        Part("", [_COMBAT.format(**figured)], 80, "combat figures"),
        Part("", [f"Shock {'/'.join(shock)}, Wound levels {tops}"], 42, "shock and wound levels"),
        Part("", [_MOVING.format(**figured)], 40, "movement"),
        Part("Skills", [_skill(each, made) for each in _skills(sheet, made)], 90),
        Part("Psionics", [_skill(each, made) for each in sheet["psionics"]], 91),
        *(
            Part(kind.capitalize(), [_trait(each, kind, made, build) for each in sheet[kind]], 92)
            for kind in TRAIT_NOUNS
        ),
        writing.gear(sheet, content.gear),
        Part("Damage", [f"{inline(t['name'])} {t['damage']} ({t['wound']})" for t in hurt], 45),
        Part("Credits", [f"{sheet['credits']:,}"], 50),
        Part("Experience", _experience(sheet, build), 88),
        Part("Priorities", made.order, 25),
        *(Part("", [line], 86, line.partition(":")[0].lower()) for line in free),
        Part(AT_CREATION, _at_creation(document, book, made), 87, "figures at creation"),
        writing.prose("Description", sheet.get("description", ""), 10),
        writing.house_rules(document["options"]),
    ]
    return writing.fitted(parts, writing.never_shown(document))


def _bought(sheet: Fields, name: str) -> int:
    return int(sheet["attributes"][name] - sheet["modifiers"].get(name, 0))


def _attribute(sheet: Fields, name: str) -> str:
    base = f"base {_bought(sheet, name)}" if name in sheet["modifiers"] else ""
    return noted(f"{name} {sheet['attributes'][name]}", base)


def _skills(sheet: Fields, made: Character) -> list[Fields]:
    """Highest first. A free skill or specialization that was sold back shows at 0."""
    listed = {ref_of(made.content, each).key: each for each in sheet["skills"]}
    for ref in made.free_refs.values():
        category = {"category": ref.category} if ref.category else {}
        skill = listed.get(ref.key, {"name": ref.name, "level": 0} | category)
        held = {each["name"] for each in skill.get("specializations", ())}
        specials = made.skills[ref.key].specializations.values()
        sold = [{"name": s.name, "level": 0} for s in specials if s.free and s.name not in held]
        listed[ref.key] = {**skill, "specializations": [*skill.get("specializations", ()), *sold]}
    return sorted(listed.values(), key=lambda each: -each["level"])


def _skill(skill: Fields, made: Character) -> str:
    ref = ref_of(made.content, dict(skill))
    held = made.skills.get(ref.key) or made.psionics.get(ref.key)
    sent = (held and held.sent) or {}
    own = {name_key(each["name"]): each for each in sent.get("specializations", ())}
    notes = []
    for special in skill.get("specializations", ()):
        figures = _own_figures(own.get(name_key(special["name"]), {}))
        notes.append(noted(f"{inline(special['name'])} {special['level']}", *figures))
    notes += [f"{skill['banked']} banked"] if "banked" in skill else []
    notes += [f"limited by {inline(sent['limited_by'])}"] if "limited_by" in sent else []
    name = entry(ref.name, ref.entry is not None or ref.name in made.content.psionics)
    return noted(
        f"{noted(name, inline(ref.category) if ref.category else '')} {skill['level']}", *notes
    )


def _own_figures(sent: Fields) -> list[str]:
    figures = [f"{sent['cost']} CP"] if "cost" in sent else []
    return figures + [
        f"{field} {sent[field]}" for field in ("minimum", "essence", "size") if field in sent
    ]


def _trait(trait: Fields, kind: TraitField, made: Character, build: Fields, *notes: str) -> str:
    """With any figures of its own, from the build or from the event that brought it."""
    key, subject = name_key(trait["name"]), trait.get("subject")
    sent = [
        t.sent or {}
        for t in made.traits.values()
        if (name_key(t.name), t.subject) == (key, subject)
    ]
    sent += [e for e in build.get("play", ()) if name_key(e.get(TRAIT_NOUNS[kind], "")) == key]
    name = entry(trait["name"], trait["name"] in made.content.traits)
    level = f" {trait['level']}" if "level" in trait else ""
    about = subject and (literal(subject) if subject in TRAIT_NOUNS.values() else inline(subject))
    return noted(name + level, about or "", *_own_figures(sent[0] if sent else {}), *notes)


def _experience(sheet: Fields, build: Fields) -> list[str]:
    earned = sum(event["amount"] for event in build.get("play", ()) if event["event"] == "award")
    return [f"{earned} CP earned", f"{sheet['experience']} unspent"] if earned else []


def _at_creation(document: AnyDocument, book: AnyRulebook, made: Character) -> list[str]:
    """What play has changed, as it first stood. What was not yet held shows at 0."""
    build, now = {**document["build"], "play": []}, document["sheet"]
    if not document["build"].get("play"):
        return []
    then = book.evaluate({"build": build, "options": document["options"]}).sheet
    items = [
        f"{n} {_bought(then, n)}" for n in then["attributes"] if _bought(then, n) != _bought(now, n)
    ]
    before = {
        ref_of(made.content, dict(s)).key: s for s in [*_skills(then, made), *then["psionics"]]
    }
    for skill in [*_skills(now, made), *now["psionics"]]:
        unheld = {field: skill[field] for field in ("name", "category") if field in skill} | {
            "level": 0
        }
        if (earlier := before.get(ref_of(made.content, dict(skill)).key, unheld)) != skill:
            items.append(_skill(earlier, made))
    for kind, noun in TRAIT_NOUNS.items():
        first, last = ({(t["name"], t.get("subject")): t for t in s[kind]} for s in (then, now))
        for key, trait in (last | first).items():
            if first.get(key) != last.get(key):
                level = trait.get("level", 1) if key in first else 0
                custom = "" if trait["name"] in made.content.traits else noun
                items.append(_trait({**trait, "level": level}, kind, made, build, custom))
    if items or then["figured"]["karma"] != now["figured"]["karma"]:
        items.append(f"Karma {then['figured']['karma']}")
    return items
