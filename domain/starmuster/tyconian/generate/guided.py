"""Lives out a plan. Each die is drawn from the outcomes that fit it, at their true odds."""

from collections.abc import Mapping

from starmuster.core.dice import Dice
from starmuster.core.stream import Stream
from starmuster.tyconian.content.entries import Enhancements, Occupation, School
from starmuster.tyconian.content.model import Menu
from starmuster.tyconian.content.throws import HIGHEST_ROLL, LOWEST_ROLL, ONE_DIE, TWO_DICE, Throw
from starmuster.tyconian.generate.roles import Habits
from starmuster.tyconian.generate.rolled import Rolled
from starmuster.tyconian.rules.life import FREE, OBLIGED, Career, Life, skill_room
from starmuster.tyconian.rules.source import Source, Step, note
from starmuster.tyconian.schemas.build import TyconianMusterRoll
from starmuster.tyconian.solve.schedule import Stage, awards_in
from starmuster.tyconian.solve.scheduler import Plan

_MIND = ("Int", "Edu")


class Guided(Rolled):
    """A die is steered only when no later one could make up for it.

    A `careful` life leaves less to chance: it has the best mind, every special duty and no rank
    that it does not need.
    """

    __slots__ = ("_benefit_rows", "_careful", "_enhancements", "_plan", "_stages", "_wanted")

    def __init__(
        self, life: Life, stream: Stream, habits: Habits, plan: Plan, careful: bool
    ) -> None:
        super().__init__(life, stream, [habits])
        self._plan = plan
        self._careful = careful
        # A base's own dice can lead into a career that was not planned, so there is one to spare.
        self._stages = stages = [*plan.stages, Stage(None)]
        self._wanted = [{m: names[:] for m, names in stage.wanted.items()} for stage in stages]
        self._benefit_rows = [stage.benefit_rows[:] for stage in stages]
        self._terms = sum(career.terms for career in plan.start.life.careers)
        self._enhancements = self._faces_needed()

    def _floor(self, name: str) -> int:
        plan = self._plan
        best = plan.ceilings[name][0] if name in plan.ceilings else plan.start.highest[name]
        return best if self._careful and name in _MIND else min(plan.floors.get(name, 0), best)

    def _enhanced(self) -> list[str]:
        """The attributes that must be enhanced to reach their floors."""
        table, plan = self.life.race.enhancements, self._plan
        if not table or plan.start.life.attributes:
            return []
        return [n for n in table.faces if self._floor(n) > plan.start.highest[n] - table.bonus]

    def _faces_needed(self) -> list[int]:
        table, names = self.life.race.enhancements, self._enhanced()
        if not (table and names):
            return []
        doubles = [self.stream.pick(table.twice) for _ in names[1:] if table.twice]
        return doubles + [self.stream.pick(table.faces[name]) for name in names]

    def scores(self, step: Step, dice: Mapping[str, Dice]) -> dict[str, int]:
        scores: dict[str, int] = step.setdefault("scores", {})
        table, enhanced = self.life.race.enhancements, self._enhanced()
        for name, each in dice.items():
            floor = self._floor(name) - (table.bonus if table and name in enhanced else 0)
            ceiling = min(self._plan.ceilings.get(name, (each.highest,))[0], each.highest)
            floor = min(max(floor, self.habits.role.attributes.get(name, 0)), ceiling)
            scores[name] = each.roll_between(self.stream, floor, ceiling)
        return scores

    def enhancement(self, step: Step, table: Enhancements) -> int:
        if self._enhancements:
            return note(step, "enhancements", self._enhancements.pop(0))
        fitting = [f for f in table.die.ways if table.attribute_at(f) not in self._plan.ceilings]
        return note(step, "enhancements", self.stream.pick(fitting or [table.die.lowest]))

    def _schools_to_come(self) -> tuple[School, ...]:
        attended = len(self.life.education) - len(self._plan.start.life.education)
        return self._plan.studies.attempts[attended:]

    def school(self) -> tuple[School, Step] | None:
        for school in self._schools_to_come()[:1]:
            if not self.life.school_bar(school):
                return self.try_school(school)
        return None

    def occupation(self) -> tuple[Occupation, Step] | None:
        life = self.life
        for stage in self._stages[len(life.careers) + 1 :][:1]:
            if stage.occupation and not life.occupation_bar(stage.occupation):
                return self.try_occupation(stage.occupation)
        return None

    def _terms_to_come(self) -> tuple[int, bool]:
        """The full terms still to serve in this career, and whether a mishap follows them."""
        careers = self.life.careers
        stage = self._stages[len(careers)]
        return stage.terms - careers[-1].terms, stage.mishap

    def term(self, career: Career) -> Step | None:
        terms, mishap = self._terms_to_come()
        if career.outlook in OBLIGED or (career.outlook is FREE and terms + mishap > 0):
            self._terms += 1
            return self.begin("term")
        return None

    def makes(self, step: Step, field: str, throw: Throw) -> bool:
        return Source.makes(self, step, field, throw)

    def throw(self, step: Step, field: str, needed: int) -> int:
        lowest, highest = LOWEST_ROLL, HIGHEST_ROLL
        if field == "reenlistment":
            if sum(self._terms_to_come()) <= 0:
                highest -= 1
            elif self.life.careers[-1].terms >= self.life.options["max_terms"]:
                lowest = HIGHEST_ROLL
            else:
                lowest = needed
        elif (outcome := self._outcome(step, field)) is not None:
            lowest, highest = (needed, highest) if outcome else (lowest, max(needed - 1, lowest))
        roll = next(self.rolls)
        if not lowest <= roll <= highest:
            roll = TWO_DICE.roll_between(self.stream, lowest, highest)
        step[field] = roll
        return roll

    def _outcome(self, step: Step, field: str) -> bool | None:
        """Whether the plan needs a throw made or missed; None if it may fall as it will."""
        life, plan = self.life, self._plan
        match field:
            # A base may have begun an attempt that the plan has no room for.
            case "admission":
                return life.schools_tried[-1] in self._schools_to_come()[:1]
            case "acceptance":
                planned = [stage.occupation for stage in self._stages[len(life.careers) + 1 :]]
                return life.content.occupations.find(step["occupation"]) in planned[:1]
            case "success":
                return len(self._schools_to_come()) > 1 or not plan.studies.failed
            case "honours":
                wanted = any(school.needs_honours for school in self._schools_to_come())
                return (wanted and not self.life.honours) or None
        terms, mishap = self._terms_to_come()
        if field == "survival":
            return terms > 0 or not mishap
        if field == "special_duty":
            return self._careful or self._is_short_of_awards(terms, mishap) or None
        career, rank = self.life.careers[-1], self._stages[len(self.life.careers)].rank
        if field == "position" and rank:
            return terms == 1 or rank > terms or None
        if career.officer and career.rank < rank:
            return career.rank + terms - 1 < rank or None
        return False if self._careful else None

    def _is_short_of_awards(self, terms: int, mishap: bool) -> bool:
        life = self.life
        career, per_duty = life.careers[-1], life.content.procedure.special_duty_awards
        left = awards_in(career.occupation, career.terms, terms) + (terms - 1) * per_duty
        left += career.occupation.mishap_awards(False) if mishap else 0
        return len(self._wanted[len(life.careers)].get(None, ())) > left

    def education(self, step: Step, dice: Dice) -> int:
        if self._plan.best_education or self._careful:
            step["education"] = dice.highest
            return dice.highest
        return super().education(step, dice)

    def can_lose(self, attribute: str, loss: int) -> bool:
        goal = self._plan.goal
        if attribute in _MIND and goal.skills:
            return False
        return self.life.attributes[attribute] - loss >= max(goal.attributes.get(attribute, 1), 1)

    def spend(self, step: Step, menu: Menu, awards: int) -> None:
        for _ in range(awards):
            if menu.by_edu:
                menu = menu.by_edu[self.life.attributes["Edu"]]
            if name := self._planned(step, menu):
                self.life.gain(name)
            else:
                super().spend(step, menu, 1)

    def _planned(self, step: Step, menu: Menu) -> str | None:
        """The award that the plan calls for, or None to leave it to the role."""
        life = self.life
        wanted = self._wanted[len(life.careers)].get(None if menu.by_edu else menu, [])
        held_back = self._held_back(step)
        for name in sorted(wanted, key=lambda name: name not in _MIND):
            if name in menu.allowed and name not in held_back and not life.award_bar(name):
                wanted.remove(name)
                return note(step, "awards", name)
        crowded = self._is_crowded()
        if not (crowded or held_back):
            return None
        useful = [n for n in menu.options if n not in held_back and not life.award_bar(n)]
        return self._thrifty(step, useful) if crowded else self.any_award(step, useful)

    def _held_back(self, step: Step) -> list[str]:
        """Attributes that must stay low until a planned mishap has happened."""
        life = self.life
        stage = len(life.careers)
        had_it = step["step"] == "muster_out" or (
            "survival" in step and "special_duty" not in step and self._terms_to_come()[0] <= 0
        )
        return [
            name
            for name, (ceiling, until) in self._plan.ceilings.items()
            if life.attributes[name] >= ceiling and stage < until + (not had_it)
        ]

    def _is_crowded(self) -> bool:
        """Whether a skill that nobody asked for could take the room of one that is wanted."""
        life, plan = self.life, self._plan
        limit = life.options["skill_limit"]
        room = skill_room(limit, life.attributes, life.skills)
        lacking = {
            name: least - life.skills.get(name, 0) for name, least in plan.goal.skills.items()
        }
        if room is None or all(count <= 0 for count in lacking.values()):
            return False
        if limit == "levels":
            return room <= sum(max(count, 0) for count in lacking.values()) + len(plan.automatic)
        return room <= len({*lacking, *plan.automatic}.difference(life.skills))

    def _thrifty(self, step: Step, useful: list[str]) -> str | None:
        """An award that makes room, or at least takes none that the goal does not need."""
        life = self.life
        if mind := [name for name in _MIND if name in useful]:
            return note(step, "awards", self.stream.pick(mind))
        for by_menu in self._wanted:
            for wanted in by_menu.values():
                for name in wanted:
                    if name in useful:
                        wanted.remove(name)
                        return note(step, "awards", name)
        free = [name for name in useful if name in life.attributes]
        if life.options["skill_limit"] == "distinct":
            free += [n for n in useful if n in life.skills or n in self._plan.goal.skills]
        return self.any_award(step, free or useful)

    def muster(self, step: Step, career: Career) -> TyconianMusterRoll:
        life, plan, cash = self.life, self._plan, career.occupation.cash[: ONE_DIE.sides]
        made: TyconianMusterRoll
        if rows := self._benefit_rows[len(life.careers)]:
            made = {"table": "benefits", "roll": rows.pop()}
        elif life.cash < plan.goal.cash or plan.ceilings:
            left = life.content.mustering.rolls(career.terms) - len(step.get("rolls", ())) - 1
            least = min(plan.goal.cash - life.cash - left * max(cash), max(cash))
            fitting = [row for row, credits in enumerate(cash, 1) if credits >= least]
            made = {"table": "cash", "roll": self.stream.pick(fitting)}
        else:
            return super().muster(step, career)
        return note(step, "rolls", made)
