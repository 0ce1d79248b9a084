"""What a character's templates ask of it. CP from several add up; levels do not."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeVar

from starmuster.starfarer.content.entries import TraitEntry
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.content.resolved_templates import Package
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import level_reaching, triangle
from starmuster.starfarer.rules.traits import HeldTrait

# Enough to try every way of making the choices of three templates of the built-in kind.
_MOST_CHOICE_STEPS = 2000

_NAME = attrgetter("name")

K = TypeVar("K")
_Choice = tuple[list[SkillRef], int, Package]


@dataclass(slots=True)
class Grant:
    """The least that a trait must hold, and the templates that say so."""

    amount: int
    sources: list[Package]


class Grants:
    __slots__ = ("attributes", "psionics", "refs", "skills", "subjects", "traits")

    def __init__(self) -> None:
        # Levels.
        self.attributes: dict[str, Grant] = {}
        self.traits: dict[TraitEntry, Grant] = {}
        # Places on the cost chart, free levels included.
        self.skills: dict[str, Grant] = {}
        self.psionics: dict[str, Grant] = {}
        self.refs: dict[str, SkillRef] = {}
        self.subjects: dict[TraitEntry, str | None] = {}


def grants_of(character: Character, preference: int = 0, favoured: Container[str] = ()) -> Grants:
    """A choice falls on a skill that can bear it; else on one `favoured`, or by `preference`."""
    grants, prices = Grants(), character.content.prices
    choices: list[_Choice] = []
    for package in sorted(character.templates, key=_NAME):
        for name, points in package.attributes:
            _add(grants.attributes, name, points, package)
        for ref, points in package.skills:
            _add_skill(grants, character, ref, points, package)
        for ref, points in package.psionics if character.options["psionics"] else ():
            grants.refs[ref.key] = ref
            _add(grants.psionics, ref.key, points, package)
        for entry, level, subject in package.traits:
            grant = _add(grants.traits, entry, level, package)
            if grant.amount > entry.max_level:
                grant.amount = entry.max_level
            grants.subjects.setdefault(entry, subject)
        for refs, points in package.choices:
            preference, turn = divmod(preference, len(refs))
            turned = refs[turn:] + refs[:turn]
            if favoured:
                turned.sort(key=lambda ref: ref.key not in favoured)
            choices.append((turned, points, package))
    for grant in grants.attributes.values():
        grant.amount = prices.attribute_reaching(grant.amount)
    for grant in grants.psionics.values():
        grant.amount = triangle(level_reaching(-(-grant.amount // prices.psionic_factor)))
    if choices:
        for ref, (_, points, package) in zip(
            _choose(choices, grants, character), choices, strict=True
        ):
            _add_skill(grants, character, ref, points, package)
    return grants


def _add(granted: dict[K, Grant], key: K, amount: int, package: Package) -> Grant:
    grant = granted.get(key)
    if grant is None:
        grant = granted[key] = Grant(amount, [package])
    else:
        grant.amount += amount
        if package not in grant.sources:
            grant.sources.append(package)
    return grant


def _add_skill(
    grants: Grants, character: Character, ref: SkillRef, points: int, package: Package
) -> None:
    key = ref.key
    if key not in grants.skills:
        held = character.skills.get(key)
        grants.skills[key] = Grant(points + (held.free_points if held else 0), [package])
        grants.refs[key] = ref
    else:
        _add(grants.skills, key, points, package)


def _choose(choices: list[_Choice], grants: Grants, character: Character) -> list[SkillRef]:
    """An assignment that the build already pays for or, failing that, the nearest to it."""
    spare = {}
    for refs, _, _ in choices:
        for ref in refs:
            held, grant = character.skills.get(ref.key), grants.skills.get(ref.key)
            taken = grant.amount if grant else held.free_points if held else 0
            spare[ref.key] = held.points - taken if held and held.points > taken else 0
    paid = _paid_for(choices, spare, iter(range(_MOST_CHOICE_STEPS, 0, -1)))
    if paid is not None:
        return paid
    chosen = []
    for refs, points, _ in choices:
        best = max(refs, key=lambda ref: spare[ref.key])
        spare[best.key] = max(0, spare[best.key] - points)
        chosen.append(best)
    return chosen


def _paid_for(
    choices: list[_Choice], spare: dict[str, int], steps: Iterator[int]
) -> list[SkillRef] | None:
    if not choices:
        return []
    refs, points, _ = choices[0]
    for ref in refs:
        if spare[ref.key] >= points and next(steps, 0):
            spare[ref.key] -= points
            rest = _paid_for(choices[1:], spare, steps)
            spare[ref.key] += points
            if rest is not None:
                return [ref, *rest]
    return None


def holder_of(character: Character, entry: TraitEntry) -> HeldTrait | None:
    """The trait that answers for a template's entry: the highest, whatever its subject."""
    if not entry.subjects:
        return character.traits.get(entry.name)
    held = [trait for trait in character.traits.values() if trait.entry is entry]
    if len(held) < 2:
        return held[0] if held else None
    return max(held, key=lambda trait: (trait.level, trait.label))
