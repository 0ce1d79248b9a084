"""The running account of a character being generated: what each area has spent and may spend."""

from starmuster.starfarer.rules import budgets
from starmuster.starfarer.rules.budgets import ByArea, Funding
from starmuster.starfarer.solve.search import Solution


class AreaBudgets:
    """Starts from the solver's least character. Every figure comes from the rules of funding."""

    def __init__(self, solution: Solution) -> None:
        self._character = character = solution.character
        self._table = character.content.prices
        self._flaw_points_needed = solution.payment.flaw_points_needed
        self.bases = budgets.bases_of(character)
        self.flaw_cap = budgets.flaw_cap(self._table, character.proficiency)
        # The CP spent so far, with the flaw points taken, and the CP that each area is to reach.
        self.spent = solution.spent
        self.allotted = solution.payment.allotments()

    @property
    def flaw_room(self) -> int:
        """The flaw points that may still be taken."""
        return self.flaw_cap - self.spent["flaws"]

    def funding(self, spent: ByArea) -> Funding:
        return budgets.fund(self._table, self.bases, spent, self._character.karma_bought)

    def shortfall(self, spent: ByArea) -> int:
        return budgets.shortfall(self._table, self.bases, spent, self._character.karma_bought)

    def ceiling(self, area: str) -> int:
        """The most that flaw points may lift an area to."""
        order = self._character.order
        if area == order[0]:
            return self.bases[area] + self.flaw_cap
        return budgets.ceiling_under(self.bases, self.spent, order[order.index(area) - 1])

    def is_lifted(self, area: str) -> bool:
        """Whether an area must spend all its allotment, so that one ranked after it is legal."""
        return self.allotted[area] > self.bases[area]

    def budget(self, area: str) -> int:
        """What attributes or advantages may spend. As first priority they share in flaw points."""
        allotted = self.allotted[area]
        # An area that is allotted less than its base has promised the rest to skills or karma.
        if area != self._character.order[0] or allotted < self.bases[area]:
            return allotted
        promised = {each: max(points, self.spent[each]) for each, points in self.allotted.items()}
        spare = self.spent["flaws"] - self.funding(promised).flaw_points_needed
        skills_room = max(0, self.ceiling("skills") - self.allotted["skills"])
        return allotted + max(0, spare - skills_room // 2)

    def skills_budget(self) -> int:
        """All that skills can spend, once the other areas have spent theirs."""
        flaw_points = max(self.spent["flaws"], self._flaw_points_needed)
        too_much = self.bases["skills"] + self._table.movable + flaw_points
        lacking = self.shortfall(self.spent | {"skills": too_much, "flaws": flaw_points})
        return max(too_much - lacking, self.allotted["skills"])

    def left_for_karma(self) -> int:
        """The CP that attributes have left and skills cannot take, which only karma can use."""
        skills = max(self.spent["skills"], self.bases["skills"] + self._table.movable)
        spent = self.spent | {"skills": skills, "advantages": self.allotted["advantages"]}
        return self.funding(spent).unspent.get("attributes", 0)
