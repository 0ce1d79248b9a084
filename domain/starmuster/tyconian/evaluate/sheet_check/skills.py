"""Reads a sheet's skills, and holds them to the limit that Int and Edu set."""

from collections.abc import Mapping

from starmuster.core import effort
from starmuster.core.arithmetic import within
from starmuster.core.findings import Findings, Patch, remove, replace
from starmuster.core.shapes import JsonObject
from starmuster.core.text import counted, listed, name_key
from starmuster.tyconian.content.attributes import Scores
from starmuster.tyconian.content.entries import Cascade
from starmuster.tyconian.evaluate.sheet_check.facts import (
    PAPER,
    ListedSkill,
    SheetFacts,
    drop_entries,
)
from starmuster.tyconian.rules import skill_awards, skill_limit

SKILLS = f"{PAPER}/skills"
_EFFORT_OF_SKILL = 3


def read_skills(facts: SheetFacts) -> None:
    if "skills" not in facts.paper:
        return
    effort.spend(_EFFORT_OF_SKILL * len(facts.paper["skills"]))
    content, facts.skills_known = facts.content, True
    listed_at: dict[str, ListedSkill] = {}
    shown: list[JsonObject] = []
    cascades: list[tuple[Cascade, int]] = []
    for index, entry in enumerate(facts.paper["skills"]):
        written = entry.get("name", "").strip()
        if not written or "level" not in entry:
            facts.skills_known = False
        if not written:
            continue
        skill = content.skills.find(written)
        label = skill.name if skill else written
        held = ListedSkill(
            skill.name if skill else None, label, _level(facts, entry, label, index), index
        )
        if not skill:
            if attribute := content.attributes.find(written):
                pointer = f"{SKILLS}/{index}"
                message = f"{attribute.name} is an attribute; an award to it raises its score."
                facts.findings.error("skill_awards", pointer, message, [remove(pointer)])
                continue
            if cascade := content.cascades.find(written):
                cascades.append((cascade, index))
                facts.skills.append(held)
                continue
        first = listed_at.setdefault(label if skill else name_key(label), held)
        if first is not held:
            _merge(facts, first, held)
        elif not skill:
            message = f"{content.skills.unknown(written, 'skill')} It counts as any other skill."
            facts.findings.approval("custom_entry", f"{SKILLS}/{index}/name", message)
    for cascade, index in cascades:
        _report_cascade(facts, cascade, index, listed_at)
    for _, held in sorted(listed_at.items()):
        shown.append({"name": held.label, "level": held.level})
        if includes := content.inclusions.get(held.label):
            shown[-1]["includes"] = includes[:]
    facts.sheet["skills"] = shown
    facts.skills += _learned(facts, listed_at)
    facts.skills.sort(key=lambda held: (held.level, held.label))


def _level(facts: SheetFacts, entry: JsonObject, label: str, index: int) -> int:
    level: int = entry.get("level", 0)
    most = facts.content.procedure.skill_maximum
    if 0 <= level <= most:
        return level
    pointer, nearest = f"{SKILLS}/{index}/level", within(level, 0, most)
    message = f"{label} is at level {level}; it must be from 0 to {most}."
    facts.findings.error("skill_range", pointer, message, [replace(pointer, nearest)])
    return nearest


def _merge(facts: SheetFacts, first: ListedSkill, again: ListedSkill) -> None:
    """Reports a skill that is listed twice, and keeps the higher level."""
    lower = again.index
    if again.level > first.level:
        lower, first.index, first.level = first.index, again.index, again.level
    pointer = f"{SKILLS}/{lower}"
    facts.findings.error("duplicate", pointer, f"{first.label} is listed twice.", [remove(pointer)])


def _report_cascade(
    facts: SheetFacts, cascade: Cascade, index: int, held: Mapping[str, ListedSkill]
) -> None:
    content, pointer = facts.content, f"{SKILLS}/{index}"
    members = content.cascade_members[cascade.name]
    free = next((name for name in members if name in content.skills and name not in held), None)
    fix = replace(f"{pointer}/name", free) if free else remove(pointer)
    message = f"{cascade.name} is a cascade; choose one of {listed(members, 'or')}."
    facts.findings.error("unresolved_cascade", f"{pointer}/name", message, [fix])


def _learned(facts: SheetFacts, listed_at: Mapping[str, ListedSkill]) -> list[ListedSkill]:
    """The skills that took awards: not at level 0, and not covered by an inclusive skill."""
    covered: dict[str, int] = {}
    inclusions = facts.content.inclusions
    for name, held in listed_at.items():
        for member in inclusions.get(name, ()):
            if member != name and name not in inclusions.get(member, ()):
                covered[member] = max(covered.get(member, 0), held.level)
    return [held for name, held in listed_at.items() if held.level > covered.get(name, 0)]


def cut_levels(levels: list[tuple[ListedSkill, int]]) -> Patch:
    """Takes some levels from each of some skills."""
    lowered = [
        replace(f"{SKILLS}/{held.index}/level", held.level - cut)
        for held, cut in levels
        if cut < held.level
    ]
    return lowered + drop_entries(
        "skills", (held.index for held, cut in levels if cut >= held.level)
    )


def check_skill_limit(facts: SheetFacts, peak: Scores, findings: Findings) -> None:
    """Checks the skills against the highest that Int and Edu can ever have been."""
    limit = facts.options["skill_limit"]
    levels = {str(held.index): held.level for held in facts.skills if held.level}
    room = skill_limit.room(limit, peak, levels)
    if room >= 0:
        return
    over, taken, by_level = -room, [], skill_limit.counts_levels(limit)
    for held in facts.skills:
        if over > 0 and held.level:
            cut = min(held.level, over) if by_level else held.level
            taken.append((held, cut))
            over -= cut if by_level else 1
    allowed = skill_limit.room(limit, peak, {})
    held_now = counted(allowed - room, "skill level" if by_level else "skill")
    message = f"The sheet has {held_now}; Int + Edu can never have been more than {allowed}."
    findings.error("skill_limit", SKILLS, message, cut_levels(taken))


def note_skills_owed(facts: SheetFacts) -> None:
    """Notes background and entry skills that the sheet lacks. Too few skills is no error."""
    if not facts.skills_known:
        return
    content = facts.content
    menu = content.background_menu
    due = skill_awards.for_background(content.background, facts.rolled.get("Edu", 0))
    shown = sum(h.level for h in facts.skills if h.comes_from(menu.allowed, content))
    if shown < due:
        message = (
            f"At least {counted(due, 'level')} come from background skills, and the sheet shows"
            f" {shown} that could have. The player may be owed the rest."
        )
        facts.findings.note("background_skills", SKILLS, message, menu.origin)
    for career in facts.careers:
        if occupation := career.occupation:
            for written in occupation.entry_awards:
                award = content.automatic_awards[written]
                names = (award,) if isinstance(award, str) else award.options
                has_it = any(held.name and held.comes_from(names, content) for held in facts.skills)
                if names[0] in content.skills and not has_it:
                    message = (
                        f"{occupation.name} gives {written} on entry. Unless the skill limit"
                        " barred it, the player is owed it."
                    )
                    facts.findings.note(
                        "skill_awards", SKILLS, message, occupation.origin_of_throws
                    )
