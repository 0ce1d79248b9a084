"""A schedule: the dice and choices that make an outline meet its constraints."""

from dataclasses import dataclass, field
from typing import NamedTuple

from starmuster.tyconian.content.entries import Occupation
from starmuster.tyconian.content.indexes import Menu
from starmuster.tyconian.rules import ranks
from starmuster.tyconian.rules.courses import Course
from starmuster.tyconian.schemas.build import TyconianMusterRoll
from starmuster.tyconian.solve.constraints import Constraints
from starmuster.tyconian.solve.start import Start


class Ceiling(NamedTuple):
    """A score that an attribute must not pass, from its roll until a moment of the life."""

    score: int
    until: int


@dataclass(slots=True)
class Stage:
    """What must happen in youth, or in one career. `terms` counts those already served."""

    occupation: Occupation | None = None
    terms: int = 0
    mishap: bool = False
    enlisted_rank: int = 0
    officer_rank: int = 0
    # The awards to choose, by menu. None stands for the occupation's own tables.
    awards: dict[Menu | None, list[str]] = field(default_factory=dict)
    benefit_rolls: list[TyconianMusterRoll] = field(default_factory=list)

    def choose(self, menu: Menu | None, names: list[str]) -> None:
        self.awards.setdefault(menu, []).extend(names)

    def reach(self, rank: ranks.Rank) -> None:
        if rank.officer:
            self.officer_rank = max(self.officer_rank, rank.number)
        else:
            self.enlisted_rank = max(self.enlisted_rank, rank.number)

    def reaches(self, rank: ranks.Rank) -> bool:
        return rank.number <= (self.officer_rank if rank.officer else self.enlisted_rank)


@dataclass(slots=True)
class Schedule:
    """All that a life must do. Whatever this leaves open may fall as the dice and the role say."""

    constraints: Constraints
    start: Start
    course: Course
    # Youth, and then one stage for each career, including those that are over.
    stages: list[Stage]
    ceilings: dict[str, Ceiling]
    # The least that each score should be rolled.
    floors: dict[str, int] = field(default_factory=dict)
    best_education: bool = False
    # The skills that the life ends with, counting those that it cannot refuse.
    skills: dict[str, int] = field(default_factory=dict)
    # How far those pass the skill limit. It can still work, since the limit drops unwanted ones.
    overflow: int = 0
    # Whether ranks come as late as they can, so that the limit drops their skills.
    late_ranks: bool = False

    def roll_at_least(self, attribute: str, score: int) -> None:
        self.floors[attribute] = max(self.floors.get(attribute, 0), score)
