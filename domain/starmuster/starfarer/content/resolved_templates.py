"""Templates with each name replaced by the entry that it names."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from starmuster.core.catalog import Catalog
from starmuster.starfarer.content.entries import (
    PsionicEntry,
    StarfarerAttribute,
    Template,
    TraitEntry,
)
from starmuster.starfarer.content.indexes import SkillIndex, SkillRef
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
    attributes: dict[str, int]
    skills: dict[SkillRef, int]
    choices: list[Choice]
    psionics: dict[SkillRef, int]
    traits: list[TraitLevel]


def resolve_template(
    template: Template,
    attributes: Catalog[StarfarerAttribute],
    skills: SkillIndex,
    psionics: Catalog[PsionicEntry],
    psionic_refs: dict[str, SkillRef],
    traits: Catalog[TraitEntry],
) -> ResolvedTemplate:
    """Resolves a template's names. CP under two spellings of one name add up."""
    attribute_points: Counter[str] = Counter()
    skill_points: Counter[SkillRef] = Counter()
    psionic_points: Counter[SkillRef] = Counter()
    for name, points in template.attributes.items():
        attribute_points[attributes[name].name] += points
    for name, points in template.skills.items():
        skill_points[skills[name]] += points
    for name, points in template.psionics.items():
        psionic_points[psionic_refs[psionics[name].name]] += points
    resolved = ResolvedTemplate(
        name=template.name,
        kind=template.kind,
        is_archetype=template.kind == "archetype",
        origin=template.origin,
        attributes=attribute_points,
        skills=skill_points,
        choices=[],
        psionics=psionic_points,
        traits=[
            TraitLevel(traits[trait.name], trait.level, trait.subject)
            for trait in (*template.abilities, *template.perks, *template.flaws)
        ],
    )
    for choice in template.choices:
        offered = [skills[name] for name in choice.skills]
        resolved.choices.append(Choice(offered, choice.points, resolved))
    return resolved
