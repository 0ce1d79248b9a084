"""Everything that a pack may add to or change, and the tables derived from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from starmuster.core.catalog import Catalog
from starmuster.core.content import Content, Crew
from starmuster.core.errors import FieldError, pointer_to
from starmuster.core.text import name_key
from starmuster.starfarer.content.checks import content_faults
from starmuster.starfarer.content.entries import (
    AbilityEntry,
    Body,
    Equipment,
    FlawEntry,
    FreeLevels,
    Money,
    PerkEntry,
    PsionicEntry,
    PsionicSpecializationEntry,
    Race,
    Region,
    Role,
    SkillEntry,
    StarfarerAttribute,
    Template,
    TraitEntry,
    TraitField,
)
from starmuster.starfarer.content.indexes import SkillIndex, SkillRef
from starmuster.starfarer.content.resolved_templates import Package, package_of
from starmuster.starfarer.rules.prices import Prices
from starmuster.starfarer.schemas.request import StarfarerRequest


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class StarfarerContent(Content):
    prices: Prices
    body: Body
    money: Money
    attributes: Catalog[StarfarerAttribute]
    skills: Catalog[SkillEntry]
    abilities: Catalog[AbilityEntry]
    perks: Catalog[PerkEntry]
    flaws: Catalog[FlawEntry]
    psionics: Catalog[PsionicEntry]
    psionic_specializations: Catalog[PsionicSpecializationEntry]
    templates: Catalog[Template]
    races: Catalog[Race]
    regions: Catalog[Region]
    gear: Catalog[Equipment]
    roles: Catalog[Role]
    crews: Catalog[Crew[StarfarerRequest]]

    def faults(self) -> Iterator[FieldError]:
        return content_faults(self)

    @cached_property
    def skill_index(self) -> SkillIndex:
        return SkillIndex(self.skills, self.attributes)

    @cached_property
    def free_skills(self) -> list[tuple[SkillEntry, FreeLevels, SkillRef]]:
        """Each with the category that is free unless a build names another."""
        category_of = self.skill_index.category_of
        return [(s, s.free, category_of(s, s.free.category)) for s in self.skills if s.free]

    @cached_property
    def trait_catalogs(self) -> dict[TraitField, Catalog[TraitEntry]]:
        return {"abilities": self.abilities, "perks": self.perks, "flaws": self.flaws}

    @cached_property
    def traits(self) -> Catalog[TraitEntry]:
        """Abilities, perks and flaws together; no two share a name."""
        return Catalog([*self.abilities, *self.perks, *self.flaws])

    @cached_property
    def shifting_traits(self) -> frozenset[TraitEntry]:
        """Those that shift Strength, age or credits."""
        return frozenset(t for t in self.traits if t.strength or t.years or t.credits)

    @cached_property
    def psionic_refs(self) -> dict[str, SkillRef]:
        uses: dict[str, list[str]] = {name: [] for name in self.psionics.by_name}
        for use in self.psionic_specializations:
            uses[self.psionics[use.psionic].name].append(use.name)
        return {
            name: SkillRef(
                name, None, name, name, name, specializations=tuple(names), is_psionic=True
            )
            for name, names in uses.items()
        }

    @cached_property
    def packages(self) -> dict[str, Package]:
        return {template.name: package_of(template, self) for template in self.templates}

    def package(self, name: str, pointer: str = "") -> Package:
        """A template in any spelling; an unknown one is the mistake of whoever sent `pointer`."""
        return self.packages[self.templates.require(name, "template", pointer).name]

    @cached_property
    def specialization_owners(self) -> dict[str, list[SkillRef]]:
        """By a specialization's `name_key`, the skills, categories and psionics that have it."""
        owners: dict[str, list[SkillRef]] = {}
        for entry in self.skills:
            for category, names in ((None, entry.specializations), *entry.categories.items()):
                for name in names:
                    ref = self.skill_index.category_of(entry, category)
                    owners.setdefault(name_key(name), []).append(ref)
        for ref in self.psionic_refs.values():
            for name in ref.specializations:
                owners.setdefault(name_key(name), []).append(ref)
        return owners

    @cached_property
    def race_by_template(self) -> dict[str | None, Race]:
        return {race.template and self.templates[race.template].name: race for race in self.races}

    @cached_property
    def attribute_pointers(self) -> dict[str, str]:
        return {name: pointer_to("build", "attributes", name) for name in self.attributes.by_name}

    @cached_property
    def free_specialization_keys(self) -> dict[str, str]:
        names = [free.specialization for _, free, _ in self.free_skills]
        return {name: name_key(name) for name in names if name}

    @cached_property
    def untrained(self) -> dict[str, int]:
        return dict.fromkeys(self.attributes.by_name, self.prices.attribute_start)
