"""The templates and traits that a request leaves open, and that can change whether it is met."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from starmuster.core import effort
from starmuster.starfarer.content.entries import Race
from starmuster.starfarer.content.resolved_templates import ResolvedTemplate
from starmuster.starfarer.rules import limits, modifiers, templates
from starmuster.starfarer.rules.traits import HeldTrait
from starmuster.starfarer.solve.constraints import Constraints
from starmuster.starfarer.solve.targets import Preferences, TraitLevel

_MOST_STRENGTH_COMBINATIONS = 27
_STEPS_PER_COMBINATION = 4

Templates = tuple[ResolvedTemplate, ...]


@dataclass(slots=True)
class Candidate:
    """One way to settle what a request leaves open, for the solver to price."""

    templates: Templates = ()
    strength_traits: Sequence[TraitLevel] = ()
    preferences: Preferences = field(default_factory=Preferences)
    sells_free_skills: bool = False


def plain_candidates(constraints: Constraints, races: list[Race]) -> Iterator[Candidate]:
    """Candidates with no role's preferences, simplest first. Selling free skills comes last."""
    for sells in (False, True):
        yield from islice(_candidates(constraints, races, sells), constraints.most_candidates)


def _candidates(constraints: Constraints, races: list[Race], sells: bool) -> Iterator[Candidate]:
    needs_strength = "STR" in constraints.min_attributes
    entries = constraints.content.strength_traits if needs_strength else []
    lacking = _strength_lacking(constraints) if entries else 0
    is_first = True
    race_templates = _race_templates(constraints, races, needs_strength=bool(entries))
    for archetype, race in product(_archetypes(constraints), race_templates):
        open_entries = [e for e in entries if limits.is_open_to(e, (*constraints.templates, *race))]
        levels = [[TraitLevel(e, n) for n in range(e.max_level + 1)] for e in open_entries]
        for traits in islice(product(*levels), _MOST_STRENGTH_COMBINATIONS):
            effort.spend(_STEPS_PER_COMBINATION + len(entries))
            # The simplest is tried whatever it lacks, since its refusal says what is wrong.
            if is_first or lacking <= 0 or _most_strength(race + archetype, traits) >= lacking:
                taken = [trait for trait in traits if trait.level]
                yield Candidate(race + archetype, taken, sells_free_skills=sells)
            is_first = False


def _race_templates(
    constraints: Constraints, races: list[Race], *, needs_strength: bool
) -> list[Templates]:
    """A race only adds to the cost, so a second one is worth trying only for its Strength."""
    distinct = sorted(dict.fromkeys(races), key=lambda race: race.template is not None)
    found = [constraints.content.templates_of(distinct[0])]
    if needs_strength:
        effort.spend(_STEPS_PER_COMBINATION * len(distinct))
        found += filter(_most_strength, map(constraints.content.templates_of, distinct[1:]))
    # A base's restricted abilities stand with the GM's approval if no race can be paid for.
    return [*found, ()] if found[0] and not constraints.race else found


def _archetypes(constraints: Constraints) -> list[Templates]:
    """Unless the GM requires one, an archetype is worth trying only for its age dice."""
    content = constraints.content
    if constraints.has_archetype:
        return [()]
    if constraints.options["template_required"]:
        return [(template,) for template in content.archetypes]
    if not constraints.age.youngest:
        return [()]
    level = constraints.start.get("proficiency_level", content.prices.default_proficiency)
    figures = templates.figures(content)
    return [(), *((each,) for each in content.archetypes if figures[each].age_modifier > level)]


def _most_strength(given: Iterable[ResolvedTemplate], traits: Iterable[TraitLevel] = ()) -> int:
    """The most that these templates and traits can add to STR."""
    held = [HeldTrait.of(entry, level) for template in given for entry, level, _ in template.traits]
    held += [HeldTrait.of(entry, level) for entry, level in traits]
    return sum(max(0, modifiers.effects_of([trait]).modifier("STR")) for trait in held)


def _strength_lacking(constraints: Constraints) -> int:
    """What the least STR asks beyond the normal limit and all that the request has already."""
    character, wanted = constraints.new_character(), constraints.min_attributes["STR"]
    needed = modifiers.level_for_score(modifiers.effects_on(character), "STR", wanted)
    highest = max(character.attributes["STR"], constraints.content.prices.normal_limit)
    return needed - highest - _most_strength(constraints.templates)
