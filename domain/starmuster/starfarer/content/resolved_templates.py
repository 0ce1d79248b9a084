"""Templates with their names resolved and their figures worked out."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from starmuster.starfarer.content.entries import Template, TraitEntry
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.rules.prices import template_age_modifier, template_bonus

if TYPE_CHECKING:
    from starmuster.starfarer.content.model import StarfarerContent


@dataclass(frozen=True, slots=True, eq=False)
class Package:
    name: str
    kind: str
    origin: str
    attributes: list[tuple[str, int]]
    skills: list[tuple[SkillRef, int]]
    choices: list[tuple[list[SkillRef], int]]
    psionics: list[tuple[SkillRef, int]]
    # Each with its level and suggested subject.
    traits: list[tuple[TraitEntry, int, str | None]]
    age_modifier: int
    bonus: int


def package_of(template: Template, content: "StarfarerContent") -> Package:
    index = content.skill_index
    traits = [
        (content.traits[trait.name], trait.level, trait.subject)
        for trait in (*template.abilities, *template.perks, *template.flaws)
    ]
    flaw_points = sum(entry.cost * level for entry, level, _ in traits if entry.kind == "flaws")
    points = (
        sum(entry.cost * level for entry, level, _ in traits if entry.kind != "flaws")
        + sum(template.attributes.values())
        + sum(template.skills.values())
        + sum(template.psionics.values())
        + sum(choice.points for choice in template.choices)
    )
    psionic = content.psionic_refs
    return Package(
        template.name,
        template.kind,
        template.origin,
        [(content.attributes[name].name, cp) for name, cp in template.attributes.items()],
        [(index[name], cp) for name, cp in template.skills.items()],
        [([index[name] for name in choice.skills], choice.points) for choice in template.choices],
        [(psionic[content.psionics[name].name], cp) for name, cp in template.psionics.items()],
        traits,
        template_age_modifier(points),
        template_bonus(points, flaw_points),
    )
