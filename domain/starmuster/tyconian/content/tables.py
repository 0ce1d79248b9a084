"""The numbers of the procedure itself, each with the rule that reads it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field, with_config

from starmuster.core.arithmetic import divide_up
from starmuster.core.catalog import Table
from starmuster.core.shapes import CLOSED, Name, about
from starmuster.tyconian.content.throws import HIGHEST_ROLL

Small = Annotated[int, Field(ge=0, le=10)]
Positive = Annotated[int, Field(ge=1, le=10)]
Score = Annotated[int, Field(ge=0, le=33)]
Age = Annotated[int, Field(ge=1, le=200)]
Names = Annotated[tuple[Name, ...], Field(max_length=60)]
SomeNames = Annotated[Names, Field(min_length=1)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Procedure(Table):
    """Durations and ceilings that hold for every life."""

    starting_age: Age
    term_years: Positive
    mishap_years: Annotated[Positive, about("A term cut short by a missed survival roll.")]
    failed_school_years: Positive
    special_duty_awards: Small
    attribute_maximum: Annotated[int, Field(ge=1, le=33)]
    skill_maximum: Annotated[int, Field(ge=1, le=33)]
    common_soc_maximum: Annotated[Score, about("How far Soc rises outside a noble occupation.")]
    noble_titles: Annotated[dict[int, Name], about("By Soc.")]


@dataclass(frozen=True, kw_only=True, eq=False)
class Background(Table):
    """Skills learned as a child."""

    skills: SomeNames
    awards: Small
    bonus_above_edu: Score
    edu_per_bonus: Positive

    def count(self, rolled_edu: int) -> int:
        above = rolled_edu - self.bonus_above_edu
        return self.awards + (above // self.edu_per_bonus if above > 0 else 0)


@dataclass(frozen=True, kw_only=True, eq=False)
class Mustering(Table):
    """Leaving an occupation. Each bonus adds 1 to a roll on its own table only."""

    rolls_per_term: Annotated[int, Field(ge=0, le=3)]
    benefit_bonus_rank: Positive
    cash_bonus_skill: Name
    pension_terms: Positive
    pension_per_term: Annotated[int, Field(ge=0, le=1_000_000)]

    def rolls(self, terms: int) -> int:
        return self.rolls_per_term * terms

    def pension(self, terms: int) -> int:
        """Credits a year for completed terms in one occupation."""
        return self.pension_per_term * terms if terms >= self.pension_terms else 0


@with_config(CLOSED)
@dataclass(frozen=True, kw_only=True, eq=False)
class AgingSave:
    """A roll under the target costs `loss` from the attribute and from its maximum."""

    target: Annotated[int, Field(ge=0, le=HIGHEST_ROLL)]
    loss: Positive


@with_config(CLOSED)
@dataclass(frozen=True, kw_only=True, eq=False)
class AgingBand:
    """The saves, by attribute, at each critical age from this one on."""

    from_age: Age
    saves: dict[Name, AgingSave]


@dataclass(frozen=True, kw_only=True, eq=False)
class Aging(Table):
    """Critical ages for a lifespan of 100 years: the first band's, then one each `interval`."""

    interval: Annotated[int, Field(ge=2, le=50)]
    bands: Annotated[tuple[AgingBand, ...], Field(min_length=1, max_length=20)]

    def __post_init__(self) -> None:
        ages = [band.from_age for band in self.bands]
        if ages != sorted(set(ages)):
            raise ValueError("Bands must run from the youngest to the oldest")

    def first(self, lifespan: int) -> int:
        """The first critical age."""
        return divide_up(self.bands[0].from_age * lifespan, 100)

    def between(self, lifespan: int, after: int, until: int) -> list[tuple[int, AgingBand]]:
        """Each critical age that is passed in growing from one age to another."""
        bands, interval = self.bands, self.interval
        standard_age = bands[0].from_age
        reached = after * 100 // lifespan
        if reached >= standard_age:
            standard_age += ((reached - standard_age) // interval + 1) * interval
        passed = []
        while standard_age * lifespan <= until * 100:
            for band in reversed(bands):
                if band.from_age <= standard_age:
                    break
            passed.append((divide_up(standard_age * lifespan, 100), band))
            standard_age += interval
        return passed

    @cached_property
    def _by_lifespan(self) -> dict[int, "CriticalAges"]:
        return {}

    def for_lifespan(self, lifespan: int) -> "CriticalAges":
        tables = self._by_lifespan
        return tables.get(lifespan) or tables.setdefault(lifespan, CriticalAges(self, lifespan))


class CriticalAges:
    """`Aging` for one lifespan, tabled as each stretch of years is first lived through."""

    __slots__ = ("_aging", "_bands", "_lifespan", "first")

    def __init__(self, aging: Aging, lifespan: int) -> None:
        self._aging, self._lifespan = aging, lifespan
        self._bands: dict[tuple[int, int], list[AgingBand]] = {}
        self.first = aging.first(lifespan)

    def bands(self, after: int, until: int) -> list[AgingBand]:
        bands = self._bands.get((after, until))
        if bands is None:
            passed = self._aging.between(self._lifespan, after, until)
            bands = self._bands[after, until] = [band for _, band in passed]
        return bands
