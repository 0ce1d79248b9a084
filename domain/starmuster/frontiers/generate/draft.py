"""A character being made, and the build that it becomes."""

from dataclasses import dataclass, field

from starmuster.frontiers.content.entries import Psa, Quality, Race, Suite
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.rules.prices import Held, quality_points
from starmuster.frontiers.rules.scores import Scores
from starmuster.frontiers.schemas.build import Frequency, FrontiersBuild, FrontiersQuality
from starmuster.frontiers.solve.targets import skill_entry


@dataclass(slots=True)
class Draft:
    race: Race
    years: int
    starting: Scores
    psas: list[Psa]
    bp_raises: Scores = field(default_factory=dict)
    xp_raises: Scores = field(default_factory=dict)
    advantages: list[Held] = field(default_factory=list)
    disadvantages: list[Held] = field(default_factory=list)
    suites: dict[Suite, int] = field(default_factory=dict)
    # By key: the skill, its level and its BP levels.
    skills: dict[str, tuple[SkillRef, int, int]] = field(default_factory=dict)
    # The scores and skills of the base, which spare points leave as they are.
    kept: frozenset[str] = frozenset()

    def write(self, build: FrontiersBuild) -> None:
        """Into a copy of the base, whose advantages and disadvantages are first in the lists."""
        build["race"] = self.race.name
        build["age"] = self.race.prime_age + self.years
        build["attributes"] = self.starting
        build["psas"] = [psa.name for psa in self.psas]
        if self.bp_raises:
            build["bp_raises"] = self.bp_raises
        if self.xp_raises:
            build["xp_raises"] = self.xp_raises
        if self.advantages:
            build["advantages"] = _joined(build.get("advantages", []), self.advantages)
        if self.disadvantages:
            build["disadvantages"] = _joined(build.get("disadvantages", []), self.disadvantages)
        if self.suites:
            build["suites"] = [{"name": s.name, "level": level} for s, level in self.suites.items()]
        build["skills"] = [skill_entry(*skill) for skill in self.skills.values()]


def held_at(
    entry: Quality,
    level: int,
    subject: str = "",
    skill: SkillRef | None = None,
    frequency: Frequency | None = None,
) -> Held:
    frequency = frequency or ("common" if entry.frequencies else None)
    return Held(entry, level, subject, frequency, quality_points(entry, level, frequency), skill)


def _joined(own: list[FrontiersQuality], qualities: list[Held]) -> list[FrontiersQuality]:
    entries = own[:]
    for held in qualities[len(own) :]:
        entry: FrontiersQuality = {"name": held.entry.name}
        if len(held.entry.points) > 1:
            entry["level"] = held.level
        if held.subject:
            entry["subject"] = held.subject
        if held.frequency:
            entry["frequency"] = held.frequency
        entries.append(entry)
    return entries
