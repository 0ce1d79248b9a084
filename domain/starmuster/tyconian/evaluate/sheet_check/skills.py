"""Reads a sheet's skills, and holds them to the limit that Int and Edu set."""

from collections.abc import Mapping
from typing import Any

from starmuster.core.findings import Findings, Patch, remove, replace
from starmuster.core.text import counted, listed, name_key
from starmuster.tyconian.content.entries import Cascade
from starmuster.tyconian.content.throws import Scores
from starmuster.tyconian.evaluate.sheet_check.facts import PAPER, Case, Held, removals
from starmuster.tyconian.rules.life import skill_room

SKILLS = f"{PAPER}/skills"


def read_skills(case: Case) -> None:
    if "skills" not in case.paper:
        return
    content, case.skills_known = case.content, True
    listed_at: dict[str, Held] = {}
    shown: list[dict[str, Any]] = []
    cascades: list[tuple[Cascade, int]] = []
    for index, entry in enumerate(case.paper["skills"]):
        written = entry.get("name", "").strip()
        if not written or "level" not in entry:
            case.skills_known = False
        if not written:
            continue
        skill = content.skills.find(written)
        label = skill.name if skill else written
        held = Held(skill.name if skill else None, label, _level(case, entry, label, index), index)
        if not skill:
            if attribute := content.attributes.find(written):
                pointer = f"{SKILLS}/{index}"
                message = f"{attribute.name} is an attribute; an award to it raises its score."
                case.findings.error("skill_awards", pointer, message, [remove(pointer)])
                continue
            if cascade := content.cascades.find(written):
                cascades.append((cascade, index))
                case.skills.append(held)
                continue
        first = listed_at.setdefault(label if skill else name_key(label), held)
        if first is not held:
            _merge(case, first, held)
        elif not skill:
            message = f"{content.skills.unknown(written, 'skill')} It counts as any other skill."
            case.findings.approval("custom_entry", f"{SKILLS}/{index}/name", message)
    for cascade, index in cascades:
        _refuse_cascade(case, cascade, index, listed_at)
    for _, held in sorted(listed_at.items()):
        shown.append({"name": held.label, "level": held.level})
        if includes := content.inclusions.get(held.label):
            shown[-1]["includes"] = includes[:]
    case.sheet["skills"] = shown
    case.skills += _learned(case, listed_at)
    case.skills.sort(key=lambda held: (held.level, held.label))


def _level(case: Case, entry: Mapping[str, Any], label: str, index: int) -> int:
    level: int = entry.get("level", 0)
    most = case.content.procedure.skill_maximum
    if 0 <= level <= most:
        return level
    pointer, nearest = f"{SKILLS}/{index}/level", min(max(level, 0), most)
    message = f"{label} is at level {level}; it must be from 0 to {most}."
    case.findings.error("skill_range", pointer, message, [replace(pointer, nearest)])
    return nearest


def _merge(case: Case, first: Held, again: Held) -> None:
    """The higher level stands, whichever is listed first."""
    lower = again.index
    if again.level > first.level:
        lower, first.index, first.level = first.index, again.index, again.level
    pointer = f"{SKILLS}/{lower}"
    case.findings.error("duplicate", pointer, f"{first.label} is listed twice.", [remove(pointer)])


def _refuse_cascade(case: Case, cascade: Cascade, index: int, held: Mapping[str, Held]) -> None:
    content, pointer = case.content, f"{SKILLS}/{index}"
    members = content.cascade_leaves[cascade.name]
    free = next((name for name in members if name in content.skills and name not in held), None)
    fix = replace(f"{pointer}/name", free) if free else remove(pointer)
    message = f"{cascade.name} is a cascade; choose one of {listed(members, 'or')}."
    case.findings.error("unresolved_cascade", f"{pointer}/name", message, [fix])


def _learned(case: Case, listed_at: Mapping[str, Held]) -> list[Held]:
    """Those that took an award: not level 0, nor a skill that an inclusive one already covers."""
    covered: dict[str, int] = {}
    inclusions = case.content.inclusions
    for name, held in listed_at.items():
        for member in inclusions.get(name, ()):
            if member != name and name not in inclusions.get(member, ()):
                covered[member] = max(covered.get(member, 0), held.level)
    return [held for name, held in listed_at.items() if held.level > covered.get(name, 0)]


def cuts(levels: list[tuple[Held, int]]) -> Patch:
    """Takes some levels from each of some skills."""
    lowered = [
        replace(f"{SKILLS}/{held.index}/level", held.level - cut)
        for held, cut in levels
        if cut < held.level
    ]
    return lowered + removals("skills", (held.index for held, cut in levels if cut >= held.level))


def check_skill_limit(case: Case, best: Scores, findings: Findings) -> None:
    """`best` holds the highest that each attribute can ever have been."""
    limit = case.options["skill_limit"]
    levels = {str(held.index): held.level for held in case.skills if held.level}
    room = skill_room(limit, best, levels)
    if room is None or room >= 0:
        return
    over, taken = -room, []
    for held in case.skills:
        if over > 0 and held.level:
            cut = held.level if limit == "distinct" else min(held.level, over)
            taken.append((held, cut))
            over -= 1 if limit == "distinct" else cut
    allowed = skill_room(limit, best, {}) or 0
    held_now = counted(allowed - room, "skill" if limit == "distinct" else "skill level")
    message = f"The sheet has {held_now}; Int + Edu can never have been more than {allowed}."
    findings.error("skill_limit", SKILLS, message, cuts(taken))


def note_skills_owed(case: Case) -> None:
    """A sheet with too little is no threat to anyone, but its player may want to know."""
    if not case.skills_known:
        return
    content = case.content
    menu = content.background_menu
    due = content.background.count(case.rolled.get("Edu", 0))
    shown = sum(h.level for h in case.skills if h.comes_from(menu.allowed, content))
    if shown < due:
        message = (
            f"At least {counted(due, 'level')} come from background skills, and the sheet shows"
            f" {shown} that could have. The player may be owed the rest."
        )
        case.findings.note("background_skills", SKILLS, message, menu.origin)
    for stint in case.stints:
        if occupation := stint.occupation:
            for written in occupation.entry_awards:
                award = content.automatic[written]
                names = (award,) if isinstance(award, str) else award.options
                has_it = any(held.name and held.comes_from(names, content) for held in case.skills)
                if names[0] in content.skills and not has_it:
                    message = (
                        f"{occupation.name} gives {written} on entry. Unless the skill limit"
                        " barred it, the player is owed it."
                    )
                    case.findings.note("skill_awards", SKILLS, message, occupation.origin_of_throws)
