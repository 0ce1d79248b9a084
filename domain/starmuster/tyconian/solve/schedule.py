"""The parts of a planned life."""

from typing import NamedTuple

from starmuster.tyconian.content.entries import Occupation
from starmuster.tyconian.content.model import Menu

# The occupations of an outline, in order.
Lineup = tuple[Occupation, ...]


class Stint(NamedTuple):
    """Terms still to complete in an occupation, and whether a mishap then ends it."""

    occupation: Occupation
    terms: int
    mishap: bool


class Stage:
    """What is planned for childhood and school, or for one career."""

    __slots__ = ("benefit_rows", "mishap", "occupation", "rank", "terms", "wanted")

    def __init__(self, occupation: Occupation | None, terms: int = 0, mishap: bool = False) -> None:
        self.occupation = occupation
        self.terms = terms
        self.mishap = mishap
        self.rank = 0
        # The awards to choose, by menu; None stands for the occupation's own tables.
        self.wanted: dict[Menu | None, list[str]] = {}
        self.benefit_rows: list[int] = []

    def want(self, menu: Menu | None, names: list[str]) -> None:
        self.wanted.setdefault(menu, []).extend(names)

    def roll_for(self, rows: dict[str, int], names: list[str]) -> None:
        self.benefit_rows += [rows[name] for name in names]

    def reach(self, rank: int, names: list[str]) -> None:
        """Plans for the first of these levels at this rank, and each other a rank higher."""
        self.rank = max(self.rank, rank + len(names) - 1)


def awards_in(occupation: Occupation, served: int, terms: int) -> int:
    """What further full terms are sure to give."""
    if not terms:
        return 0
    return occupation.term_awards(not served) + (terms - 1) * occupation.term_awards(False)
