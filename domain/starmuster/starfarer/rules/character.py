"""A character as the rules work on one, and the limits that its traits put on each other."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from starmuster.core.dice import Dice
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.text import name_key
from starmuster.starfarer.content.entries import TraitEntry, TraitField
from starmuster.starfarer.content.indexes import SkillRef, tidied
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.content.resolved_templates import Package
from starmuster.starfarer.rules.prices import level_for, triangle
from starmuster.starfarer.rules.traits import HeldSkill, HeldSpecialization, HeldTrait, split_points
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import ORDERS, Order, StarfarerOptions

_LOWEST_AGE = 1
# Dice keep their distribution once it is worked out, and few different ones come up.
_dice = lru_cache(maxsize=512)(Dice)


class Effects(NamedTuple):
    """What abilities, perks and flaws add up to."""

    size: int
    strength: int
    essence: int
    years: int
    credits: int


_NO_EFFECTS = Effects(0, 0, 0, 0, 0)


class Character:
    """Starts with what everyone has for nothing; `build` only names the free categories."""

    __slots__ = (
        "_attribute_allowances",
        "_normal_points",
        "_skill_allowances",
        "attribute_pointers",
        "attributes",
        "content",
        "free_refs",
        "highest",
        "karma_bought",
        "options",
        "order",
        "proficiency",
        "psionics",
        "shadowed",
        "skills",
        "templates",
        "traits",
    )

    def __init__(
        self, build: StarfarerBuild, content: StarfarerContent, options: StarfarerOptions
    ) -> None:
        prices = content.prices
        self.content = content
        self.options = options
        self._normal_points, self._skill_allowances = prices.normal_points, prices.allowances
        self._attribute_allowances = (
            prices.allowances if options["limiting_counts_free_levels"] else prices.paid_allowances
        )
        self.proficiency = prices.default_proficiency
        self.order: Order = ORDERS[0]
        self.attributes = content.untrained.copy()
        self.attribute_pointers: dict[str, str] = {}
        self.skills: dict[str, HeldSkill] = {}
        self.psionics: dict[str, HeldSkill] = {}
        self.traits: dict[str, HeldTrait] = {}
        # Each template, with its place in the build.
        self.templates: dict[Package, str] = {}
        self.karma_bought = 0
        # For an entry that is listed more than once, the pointers of the copies set aside.
        self.shadowed: dict[str, list[str]] = {}
        # The highest level in each family of skills, which is what a limiting skill counts.
        self.highest: dict[str, int] = {}
        self.free_refs: dict[str, SkillRef] = {}
        for entry, free, ref in content.free_skills:
            if free.named_by and free.named_by in build:
                named = content.skill_index.category_of(entry, build[free.named_by])
                ref = named if not free.choices or named.category in free.choices else ref
            level, points = free.level, triangle(free.level)
            self.free_refs[entry.name], self.highest[entry.name] = ref, level
            skill = HeldSkill(
                ref, ref.limit if free.limited else None, level, level, 1, 0, points, points
            )
            self.skills[ref.key] = skill
            if free.specialization:
                name = build.get("home_region", free.specialization)
                special = self.specialization(skill, name)
                special.level = special.free = free.specialization_level

    def find_skill(self, name: str, category: str | None = None) -> SkillRef | None:
        """As the index finds it, but `Native Language` is this character's own."""
        ref = self.content.skill_index.find(name, category)
        if ref and category is None and ref.family in self.free_refs and name != ref.name:
            free = ref.entry and ref.entry.free
            if free and name_key(name) == name_key(f"{free.category}{ref.name}"):
                return self.free_refs[ref.family]
        return ref

    def skill(self, ref: SkillRef) -> HeldSkill:
        """The skill as held, at level 0 if it is new."""
        held = self.skills.get(ref.key)
        if held is None:
            held = self.skills[ref.key] = HeldSkill(ref, ref.limit)
        return held

    def psionic(self, ref: SkillRef) -> HeldSkill:
        if ref.key not in self.psionics:
            factor = self.content.prices.psionic_factor
            self.psionics[ref.key] = HeldSkill(ref, None, factor=factor)
        return self.psionics[ref.key]

    def held(self, ref: SkillRef) -> HeldSkill:
        return self.psionic(ref) if ref.is_psionic else self.skill(ref)

    def specialization(self, skill: HeldSkill, name: str) -> HeldSpecialization:
        content = self.content
        psionic = skill.ref.is_psionic
        use = content.psionic_specializations.find(name) if psionic else None
        known = skill.ref.specialization_named(use.name if use else name)
        key = known or content.free_specialization_keys.get(name) or name_key(name)
        if key not in skill.specializations:
            prices = content.prices
            skill.specializations[key] = HeldSpecialization(
                known or tidied(name),
                prices.psionic_specialization_factor if psionic else prices.specialization_factor,
                minimum=use.minimum if use and known else 0,
            )
        return skill.specializations[key]

    def add_trait(self, entry: TraitEntry, subject: str | None = None) -> HeldTrait:
        """A catalog's trait that is not yet held."""
        kind, name = entry.kind, entry.name
        trait = HeldTrait(kind, name, entry, subject)
        self.traits[trait_key(kind, name, entry, subject)] = trait
        return trait

    def raise_skill(self, skill: HeldSkill, points: int) -> None:
        """Takes it to a place on the cost chart, unless it is past it already."""
        if points >= skill.points:
            level, skill.banked = split_points(points)
            skill.level, skill.points = level, points
            if level > self.highest.get(skill.ref.family, 0):
                self.highest[skill.ref.family] = level

    def recount_highest(self) -> None:
        """Needed after a skill has been lowered."""
        highest = self.highest = {}
        for skill in self.skills.values():
            if skill.level > highest.get(skill.ref.family, 0):
                highest[skill.ref.family] = skill.level

    def allowances(self, limit: str) -> list[int]:
        """The CP that a limiting trait would allow, by its level."""
        return self._attribute_allowances if limit in self.attributes else self._skill_allowances

    def level_allowing(self, limit: str, points: int) -> int:
        return bisect_left(self.allowances(limit), points, hi=MAX_NUMBER)

    def level_of(self, limit: str) -> int:
        return self.attributes.get(limit) or self.highest.get(limit, 0)

    def allowance(self, skill: HeldSkill) -> int | None:
        """The highest place on the chart that its limiting trait allows, if it has one."""
        limit = skill.limit
        if limit is None:
            return None
        if limit in self.attributes:
            allowed = self._attribute_allowances[self.attributes[limit]]
        else:
            allowed = self._skill_allowances[self.highest.get(limit, 0)]
        return allowed if allowed > skill.free_points else skill.free_points

    def half_pool(self, skill: HeldSkill) -> int | None:
        """The highest place on the chart that the optional cap allows at creation."""
        if not self.options["half_pool_cap"] or skill.ref.is_psionic:
            return None
        return self.bases()["skills"] // 2 + skill.free_points

    def most_points(self, skill: HeldSkill) -> int:
        """The highest place on the chart that is within its limits and needs no approval."""
        most, allowed = self._normal_points, self.allowance(skill)
        if allowed is not None and allowed < most:
            most = allowed
        if self.options["half_pool_cap"] and (half_pool := self.half_pool(skill)) is not None:
            return min(most, half_pool)
        return most

    def bases(self, order: Order | None = None) -> dict[str, int]:
        """Each area's own points, from the first priority to the last."""
        first, second, third = order or self.order
        most, middle, least = self.content.prices.area_points
        level = self.proficiency
        return {first: most * level, second: middle * level, third: least * level}

    @property
    def flaw_cap(self) -> int:
        return self.content.prices.flaw_cap * self.proficiency

    def spending(self) -> dict[str, int]:
        """CP spent in each area, and under `flaws` the flaw points taken. Karma is left out."""
        price = self.content.prices.attributes
        attributes = skills = advantages = flaws = 0
        for level in self.attributes.values():
            if price[level] < 0:
                flaws -= price[level]
            else:
                attributes += price[level]
        for skill in self.skills.values():
            skills += skill.cost
        for skill in self.psionics.values():
            advantages += skill.cost
        for trait in self.traits.values():
            if trait.kind == "flaws":
                flaws += trait.cost
            else:
                advantages += trait.cost
        for package in self.templates:
            flaws += package.bonus
        return {
            "attributes": attributes,
            "skills": skills,
            "advantages": advantages,
            "flaws": flaws,
        }

    def effects(self) -> Effects:
        if not self.traits:
            return _NO_EFFECTS
        size = strength = essence = years = credits = 0
        shifting = self.content.shifting_traits
        for trait in self.traits.values():
            size += trait.size
            essence += trait.essence
            if (entry := trait.entry) and entry in shifting:
                strength += entry.strength * trait.level
                years += entry.years * trait.level
                credits += entry.credits * trait.level
        return Effects(size, strength, essence, years, credits)

    def karma_limit(self, essence_modifier: int) -> int:
        essence = self.attributes["ESS"] + essence_modifier
        return self.content.body.karma_per_essence * essence if essence > 0 else 0

    def karma_room(self, essence_modifier: int) -> int:
        """How much karma can be bought on top of what a character starts with."""
        limit = self.karma_limit(essence_modifier)
        return limit - level_for(limit)

    def starting_credits(self, effects: Effects) -> int:
        return max(0, self.content.money.starting_credits + effects.credits)

    def age_dice(self, years: int) -> Dice:
        """`years` is what the Age flaw and Prodigy add."""
        body, level, first = self.content.body, self.proficiency, True
        for package in self.templates:
            if package.kind == "archetype":
                if first:
                    level = max(level, package.age_modifier)
                else:
                    years += package.bonus
                first = False
        count = (level - 1) // 2
        bonus, least = body.base_age + years, _LOWEST_AGE - count
        return _dice(count, body.age_die, bonus if bonus > least else least)


def trait_key(kind: TraitField, name: str, entry: TraitEntry | None, subject: str | None) -> str:
    """Only an entry that takes subjects may be held more than once."""
    key = entry.name if entry else f"{kind}/{name_key(name)}"
    if subject is None or (entry and not entry.subjects):
        return key
    known = entry.subject_keys.get(subject) if entry else None
    return f"{key}/{known or name_key(subject)}"
