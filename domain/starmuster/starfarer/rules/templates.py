"""What a template is worth, and what a character's templates require it to hold."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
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
_MOST_GRANTS_KEPT = 500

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


@dataclass(slots=True)
class Choice:
    """CP that a template puts into any one of some skills."""

    skills: Sequence[SkillRef]
    points: int
    template: ResolvedTemplate


@dataclass(slots=True)
class Grant:
    """The least that a character must hold of one trait, and the templates that say so.

    Grants are shared between characters, so one is replaced and never changed.
    """

    amount: int
    sources: tuple[ResolvedTemplate, ...]


@dataclass(slots=True)
class Grants:
    """All that a character's templates require of it."""

    # Amounts are levels.
    attributes: Mapping[str, Grant]
    traits: Mapping[TraitEntry, Grant]
    # Amounts are places on the cost chart, free levels included.
    skills: Mapping[str, Grant]
    psionics: Mapping[str, Grant]
    # The subject that is suggested for each trait.
    subjects: Mapping[TraitEntry, str | None]
    # Whether the character's skills already hold the CP of every choice.
    choices_met: bool = True


NO_GRANTS = Grants({}, {}, {}, {}, {})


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
    if not character.templates:
        return NO_GRANTS
    fixed = _fixed_grants(character.content, _by_name(character))
    effort.spend(len(fixed.attributes) + len(fixed.skills) + len(fixed.traits))
    skills = dict(fixed.skills)
    for ref in character.free_refs.values():
        if grant := skills.get(ref.key):
            free_points = character.skills[ref.key].free_points
            skills[ref.key] = Grant(grant.amount + free_points, grant.sources)
    met = _add_choices(skills, character, choices_of(character) if choices is None else choices)
    psionics = fixed.psionics if character.options["psionics"] else {}
    return Grants(fixed.attributes, fixed.traits, skills, psionics, fixed.subjects, met)


def _by_name(character: Character) -> tuple[ResolvedTemplate, ...]:
    """Sorted, so that the order of a build's templates does not change what they give."""
    return tuple(sorted(character.templates, key=attrgetter("name")))


@per_content
def _known_grants(content: StarfarerContent) -> dict[tuple[ResolvedTemplate, ...], Grants]:
    return {}


def _fixed_grants(content: StarfarerContent, templates: tuple[ResolvedTemplate, ...]) -> Grants:
    """What some templates give to anyone, which leaves out free levels and choices."""
    known = _known_grants(content)
    grants = known.get(templates)
    if grants is None:
        grants = _add_up(content, templates)
        if len(known) < _MOST_GRANTS_KEPT:
            known[templates] = grants
    return grants


def _add_up(content: StarfarerContent, templates: Sequence[ResolvedTemplate]) -> Grants:
    attributes: dict[str, Grant] = {}
    traits: dict[TraitEntry, Grant] = {}
    skills: dict[str, Grant] = {}
    psionics: dict[str, Grant] = {}
    subjects: dict[TraitEntry, str | None] = {}
    for template in templates:
        for name, points in template.attributes.items():
            _add(attributes, name, points, template)
        for ref, points in template.skills.items():
            _add(skills, ref.key, points, template)
        for ref, points in template.psionics.items():
            _add(psionics, ref.key, points, template)
        for entry, level, subject in template.traits:
            _add(traits, entry, level, template)
            subjects.setdefault(entry, subject)
    for grant in attributes.values():
        grant.amount = prices.attribute_level_reaching(content, grant.amount)
    for entry, grant in traits.items():
        grant.amount = min(grant.amount, entry.max_level)
    for grant in psionics.values():
        points = divide_up(grant.amount, content.prices.psionic_factor)
        grant.amount = chart.cost(chart.level_reaching(points))
    return Grants(attributes, traits, skills, psionics, subjects)


def _add(granted: dict[KeyT, Grant], key: KeyT, amount: int, template: ResolvedTemplate) -> None:
    earlier = granted.get(key)
    if earlier is None:
        granted[key] = Grant(amount, (template,))
    else:
        new = () if template in earlier.sources else (template,)
        granted[key] = Grant(earlier.amount + amount, earlier.sources + new)


def _add_choices(skills: dict[str, Grant], character: Character, choices: Sequence[Choice]) -> bool:
    """Adds each choice to a skill's grant. Returns whether the character holds them all."""
    # For each skill on offer, the CP that it holds beyond what templates have put into it.
    spare = {}
    for choice in choices:
        for ref in choice.skills:
            spare[ref.key] = 0
            if held := character.skills.get(ref.key):
                taken = skills[ref.key].amount if ref.key in skills else held.free_points
                spare[ref.key] = max(0, held.points - taken)
    holding = _skills_holding(choices, spare, iter(range(_MOST_CHOICE_STEPS, 0, -1)))
    for index, choice in enumerate(choices):
        key = (holding[index] if holding else max(choice.skills, key=lambda r: spare[r.key])).key
        spare[key] = max(0, spare[key] - choice.points)
        held = character.skills.get(key)
        free_points = held.free_points if held and key not in skills else 0
        _add(skills, key, choice.points + free_points, choice.template)
    return holding is not None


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
