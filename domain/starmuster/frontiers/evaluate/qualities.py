"""Advantages and disadvantages."""

from starmuster.core.arithmetic import Points
from starmuster.core.catalog import Catalog
from starmuster.core.findings import remove, replace
from starmuster.core.text import counted, name_key
from starmuster.frontiers.content.entries import HIGHEST_SCORE, Quality
from starmuster.frontiers.content.indexes import SkillRef, split_subject
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules.prices import Held, limb_count, quality_points
from starmuster.frontiers.schemas.build import FrontiersQuality


def label_of(held: Held) -> str:
    return f"{held.entry.name} ({held.subject})" if held.subject else held.entry.name


def has_catalog_price(held: Held) -> bool:
    entry = held.entry
    return bool(entry.points) and held.points == quality_points(entry, held.level, held.frequency)


def check_qualities(character: Character) -> None:
    build, content = character.build, character.content
    advantages = character.advantages = _read(
        character, "advantages", build.get("advantages", []), content.advantages
    )
    disadvantages = character.disadvantages = _read(
        character, "disadvantages", build.get("disadvantages", []), content.disadvantages
    )
    character.qualities = [held for _, held in advantages + disadvantages]
    for index, held in advantages:
        _charge(character, f"/build/advantages/{index}", held)
    if advantages and disadvantages:
        _check_opposites(character)


def _charge(character: Character, pointer: str, held: Held) -> None:
    entry, top = held.entry, len(held.entry.points)
    if top < 2:
        character.breakdown.charge("bp", held.points, pointer, label_of(held))
        return
    step = None
    if held.level < top:
        above = quality_points(entry, held.level + 1, held.frequency)
        step = above - quality_points(entry, held.level, held.frequency)
    character.breakdown.charge("bp", held.points, pointer, label_of(held), held.level, step, top)


def _read(
    character: Character, field: str, items: list[FrontiersQuality], catalog: Catalog[Quality]
) -> list[tuple[int, Held]]:
    found = [
        (index, held)
        for index, item in enumerate(items)
        if (held := _held(character, item, catalog, f"/build/{field}/{index}", field[:-1]))
    ]
    if len(found) < 2:
        return found

    def allowed(held: Held) -> int:
        dex = HIGHEST_SCORE if character.unfinished else character.scores["DEX"]
        limbs = limb_count(character.race, dex) if held.entry.per_limb else 0
        return max(1, (limbs or 0) - 1)

    keys = [_identity(held) for _, held in found]
    return character.without_repeats(field, found, keys, _rank, label_of, allowed)


def _identity(held: Held) -> tuple[str, str]:
    repeats = held.entry.subject in ("sense", "skill", "text")
    return name_key(held.entry.name), name_key(held.subject) if repeats else ""


def _rank(held: Held) -> tuple[Points, int, str, str]:
    return held.points, held.level, label_of(held), held.frequency or ""


def _held(
    character: Character, item: FrontiersQuality, catalog: Catalog[Quality], pointer: str, noun: str
) -> Held | None:
    findings, cost = character.findings, item.get("cost")
    entry, written = catalog.find(item["name"]), item.get("subject", "").strip()
    if entry is None and not written:
        name, bracketed = split_subject(item["name"])
        if entry := catalog.find(name):
            written = bracketed
    if entry is None or not entry.points:
        lack = (
            f"{entry.name} has no printed price." if entry else catalog.unknown(item["name"], noun)
        )
        if cost is None:
            message = f"{lack} It needs a `cost` in BP, for the GM to approve."
            findings.error("unknown_name", pointer, message, [remove(pointer)])
            return None
        findings.approval("custom_entry", pointer, f"{lack} It is priced at its own {cost} BP.")
    bare = entry or Quality(name=item["name"].strip(), origin="project", subject="text")
    level = item.get("level", 1)
    allowed = max(1, min(level, len(bare.points) or level))
    if level != allowed:
        message = f"{bare.name} has no level {level}; the nearest is {allowed}."
        if bare.points:
            message = f"{bare.name} has {counted(len(bare.points), 'level')}, and no level {level}."
        place = f"{pointer}/level"
        findings.error("quality_level", place, message, [replace(place, allowed)], bare.origin)
    frequency = item.get("frequency", "common") if bare.frequencies else None
    points = quality_points(bare, allowed, frequency) if bare.points else cost or 0
    if cost is not None and cost != points:
        message = f"{bare.name} comes to {points} BP in the catalog, not {cost}."
        fix = [remove(f"{pointer}/cost")]
        findings.approval("custom_entry", pointer, message, fix, bare.origin)
        points = cost
    subject, skill = _subject(character, item, bare, written, pointer)
    return Held(bare, allowed, subject, frequency, points, skill)


def _subject(
    character: Character, item: FrontiersQuality, entry: Quality, subject: str, pointer: str
) -> tuple[str, SkillRef | None]:
    content, findings, kind = character.content, character.findings, entry.subject
    if not subject:
        if kind and entry.points:
            thing = "subject" if kind == "text" else kind
            findings.note("subject", pointer, f"{entry.name} does not name its {thing} yet.")
        return "", None
    if kind == "sense":
        if sense := content.senses.find(subject):
            return sense.name, None
        findings.approval("custom_entry", pointer, content.senses.unknown(subject, "sense"))
    if kind not in ("skill", "language"):
        return subject, None
    index, race = content.skill_index, character.race
    skill = index.find(subject, None, race) if kind == "skill" else index.language(subject, race)
    if skill.custom:
        findings.approval("custom_entry", pointer, content.skills.unknown(skill.label, "skill"))
    if kind == "language" and content.free_levels[race].get(skill.key):
        message = f"{entry.name} gives another language; {skill.label} is known already."
        place = f"{pointer}/subject"
        if item.get("subject", "").strip():
            findings.error("subject", place, message, [remove(place)])
        else:
            findings.error("subject", pointer, message, [replace(f"{pointer}/name", entry.name)])
        return skill.label, None
    return skill.label, skill


def _check_opposites(character: Character) -> None:
    def side(entry: Quality, held: Held) -> tuple[Quality, str]:
        return entry, name_key(held.subject) if entry.subject == "sense" else ""

    opposed = {
        side(character.content.disadvantages[held.entry.excludes], held): held
        for _, held in character.advantages
        if held.entry.excludes
    }
    for index, held in character.disadvantages if opposed else ():
        if advantage := opposed.get(side(held.entry, held)):
            message = f"{label_of(advantage)} and {label_of(held)} exclude each other."
            fix = character.patch([], [("disadvantages", index)], "disadvantages")
            character.findings.error("conflict", f"/build/disadvantages/{index}", message, fix)
