"""Turns a block's skills into this game's, converting those of Alpha Dawn."""

from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from starmuster.core.text import listed
from starmuster.formats.statblock.items import Item
from starmuster.frontiers.content.entries import Conversion, Psa, Race, Suite
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.formats.statblock.choosing import Plan, choose_psas, plan_for
from starmuster.frontiers.formats.statblock.paying import Purse, Skills
from starmuster.frontiers.formats.statblock.reader import FrontiersReader
from starmuster.frontiers.solve.targets import skill_entry


@dataclass
class Learnt:
    """The levels that a block shows. `repeats` are kept for the evaluator to fault."""

    skills: dict[str, tuple[SkillRef, int]] = field(default_factory=dict)
    repeats: Skills = field(default_factory=list)
    suites: dict[Suite, int] = field(default_factory=dict)
    conversions: list[tuple[Conversion, int]] = field(default_factory=list)
    claims: list[dict[str, Any]] = field(default_factory=list)

    def at_least(self, ref: SkillRef, level: int) -> None:
        if level > self.skills.get(ref.key, (ref, -1))[1]:
            self.skills[ref.key] = ref, level


def ref_of(reader: FrontiersReader, item: Item, race: Race) -> tuple[SkillRef, list[str]]:
    """The skill that an item names, and its notes apart from a subject."""
    index, name, notes = reader.content.skill_index, reader.literals.show(item.name), item.notes
    entry = index.entry(name)
    if item.before and notes and (entry is None or entry.per) and not notes[0].endswith("%"):
        if entry is None and (grouped := index.entry(f"{name}: {notes[0]}")):
            return index.find(grouped.name, None, race), notes[1:]
        if subject := reader.shown(notes[0]):
            return index.find(name, subject, race), notes[1:]
    return index.find(name, None, race), notes


def read_learnt(reader: FrontiersReader, race: Race) -> Learnt:
    content, learnt = reader.content, Learnt()
    for suite in reader.lists.get("suites", ()):
        if suite["name"] in content.suites:
            learnt.suites[content.suites[suite["name"]]] = suite["level"]
    for line, item in reader.written_skills:
        reader.line = line
        level, ours = int(item.level or 0), item.name in content.skills
        if not ours and (conversion := content.conversions.find(item.name)):
            learnt.conversions.append((conversion, level))
            reader.leave_notes(item, [note for note in item.notes if not reader.read_facts(note)])
        elif not ours and (named := content.suites.find(item.name)):
            if learnt.suites.setdefault(named, level) != level:
                reader.leave(item.text)
            reader.leave_notes(item, item.notes)
        else:
            _learn(reader, learnt, item, race)
    for conversion, level in learnt.conversions:
        for name in conversion.skills:
            learnt.at_least(content.skill_index.find(name, None, race), level)
        if conversion.suite:
            into = content.suites[conversion.suite]
            learnt.suites[into] = max(level, learnt.suites.get(into, 0))
    return learnt


def _learn(reader: FrontiersReader, learnt: Learnt, item: Item, race: Race) -> None:
    (ref, notes), level = ref_of(reader, item, race), int(item.level or 0)
    chance = reader.chance_in(item, notes)
    if ref.key in learnt.skills:
        learnt.repeats.append((ref, level))
        return
    learnt.skills[ref.key] = ref, level
    if 0 < level <= reader.content.top_level:
        subject = {"subject": race.name} if ref.per_race and not ref.subject else {}
        claim = {**skill_entry(ref, level), **subject}
        learnt.claims.append(claim | ({} if chance is None else {"chance": chance}))


def make_plan(reader: FrontiersReader, purse: Purse, learnt: Learnt) -> Plan:
    """Uses what the block gives, and says what was chosen for the rest."""
    content = reader.content
    stated = [content.psas[name] for name in reader.lists.get("psas", ()) if name in content.psas]
    infer = "suites" not in reader.lists and not reader.payments
    if learnt.conversions:
        plan = _converted(reader, purse, learnt, stated)
    elif stated or reader.psas in reader.empty:
        plan = plan_for(purse, stated, *_in_range(purse, learnt), infer=infer)
    else:
        profession = reader.found.get("profession")
        plan = choose_psas(purse, *_in_range(purse, learnt), profession, infer=infer)
    if chosen := [psa.name for psa in plan.psas if psa not in stated]:
        reader.assumed.append(f"PSAs: {listed(chosen)}.")
    if inferred := [
        f"{s.name} {level}" for s, level in plan.suites.items() if s not in learnt.suites
    ]:
        reader.assumed.append(f"Bought as suites: {listed(inferred)}.")
    return plan


def _in_range(purse: Purse, learnt: Learnt) -> tuple[Skills, dict[Suite, int]]:
    top = purse.content.top_level
    skills = [(ref, min(level, top)) for ref, level in learnt.skills.values()]
    return skills, {suite: min(level, top) for suite, level in learnt.suites.items()}


def _converted(reader: FrontiersReader, purse: Purse, learnt: Learnt, stated: list[Psa]) -> Plan:
    """Free slots take the cheapest of the table's PSAs. A suite with none is bought singly."""
    content = reader.content
    for old, level in learnt.conversions:
        new = f"the {old.suite} suite" if old.suite else listed(old.skills)
        reader.assumed.append(f"Alpha Dawn's {old.name} {level} becomes {new} at level {level}.")
    table = dict.fromkeys(content.psas[old.psa] for old, _ in learnt.conversions)
    open_to = [psa for psa in table if psa not in stated]
    room = max(0, min(len(open_to), content.budgets.psa_slots - len(stated)))

    def under(more: tuple[Psa, ...]) -> tuple[Plan, Learnt]:
        psas, trial = [*stated, *more], Learnt(dict(learnt.skills))
        for suite, level in learnt.suites.items():
            if any(suite in content.suites_of[psa] for psa in psas):
                trial.suites[suite] = level
            else:
                for name in content.members[suite]:
                    trial.at_least(content.skill_index.refs[name], level)
        return plan_for(purse, psas, *_in_range(purse, trial), infer=False), trial

    plan, chosen = min(map(under, combinations(open_to, room)), key=lambda pair: pair[0].price())
    for suite in learnt.suites:
        if suite not in chosen.suites:
            reader.assumed.append(
                f"No PSA offers the {suite.name} suite; its skills are bought singly."
            )
    learnt.skills, learnt.suites = chosen.skills, chosen.suites
    return plan
