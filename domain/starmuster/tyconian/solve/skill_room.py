"""How much room under the skill limit a goal takes. Int + Edu must come to that much."""

from collections.abc import Iterable

from starmuster.core.arithmetic import divide_up
from starmuster.tyconian.content.throws import Scores
from starmuster.tyconian.solve.constraints import Goal
from starmuster.tyconian.solve.reach import reach_of
from starmuster.tyconian.solve.start import Start

MIND = ("Int", "Edu")


class Room:
    """`highest` is the best that each score can be before awards, in every method that takes it."""

    def __init__(self, goal: Goal, start: Start) -> None:
        life = start.life
        self._start, self._wanted, held = start, goal.skills, life.skills
        self._most = len(MIND) * life.content.procedure.attribute_maximum
        lacking = {k: n - held.get(k, 0) for k, n in goal.skills.items() if n > held.get(k, 0)}
        limit = life.options["skill_limit"]
        self._counts_levels = limit == "levels" and bool(lacking)
        self._least = 0
        if self._counts_levels:
            self._least = sum(held.values()) + sum(lacking.values())
        elif limit == "distinct" and lacking.keys() - held.keys():
            self._least = len({*lacking, *held})
        menu = life.content.background_menu.allowed
        self._has_childhood_ahead = not start.has_background and menu.isdisjoint(start.lowest)
        self._useful_as_a_child = sum(count for name, count in lacking.items() if name in menu)

    def needed(self, rolled_edu: int) -> int:
        """The least, counting what the base holds and the levels that childhood forces on it."""
        if not (self._counts_levels and self._has_childhood_ahead):
            return self._least
        start = self._start
        forced = min(
            start.life.content.background.count(rolled_edu), start.lowest["Int"] + rolled_edu
        )
        forced -= start.used("background", "awards")
        return self._least + max(forced - self._useful_as_a_child, 0)

    def strays(self, awards: Iterable[str]) -> int:
        """How many of these automatic awards would take room and give nothing that is wanted."""
        if not self._counts_levels:
            return 0
        gives, scores = reach_of(self._start.life.content).gives, self._start.lowest
        choices = (gives[name] for name in awards)
        return sum(not any(n in self._wanted or n in scores for n in names) for names in choices)

    def best_edu(self, strays: int = 0) -> int | None:
        """The highest Edu to start from whose background skills leave room, if there is one."""
        for edu in range(self._start.highest["Edu"], self._start.lowest["Edu"] - 1, -1):
            if self.needed(edu) + strays <= self._most:
                return edu
        return None

    def turns_on(self, strays: int, highest: Scores) -> bool:
        """Whether the strays call for awards of Int or Edu."""
        return strays > 0 and self.needed(highest["Edu"]) + strays > highest["Int"] + highest["Edu"]

    def with_mind(
        self, levels: Scores, highest: Scores, automatic: list[str], strays: int
    ) -> dict[tuple[str, ...], int]:
        """The levels wanted, and the Int and Edu that make room for them, for `share_out`."""
        wanted: dict[tuple[str, ...], int] = {(name,): count for name, count in levels.items()}
        if self._least:
            # What the other attribute could not give even at its maximum.
            each_needs = self.needed(self._start.lowest["Edu"]) - self._most // len(MIND)
            wanted[MIND] = self.needed(highest["Edu"]) + strays
            for name in MIND:
                given = highest[name] + automatic.count(name)
                wanted[name,] = max(levels[name], each_needs - given, 0)
                wanted[MIND] -= given + wanted[name,]
        return {names: count for names, count in wanted.items() if count > 0}

    def ample_rolls(self, highest: Scores, automatic: list[str]) -> dict[str, int]:
        """The Int and Edu to roll, so that the wanted skills fit with some to spare."""
        life, skills = self._start.life, self._wanted
        limit, content = life.options["skill_limit"], life.content
        if limit == "off" or not skills:
            return {}
        if limit == "distinct":
            ample = len({*skills, *life.skills, *automatic}) + 1
        else:
            childhood = content.background.count(content.procedure.attribute_maximum)
            ample = sum(skills.values()) + len(automatic) + childhood
        wits = min(max(divide_up(ample, 2), ample - highest["Edu"]), highest["Int"])
        return {"Int": wits, "Edu": ample - wits}
