"""All Frontiers content, with the tables derived from it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from starmuster.core.catalog import Catalog
from starmuster.core.content import Content, Crew
from starmuster.core.errors import FieldError
from starmuster.core.text import name_key
from starmuster.frontiers.content import entries
from starmuster.frontiers.content.checks import faults_in
from starmuster.frontiers.content.indexes import SkillIndex, SkillRef
from starmuster.frontiers.schemas.request import FrontiersRequest


class RoleSkills(NamedTuple):
    """The skills that a role names."""

    key: SkillRef
    liked: tuple[SkillRef, ...]
    background: tuple[SkillRef, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class FrontiersContent(Content):
    attributes: Catalog[entries.Attribute]
    races: Catalog[entries.Race]
    racial_abilities: Catalog[entries.RacialAbility]
    skills: Catalog[entries.Skill]
    suites: Catalog[entries.Suite]
    professions: Catalog[entries.Profession]
    psas: Catalog[entries.Psa]
    senses: Catalog[entries.Sense]
    advantages: Catalog[entries.Quality]
    disadvantages: Catalog[entries.Quality]
    gear: Catalog[entries.Equipment]
    roles: Catalog[entries.Role]
    crews: Catalog[Crew[FrontiersRequest]]
    hit_locations: Catalog[entries.HitLocation]
    conversions: Catalog[entries.Conversion]
    rolls: entries.Rolls
    budgets: entries.Budgets
    aging: entries.Aging
    combat: entries.Combat
    chances: entries.Chances

    def faults(self) -> Iterator[FieldError]:
        return faults_in(self)

    @cached_property
    def skill_index(self) -> SkillIndex:
        return SkillIndex(self.skills, self.races)

    @cached_property
    def top_level(self) -> int:
        return len(self.budgets.steps)

    @cached_property
    def totals(self) -> tuple[int, ...]:
        """The price in a PSA of each level from nothing."""
        return (0, *accumulate(self.budgets.steps))

    @cached_property
    def table_scores(self) -> tuple[int, ...]:
        """The scores that the d100 can give, lowest first."""
        return tuple(sorted({score for _, score in self.rolls.scores}))

    @cached_property
    def score_by_roll(self) -> tuple[int, ...]:
        rows = self.rolls.scores
        return tuple(next(score for top, score in rows if roll <= top) for roll in range(1, 101))

    @cached_property
    def bp_groups(self) -> frozenset[str]:
        return frozenset(map(name_key, self.budgets.bp_groups))

    @cached_property
    def members(self) -> dict[entries.Suite, tuple[str, ...]]:
        """Each suite's skills, in the catalog's spelling."""
        return {
            suite: tuple(dict.fromkeys(self.skills[name].name for name in suite.skills))
            for suite in self.suites
        }

    @cached_property
    def outer_suite(self) -> dict[entries.Suite, entries.Suite]:
        return {suite: self.suites[suite.within] for suite in self.suites if suite.within}

    @cached_property
    def suites_of(self) -> dict[entries.Psa, tuple[entries.Suite, ...]]:
        return {psa: tuple(self.suites[name] for name in psa.suites) for psa in self.psas}

    @cached_property
    def profession_of(self) -> dict[entries.Psa, str]:
        return {psa: self.professions[psa.profession].name for psa in self.psas}

    @cached_property
    def groups_of(self) -> dict[entries.Psa, frozenset[str]]:
        return {psa: frozenset(map(name_key, psa.groups)) for psa in self.psas}

    @cached_property
    def taught_by(self) -> dict[entries.Psa, dict[str, int]]:
        """Every catalog skill in each PSA, at the level 0 at which its holders know it."""
        refs = self.skill_index.refs.values()
        return {
            psa: dict.fromkeys(
                (
                    *(self.skills[name].name for name in psa.skills),
                    *(name for suite in self.suites_of[psa] for name in self.members[suite]),
                    *(ref.key for ref in refs if ref.group in self.groups_of[psa]),
                ),
                0,
            )
            for psa in self.psas
        }

    @cached_property
    def bonus_skills(self) -> dict[entries.Race, frozenset[str]]:
        return {
            race: frozenset(self.skills[name].name for name in race.bonus_skills)
            for race in self.races
        }

    @cached_property
    def free_levels(self) -> dict[entries.Race, dict[str, int]]:
        """The skills that each race has for nothing."""
        shared = {s.name: s.base_level for s in self.skills if s.base_level is not None}
        return {
            race: dict.fromkeys(sorted(self.bonus_skills[race]), 0)
            | shared
            | {self.skills[race.language].name: self.budgets.native_level}
            for race in self.races
        }

    @cached_property
    def abilities_of(self) -> dict[entries.Race, dict[str, int | None]]:
        """Each race's abilities, with their starting scores."""
        found = self.racial_abilities
        return {
            race: {found[name].name: found[name].score for name in race.abilities}
            for race in self.races
        }

    @cached_property
    def skills_of(self) -> dict[entries.Role, RoleSkills]:
        def refs(names: Iterable[str]) -> tuple[SkillRef, ...]:
            return tuple(self.skill_index.refs[self.skills[name].name] for name in names)

        return {
            role: RoleSkills(refs([role.key_skill])[0], refs(role.skills), refs(role.background))
            for role in self.roles
        }

    @cached_property
    def guns(self) -> tuple[tuple[str, entries.Equipment, int], ...]:
        """Each weapon that takes ammunition, with its skill and its price when loaded."""
        return tuple(
            (self.skills[item.skill].name, item, item.cost + self.gear[item.ammunition].cost)
            for item in self.gear
            if item.skill and item.ammunition
        )
