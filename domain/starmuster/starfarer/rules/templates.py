"""What a template is worth, and what a character's templates require it to hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from starmuster.core import effort
from starmuster.core.arithmetic import divide_up
from starmuster.core.content import per_content
from starmuster.starfarer.content.entries import TraitEntry
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.content.resolved_templates import ResolvedTemplate
from starmuster.starfarer.rules import chart, prices
from starmuster.starfarer.rules.character import Character

# Enough to try every way of making the choices of three templates like the built-in ones.
_MOST_CHOICE_STEPS = 2000
_STEPS_PER_CHOICE = 2

KeyT = TypeVar("KeyT")


def age_modifier(points: int) -> int:
    """A template's age modifier is the level that its CP, flaws aside, would buy on the chart."""
    return chart.level_for(points)


def bonus(points: int, flaw_points: int) -> int:
    """Taking a template gives flaw points: its age modifier, plus the level its flaws would buy."""
    return age_modifier(points) + chart.level_for(flaw_points)


class TemplateFigures(NamedTuple):
    age_modifier: int
    bonus: int


@per_content
def figures(content: StarfarerContent) -> dict[ResolvedTemplate, TemplateFigures]:
    """The age modifier and bonus of every template."""
    return {template: _figures_of(template) for template in content.resolved_templates.values()}


def _figures_of(template: ResolvedTemplate) -> TemplateFigures:
    points, flaw_points = sum(choice.points for choice in template.choices), 0
    for granted in (template.attributes, template.skills, template.psionics):
        points += sum(granted.values())
    for entry, level, _ in template.traits:
        cost = prices.catalog_cost(entry, level)
        if entry.kind == "flaws":
            flaw_points += cost
        else:
            points += cost
    return TemplateFigures(age_modifier(points), bonus(points, flaw_points))


class Choice(NamedTuple):
    """CP that a template puts into any one of some skills."""

    skills: Sequence[SkillRef]
    points: int
    template: ResolvedTemplate


@dataclass(slots=True)
class Grant:
    """The least that a character must hold of one trait, and the templates that say so."""

    amount: int
    sources: list[ResolvedTemplate]


@dataclass(slots=True)
class Grants:
    """All that a character's templates require of it."""

    # Amounts are levels.
    attributes: dict[str, Grant] = field(default_factory=dict)
    traits: dict[TraitEntry, Grant] = field(default_factory=dict)
    # Amounts are places on the cost chart, free levels included.
    skills: dict[str, Grant] = field(default_factory=dict)
    psionics: dict[str, Grant] = field(default_factory=dict)
    # The skill or psionic for each key, and the subject suggested for each trait.
    refs: dict[str, SkillRef] = field(default_factory=dict)
    subjects: dict[TraitEntry, str | None] = field(default_factory=dict)
    # Whether the character's skills already hold the CP of every choice.
    choices_met: bool = True


def choices_of(character: Character) -> list[Choice]:
    """The choices in a character's templates."""
    return [
        Choice(choice.skills, choice.points, template)
        for template in _by_name(character)
        for choice in template.choices
    ]


def grants_of(character: Character, choices: Sequence[Choice] | None = None) -> Grants:
    """CP from several templates add up, on top of free levels.

    An attribute or a psionic then goes up to a whole level. The levels of an ability, perk or flaw
    add up as far as its highest. A choice falls on any skill that holds its CP or, failing that,
    on the first of those that come nearest. `choices` replaces the templates' own, so that a
    caller can reorder or narrow their skills.
    """
    grants, content = Grants(), character.content
    if not character.templates:
        return grants
    for template in _by_name(character):
        _add_template(grants, character, template)
    for grant in grants.attributes.values():
        grant.amount = prices.attribute_level_reaching(content, grant.amount)
    for grant in grants.psionics.values():
        points = divide_up(grant.amount, content.prices.psionic_factor)
        grant.amount = chart.cost(chart.level_reaching(points))
    _add_choices(grants, character, choices_of(character) if choices is None else choices)
    return grants


def _by_name(character: Character) -> list[ResolvedTemplate]:
    """Sorted, so that the order of a build's templates does not change what they give."""
    return sorted(character.templates, key=lambda template: template.name)


def _add_template(grants: Grants, character: Character, template: ResolvedTemplate) -> None:
    effort.spend(len(template.attributes) + len(template.skills) + len(template.traits))
    for name, points in template.attributes.items():
        _add(grants.attributes, name, points, template)
    for ref, points in template.skills.items():
        _add_skill(grants, character, ref, points, template)
    if character.options["psionics"]:
        for ref, points in template.psionics.items():
            grants.refs[ref.key] = ref
            _add(grants.psionics, ref.key, points, template)
    for entry, level, subject in template.traits:
        _add(grants.traits, entry, level, template)
        grants.traits[entry].amount = min(grants.traits[entry].amount, entry.max_level)
        grants.subjects.setdefault(entry, subject)


def _add(granted: dict[KeyT, Grant], key: KeyT, amount: int, template: ResolvedTemplate) -> None:
    grant = granted.get(key)
    if grant is None:
        granted[key] = Grant(amount, [template])
    else:
        grant.amount += amount
        if template not in grant.sources:
            grant.sources.append(template)


def _add_skill(
    grants: Grants, character: Character, ref: SkillRef, points: int, template: ResolvedTemplate
) -> None:
    if ref.key not in grants.skills and ref.key in character.skills:
        points += character.skills[ref.key].free_points
    grants.refs[ref.key] = ref
    _add(grants.skills, ref.key, points, template)


def _add_choices(grants: Grants, character: Character, choices: Sequence[Choice]) -> None:
    # For each skill on offer, the CP that it holds beyond what templates have put into it.
    spare = {}
    for choice in choices:
        for ref in choice.skills:
            held, grant = character.skills.get(ref.key), grants.skills.get(ref.key)
            taken = grant.amount if grant else held.free_points if held else 0
            spare[ref.key] = max(0, held.points - taken) if held else 0
    chosen = _skills_holding(choices, spare, iter(range(_MOST_CHOICE_STEPS, 0, -1)))
    if chosen is None:
        chosen, grants.choices_met = [], False
        for choice in choices:
            nearest = max(choice.skills, key=lambda ref: spare[ref.key])
            spare[nearest.key] = max(0, spare[nearest.key] - choice.points)
            chosen.append(nearest)
    for ref, choice in zip(chosen, choices, strict=True):
        _add_skill(grants, character, ref, choice.points, choice.template)


def _skills_holding(
    choices: Sequence[Choice], spare: dict[str, int], steps: Iterator[int]
) -> list[SkillRef] | None:
    """A skill for each choice, with enough spare CP for all that fall on it; None if none has."""
    if not choices:
        return []
    points = choices[0].points
    for ref in choices[0].skills:
        if spare[ref.key] >= points and next(steps, 0):
            effort.spend(_STEPS_PER_CHOICE)
            spare[ref.key] -= points
            rest = _skills_holding(choices[1:], spare, steps)
            spare[ref.key] += points
            if rest is not None:
                return [ref, *rest]
    return None
