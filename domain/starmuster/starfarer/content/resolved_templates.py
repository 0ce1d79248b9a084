"""Templates with each name replaced by the entry that it names."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from starmuster.starfarer.content.entries import (
    TraitEntry,
)
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.schemas.build import TemplateKind


class Choice(NamedTuple):
    """CP that a template puts into any one of some skills."""

    skills: list[SkillRef]
    points: int
    template: "ResolvedTemplate"


class TraitLevel(NamedTuple):
    """An ability, perk or flaw at a level, with any subject that is suggested for it."""

    entry: TraitEntry
    level: int
    subject: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class ResolvedTemplate:
    """A template. Its attributes, skills and psionics are in CP."""

    name: str
    kind: TemplateKind
    is_archetype: bool
    origin: str
    attributes: Counter[str] = field(default_factory=Counter)
    skills: Counter[SkillRef] = field(default_factory=Counter)
    psionics: Counter[SkillRef] = field(default_factory=Counter)
    choices: list[Choice] = field(default_factory=list)
    traits: list[TraitLevel] = field(default_factory=list)
