"""What a request's `base` settles: the levels that it states, and what its GM must approve."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from starmuster.core.errors import Unsatisfiable
from starmuster.core.findings import Finding, Findings
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.evaluate.character import judge
from starmuster.starfarer.evaluate.reading import read_character
from starmuster.starfarer.evaluate.writing import skill_entry
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import StarfarerOptions


@dataclass(slots=True)
class Base:
    # As `stated_levels` gives them.
    levels: dict[str, int] = field(default_factory=dict)
    # The rule and pointer of each approval that the base needs by itself.
    approvals: frozenset[tuple[str, str]] = frozenset()
    # Its entries and events.
    size: int = 0

    def faults_among(self, findings: list[Finding]) -> list[Finding]:
        """Errors, and approvals that the generator brought about. It adds nothing to `play`."""
        return [
            finding
            for finding in findings
            if finding["severity"] == "error"
            or (
                finding["severity"] == "approval"
                and (finding["rule"], finding["pointer"]) not in self.approvals
                and not finding["pointer"].startswith("/build/play/")
            )
        ]


def base_of(start: StarfarerBuild, content: StarfarerContent, options: StarfarerOptions) -> Base:
    findings = Findings(content.rules)
    character = read_character(start, content, options, findings)
    levels = stated_levels(character)
    breakdown = judge(start, character, findings).breakdown
    asked = [finding for finding in findings.items if finding["severity"] == "approval"]
    approvals = frozenset((finding["rule"], finding["pointer"]) for finding in asked)
    return Base(levels, approvals, len(breakdown.charges) + len(start.get("play", ())))


def stated_levels(character: Character) -> dict[str, int]:
    """By pointer, where each entry that was sent stands now; a skill by its place on the chart."""
    pointers, skills = character.attribute_pointers, character.skills | character.psionics
    levels = {pointer: character.attributes[name] for name, pointer in pointers.items()}
    levels |= {skill.pointer: skill.points for skill in skills.values() if skill.pointer}
    return levels | {t.pointer: t.level for t in character.traits.values() if t.pointer}


def refuse_faults(faults: Iterable[Finding]) -> None:
    for fault in faults:
        needs = " It needs a GM's approval." if fault["severity"] == "approval" else ""
        detail = f"No legal character can be made of this. {fault['message']}{needs}"
        raise Unsatisfiable(detail, fault["pointer"].replace("/build", "/base", 1))


def check_play(start: StarfarerBuild, least_attributes: dict[str, int]) -> None:
    """Minimums are met at creation, so nothing that happens later may undo one."""
    for index, event in enumerate(start.get("play", ())):
        pointer = f"/base/play/{index}"
        if event["event"] == "death":
            raise Unsatisfiable("A generated character is alive.", pointer)
        if event["event"] in ("gain", "lose") and {"STR", "ESS"} & least_attributes.keys():
            detail = "A least STR or ESS cannot be asked of a base that the story has changed."
            raise Unsatisfiable(detail, pointer, "/min_attributes")


def story_traits(start: StarfarerBuild, content: StarfarerContent) -> list[str]:
    """Those that the story gives or takes, which must start as the base has them."""
    names = (
        event.get("ability") or event.get("perk") or event["flaw"]
        for event in start.get("play", ())
        if event["event"] == "gain" or event["event"] == "lose"
    )
    return [entry.name for entry in map(content.traits.find, names) if entry]


def spends_credits(start: StarfarerBuild) -> bool:
    return "play" in start and any(
        event["event"] == "buy" or (event["event"] == "credits" and event["amount"] < 0)
        for event in start["play"]
    )


def list_advanced(start: StarfarerBuild, base: Character) -> None:
    """Lists what experience raised, so that it stays at the level that its events start from."""
    attributes: dict[str, int] = {}
    skills: dict[str, Any] = {}
    for event in start.get("play", ()):
        if event["event"] == "spend" and "attribute" in event:
            entry = base.content.attributes.find(event["attribute"])
            if entry and entry.name not in base.attribute_pointers:
                attributes[entry.name] = base.attributes[entry.name]
        elif (event["event"] == "spend" or event["event"] == "bank") and "skill" in event:
            ref = base.find_skill(event["skill"], event.get("category"))
            if ref and not ref.lacks_category and not (skill := base.skill(ref)).pointer:
                skills[ref.key] = skill_entry(ref, skill.level)
    if attributes:
        start["attributes"] = start.get("attributes", {}) | attributes
    if skills:
        start["skills"] = [*start.get("skills", ()), *skills.values()]
