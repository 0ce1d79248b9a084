"""Roles and catalogs as decks to draw from: an entry is in a deck once for each point of weight."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakKeyDictionary

from starmuster.starfarer.content.entries import Equipment, Role, TraitEntry
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.content.resolved_templates import Package
from starmuster.starfarer.schemas.options import ORDERS, Order

T = TypeVar("T")

# How much more a role's own traits weigh than those that anyone may have.
_ROLE_EMPHASIS = 3


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """One role, ready to draw from."""

    role: Role
    key_skills: list[SkillRef]
    orders: list[Order]
    attributes: list[str]
    ranked_attributes: list[str]
    weak_attributes: list[str]
    skills: list[SkillRef]
    signature: list[TraitEntry]
    advantages: list[TraitEntry]
    flaws: list[TraitEntry]
    avoids: frozenset[str]
    archetypes: list[Package]
    gear: list[Equipment]


def _deck(weighted: Iterable[tuple[T, int]]) -> list[T]:
    return [item for item, weight in weighted for _ in range(weight)]


def _drawable(trait: TraitEntry) -> bool:
    """A draw may not undo the age or Strength that was planned, or need approval."""
    return trait.is_open_to(()) and not (trait.years or trait.strength < 0)


class Tables:
    def __init__(self, content: StarfarerContent) -> None:
        index = content.skill_index
        self.roles = _deck((role, role.weight) for role in content.roles)
        self.races = _deck((race, race.weight) for race in content.races)
        self.races = self.races or [content.race_by_template[None]]
        self.pastimes = _deck((index.families[s.name], s.weight) for s in content.skills)
        self.every_skill = [ref for family in index.families.values() for ref in family]
        self.psionics = [ref for ref in content.psionic_refs.values() if ref.specializations]
        drawable = [trait for trait in content.traits if _drawable(trait)]
        plain = [trait for trait in drawable if not trait.essence]
        plain.sort(key=lambda trait: (not trait.weight, -trait.cost))
        self.plain_advantages = [trait for trait in plain if trait.kind != "flaws"]
        self.plain_flaws = [trait for trait in plain if trait.kind == "flaws"]
        self.ageing = [trait for trait in content.traits if trait.years and not trait.essence]
        self.strengthening = [t for t in content.traits if t.strength > 0 and not t.years]
        # What cannot be drawn once a trait is held: itself, and whatever it is at odds with.
        self.excluded = {trait.name: {trait.name} for trait in content.traits}
        for trait in content.traits:
            for name in trait.excludes:
                self.excluded[trait.name].add(content.traits[name].name)
                self.excluded[content.traits[name].name].add(trait.name)
        self.gear_by_skill: dict[str, list[Equipment]] = {}
        for item in content.gear:
            if item.skill:
                self.gear_by_skill.setdefault(index[item.skill].key, []).append(item)
        self._common = [(trait, trait.weight) for trait in drawable if trait.weight]
        self._profiles: dict[Role, Profile] = {}

    def profile(self, role: Role, content: StarfarerContent) -> Profile:
        if role not in self._profiles:
            self._profiles[role] = self._profile(role, content)
        return self._profiles[role]

    def _profile(self, role: Role, content: StarfarerContent) -> Profile:
        index, attributes = content.skill_index, content.attributes
        avoids = frozenset(content.traits[name].name for name in role.avoids)
        own = [(content.traits[name], w * _ROLE_EMPHASIS) for name, w in role.traits.items()]
        traits = _deck(
            (trait, weight)
            for trait, weight in own + self._common
            if trait.name not in avoids and _drawable(trait)
        )
        packages = [content.package(name) for name in role.templates]
        favoured = _deck((attributes[name].name, w) for name, w in role.attributes.items())
        skills = _deck((index[name], weight) for name, weight in role.skills.items())
        liked = tuple(role.priorities)
        key = index[role.key_skill]
        key_skills = [r for r in skills if r.family == key.family] if key.lacks_category else [key]
        return Profile(
            role,
            key_skills or index.families[key.family],
            sorted(ORDERS, key=lambda order: (order != liked, order[0] != liked[0])),
            favoured or list(attributes.by_name),
            sorted(attributes.by_name, key=lambda name: -favoured.count(name)),
            [attributes[name].name for name in role.weak_attributes],
            skills,
            [trait for name in role.signature if _drawable(trait := content.traits[name])],
            [trait for trait in traits if trait.kind != "flaws"],
            [trait for trait in traits if trait.kind == "flaws" and not trait.essence],
            avoids,
            [package for package in packages if package.kind == "archetype"],
            [content.gear[name] for name in role.gear],
        )


_TABLES: WeakKeyDictionary[StarfarerContent, Tables] = WeakKeyDictionary()


def tables_of(content: StarfarerContent) -> Tables:
    tables = _TABLES.get(content)
    if tables is None:
        tables = _TABLES[content] = Tables(content)
    return tables
