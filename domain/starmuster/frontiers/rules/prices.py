"""Budgets, prices and limits. The evaluator, the generator and the optimizer all use these."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starmuster.core.arithmetic import Points, divide_up, tidy
from starmuster.core.shapes import MAX_NUMBER
from starmuster.core.text import name_key
from starmuster.frontiers.content.entries import Psa, Quality, Race, Suite
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.schemas.build import Frequency
from starmuster.frontiers.schemas.options import FrontiersOptions


class Held(NamedTuple):
    """An advantage or a disadvantage that a character has. A custom one has a bare `entry`."""

    entry: Quality
    level: int
    subject: str
    frequency: Frequency | None
    points: Points
    # The skill or language that the subject names.
    skill: SkillRef | None = None


def tenth(score: int, options: FrontiersOptions) -> int:
    if score < 0:
        return 0
    return divide_up(score, 10) if options["percent_rounding"] == "up" else score // 10


def own_bp(starting_int: int, content: FrontiersContent, options: FrontiersOptions) -> int:
    return content.budgets.base_bp + tenth(starting_int, options)


def own_skill_points(logic: int, content: FrontiersContent, options: FrontiersOptions) -> int:
    """From LOG after BP, and without the profession bonus."""
    return content.budgets.base_skill_points + tenth(logic, options)


def logic_raises(logic: int, most: int, options: FrontiersOptions) -> list[int]:
    """The smallest raises of LOG, up to `most`, that each give one more skill point."""
    first = next(
        n for n in range(1, 12) if tenth(max(logic, 0) + n, options) > tenth(logic, options)
    )
    return list(range(first, most + 1, 10))


def profession_of(psas: Sequence[Psa], content: FrontiersContent) -> tuple[str | None, int]:
    """The profession that most of the PSAs share, if two do, and its bonus in skill points."""
    professions = sorted([content.profession_of[psa] for psa in psas])
    if len(set(professions)) == len(professions):
        return None, 0
    name = max(professions, key=professions.count)
    bonuses = (0, *content.budgets.profession_bonus)
    return name, bonuses[min(professions.count(name), len(bonuses)) - 1]


def quality_points(entry: Quality, level: int, frequency: Frequency | None) -> Points:
    points = entry.points[level - 1] if level else 0
    if not entry.frequencies:
        return points
    return tidy(points * entry.frequencies.get(frequency or "common", entry.frequencies["common"]))


def contact_count(score: int, qualities: Iterable[Held], options: FrontiersOptions) -> int:
    """Friends from PER, or acquaintances from LDR."""
    count = tenth(score, options)
    for percent in sorted([held.entry.contacts_percent for held in qualities], reverse=True):
        count = min(divide_up(count * percent, 100), MAX_NUMBER)
    return count


def limb_count(race: Race, dex: int) -> int | None:
    return divide_up(dex, race.dex_per_limb) if race.dex_per_limb else None


class Training:
    """What a character's race, PSAs, qualities and suites make of the price of each skill.

    `levels` holds every skill known. A skill's price runs from its level there.
    """

    __slots__ = (
        "barred",
        "content",
        "favoured",
        "levels",
        "psas",
        "race",
        "refs",
        "suites",
        "taught",
    )

    def __init__(
        self, content: FrontiersContent, race: Race, psas: Iterable[Psa], qualities: Iterable[Held]
    ) -> None:
        self.content = content
        self.race = race
        self.psas: list[Psa] = []
        self.suites: dict[Suite, int] = {}
        self.levels = dict(content.free_levels[race])
        # The skills in `levels` whose keys are not the catalog's names.
        self.refs: dict[str, SkillRef] = {}
        self.taught: dict[str, int] = {}
        self.favoured: set[str] = set()
        self.barred: set[str] = set()
        for held in qualities:
            self._take(held)
        for psa in psas:
            self.add_psa(psa)

    def _take(self, held: Held) -> None:
        entry, skills = held.entry, self.content.skills
        if entry.trains:
            self.favoured.update(skills[name].name for name in entry.trains)
        if entry.bars:
            self.barred.add(name_key(entry.bars))
        if entry.language_levels:
            native, second = entry.language_levels
            self.levels[skills[self.race.language].name] = native
            if held.skill:
                self.learn(held.skill, second)
        elif held.skill:
            self.favoured.add(held.skill.key)

    def add_psa(self, psa: Psa) -> None:
        taught = self.content.taught_by[psa]
        if self.barred:
            refs = self.content.skill_index.refs
            taught = {name: 0 for name in taught if refs[name].group not in self.barred}
        self.psas.append(psa)
        self.taught |= taught
        self.levels = taught | self.levels

    def teaches(self, psa: Psa, ref: SkillRef) -> bool:
        content = self.content
        listed = ref.name in content.taught_by[psa] or ref.group in content.groups_of[psa]
        return listed and ref.group not in self.barred

    def in_psa(self, ref: SkillRef) -> bool:
        if ref.name in self.taught:
            return True
        if ref.key in self.favoured:
            return ref.group not in self.barred
        return ref.custom and any(self.teaches(psa, ref) for psa in self.psas)

    def table_price(self, start: int, end: int, in_psa: bool) -> int:
        if end <= start:
            return 0
        content = self.content
        price = content.totals[end] - content.totals[start]
        return price if in_psa else price * content.budgets.outside_psa

    def level_within(self, start: int, budget: int, in_psa: bool) -> int:
        """The highest level whose `table_price` from `start` is within the budget."""
        content = self.content
        reach = budget if in_psa else budget // content.budgets.outside_psa
        return bisect_right(content.totals, content.totals[start] + reach) - 1

    def price(self, ref: SkillRef, start: int, end: int) -> int:
        """Skill points or XP for the levels above `start`, up to `end`."""
        return self.table_price(start, end, self.in_psa(ref))

    def bp_price(self, start: int, end: int) -> Points:
        price = self.table_price(start, end, True)
        return price / 2 if price % 2 else price // 2

    def open_to_bp(self, ref: SkillRef) -> bool:
        content = self.content
        return ref.group in content.bp_groups or ref.name in content.bonus_skills[self.race]

    def learn(self, ref: SkillRef, level: int) -> None:
        """Levels never add: the highest holds."""
        if level > self.levels.get(ref.key, -1):
            self.levels[ref.key] = level
            if ref.key != ref.name:
                self.refs[ref.key] = ref

    def bars(self, suite: Suite) -> bool:
        refs = self.content.skill_index.refs
        return any(refs[name].group in self.barred for name in self.content.members[suite])

    def offers(self, suite: Suite) -> bool:
        suites_of = self.content.suites_of
        offered = any(suite in suites_of[psa] for psa in self.psas)
        return offered and not (self.barred and self.bars(suite))

    def suite_level(self, suite: Suite) -> int:
        """Counts the suite that this one lies within."""
        outer = self.content.outer_suite.get(suite)
        return max(self.suites.get(suite, 0), self.suites.get(outer, 0) if outer else 0)

    def suite_price(self, suite: Suite, start: int, end: int) -> int:
        return suite.price * self.table_price(start, end, True)

    def raise_suite(self, suite: Suite, level: int) -> None:
        if level > self.suites.get(suite, 0):
            self.suites[suite] = level
            levels = self.levels
            for name in self.content.members[suite]:
                if level > levels.get(name, 0):
                    levels[name] = level
