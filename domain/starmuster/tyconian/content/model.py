"""All Tyconian content, with the tables that are derived from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from starmuster.core.catalog import Catalog
from starmuster.core.content import Content, Crew
from starmuster.core.errors import FieldError, InvalidInput
from starmuster.core.text import name_key, suggestion
from starmuster.tyconian.content.checks import faults_in
from starmuster.tyconian.content.entries import (
    Attribute,
    Benefit,
    Cascade,
    Occupation,
    Race,
    Role,
    School,
    Skill,
    TyconianGear,
)
from starmuster.tyconian.content.tables import Aging, Background, Mustering, Procedure
from starmuster.tyconian.schemas.bounds import MAX_CASCADE_DEPTH
from starmuster.tyconian.schemas.request import TyconianRequest


def is_degree(written: str, degree: str) -> bool:
    return name_key(written).removesuffix("degree") == name_key(degree).removesuffix("degree")


class Menu:
    """The skills and attributes on which one award may be spent, with cascades opened out."""

    __slots__ = ("allowed", "by_edu", "label", "options", "origin", "rule")

    def __init__(self, label: str, rule: str, origin: str, options: tuple[str, ...]) -> None:
        self.label = label
        self.rule = rule
        self.origin = origin
        self.options = options
        self.allowed = frozenset(options)
        # An occupation's menu grows with Edu, which an award can raise in the middle of a term.
        self.by_edu: list[Menu] | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class TyconianContent(Content):
    """Everything that a Tyconian pack may add to or change."""

    attributes: Catalog[Attribute]
    races: Catalog[Race]
    skills: Catalog[Skill]
    cascades: Catalog[Cascade]
    schools: Catalog[School]
    occupations: Catalog[Occupation]
    benefits: Catalog[Benefit]
    roles: Catalog[Role]
    gear: Catalog[TyconianGear]
    crews: Catalog[Crew[TyconianRequest]]
    procedure: Procedure
    background: Background
    mustering: Mustering
    aging: Aging

    def faults(self) -> Iterator[FieldError]:
        return faults_in(self)

    def award(self, name: str) -> Skill | Attribute | Cascade | None:
        """What a name on a table or in a build stands for."""
        return self.skills.find(name) or self.attributes.find(name) or self.cascades.find(name)

    def find_degree(self, name: str) -> tuple[School, int] | None:
        """The school that gives a degree, and how many times it must be completed for it."""
        for school in self.schools:
            for times, degree in enumerate(school.degrees, 1):
                if is_degree(name, degree):
                    return school, times
        return None

    def require_schooling(self, name: str, pointer: str) -> tuple[School, int]:
        """A school or a degree that a request names, as `find_degree` gives it."""
        if school := self.schools.find(name):
            return school, 1
        if found := self.find_degree(name):
            return found
        known = [each for school in self.schools for each in (school.name, *school.degrees)]
        detail = f"There is no school or degree {name!r}.{suggestion(name, known)}"
        raise InvalidInput.at(pointer, detail)

    def leaves(self, names: Iterable[str]) -> tuple[str, ...]:
        """The skills and attributes that names in content can give, in catalog spelling."""
        return self._leaves(names, self.cascade_leaves)

    def _leaves(self, names: Iterable[str], opened: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
        entries = filter(None, map(self.award, names))
        return tuple(dict.fromkeys(leaf for e in entries for leaf in opened.get(e.name, (e.name,))))

    @cached_property
    def cascade_leaves(self) -> dict[str, tuple[str, ...]]:
        """Leaves out a cascade that contains itself or nests too deep, which `faults` refuses."""
        opened: dict[str, tuple[str, ...]] = {}
        inner = {
            cascade: [found.name for found in map(self.cascades.find, cascade.members) if found]
            for cascade in self.cascades
        }
        for _ in range(MAX_CASCADE_DEPTH):
            opened |= {
                cascade.name: self._leaves(cascade.members, opened)
                for cascade, names in inner.items()
                if cascade.name not in opened and all(name in opened for name in names)
            }
        return opened

    @cached_property
    def background_menu(self) -> Menu:
        table = self.background
        label = "the background skills"
        return Menu(label, "background_skills", table.origin, self.leaves(table.skills))

    @cached_property
    def automatic(self) -> dict[str, str | Menu]:
        """Each automatic award as content spells it: what it raises, or a cascade's choices."""
        lists = [entry.awards for entry in self.schools] + [entry.awards for entry in self.benefits]
        for each in self.occupations:
            lists += [each.entry_awards, *each.enlisted_awards.values()]
            lists += each.officer_awards.values()
        return {name: self._automatic(name) for names in lists for name in names}

    def _automatic(self, name: str) -> str | Menu:
        leaves = self.leaves([name])
        if cascade := self.cascades.find(name):
            return Menu(f"the {cascade.name} cascade", "skill_awards", cascade.origin, leaves)
        return leaves[0]

    @cached_property
    def term_menus(self) -> dict[Occupation, list[Menu]]:
        """For each occupation, what a term's awards may be spent on, indexed by Edu."""
        return {occupation: self._menus_by_edu(occupation) for occupation in self.occupations}

    def _menus_by_edu(self, occupation: Occupation) -> list[Menu]:
        menus: list[Menu] = []
        for edu in range(self.procedure.attribute_maximum + 1):
            if menus and all(table.min_edu != edu for table in occupation.tables):
                menus.append(menus[-1])
                continue
            names = (name for t in occupation.tables if t.min_edu <= edu for name in t.awards)
            label = f"the {occupation.name} tables"
            menus.append(Menu(label, "skill_awards", occupation.origin, self.leaves(names)))
            menus[-1].by_edu = menus
        return menus

    @cached_property
    def cash_bonus_skill(self) -> str:
        return self.skills[self.mustering.cash_bonus_skill].name

    @cached_property
    def inclusions(self) -> dict[str, list[str]]:
        """For each inclusive skill, the skills that it covers."""
        return {s.name: list(self.leaves(s.includes)) for s in self.skills if s.includes}

    @cached_property
    def ways_to_learn(self) -> dict[str, tuple[str, ...]]:
        """For each skill: itself, then the inclusive skills that cover it."""
        ways = {name: [name] for name in self.skills.by_name}
        for name, members in self.inclusions.items():
            for member in members:
                ways[member].append(name)
        return {name: tuple(each) for name, each in ways.items()}

    @cached_property
    def derived(self) -> dict[Any, Any]:
        """Where other modules keep tables worked out from this content, so they go when it goes."""
        return {}
