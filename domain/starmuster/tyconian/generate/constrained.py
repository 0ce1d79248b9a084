"""Lives that meet a request's constraints.

The solver finds one such life when the request is checked. Each seed then draws an outline of its
own, and falls back on the solver's, so no seed can fail.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice

from starmuster.core import effort
from starmuster.core.errors import InvalidInput
from starmuster.core.findings import Finding, Findings
from starmuster.core.merging import refuse_base
from starmuster.core.stream import Stream
from starmuster.tyconian.content.entries import Race
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.evaluate.character import evaluate_character
from starmuster.tyconian.evaluate.creation import set_steps, steps_of
from starmuster.tyconian.evaluate.replay.replay import Replay
from starmuster.tyconian.evaluate.sheet import sheet_of
from starmuster.tyconian.generate.drawn_outlines import draw_outline
from starmuster.tyconian.generate.guided import Guided
from starmuster.tyconian.generate.roles import RolePreferences
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.rules.lifepath import live
from starmuster.tyconian.rules.source import Step
from starmuster.tyconian.schemas.bounds import MAX_STEPS
from starmuster.tyconian.schemas.options import TyconianOptions
from starmuster.tyconian.schemas.request import TyconianRequest
from starmuster.tyconian.solve.clashes import clash_in
from starmuster.tyconian.solve.constraints import parse_constraints
from starmuster.tyconian.solve.schedule import Schedule
from starmuster.tyconian.solve.scheduler import schedules
from starmuster.tyconian.solve.search import Search, races_worth_trying
from starmuster.tyconian.solve.sheets import least_shortfall
from starmuster.tyconian.solve.start import start_of

_OUTLINES_DRAWN = 18
_DRAWN_SCHEDULES_LIVED = 2
_EFFORT_OF_LIVING = 60


@dataclass(slots=True)
class FinishedLife:
    """A life, its steps, and the role that made its choices."""

    life: Life
    steps: list[Step]
    role: RolePreferences


class ConstrainedLives:
    """Lives out a life for each seed. Creating it raises Unsatisfiable if none is found."""

    def __init__(
        self,
        request: TyconianRequest,
        content: TyconianContent,
        options: TyconianOptions,
        races: Sequence[Race],
        roles: Sequence[RolePreferences],
    ) -> None:
        self._content, self._options, self._races = content, options, races
        self._base = request.get("base", {})
        if "paper" in self._base:
            raise InvalidInput.at("/base/paper", "A sheet with no history cannot be finished.")
        self._steps = steps_of(self._base)
        self._constraints = parse_constraints(request, content)
        self._searches: dict[Race, Search] = {}
        # The errors in the last life that was made from the base and turned out illegal.
        self._base_errors: list[Finding] = []
        self._roles = self._best_suited(roles)
        self._fallback = self._solve(request)

    def _solve(self, request: TyconianRequest) -> Schedule:
        exact, preferred = True, self._roles[0].occupation_orders[0]
        for race in races_worth_trying(self._constraints, self._races):
            solution = self._search(race).solve(preferred, lambda s: bool(self._live_plainly(s)))
            if solution.schedule:
                return solution.schedule
            exact = exact and solution.exact
        refuse_base(self._base_errors)
        raise clash_in(request, self._races, self._content, self._options, exact)

    def live(self, stream: Stream) -> FinishedLife:
        role = stream.pick(self._roles)
        for schedule in islice(self._drawn_schedules(role, stream), _DRAWN_SCHEDULES_LIVED):
            if finished := self._live(schedule, role, stream, careful=False):
                return finished
        finished = (
            self._live(self._fallback, role, stream, careful=False)
            or self._live(self._fallback, role, stream, careful=True)
            or self._live_plainly(self._fallback)
        )
        assert finished, "The solver has lived this schedule with the same dice."
        return finished

    def _drawn_schedules(self, role: RolePreferences, stream: Stream) -> Iterator[Schedule]:
        for attempt in range(_OUTLINES_DRAWN):
            search = self._search(stream.pick(self._races))
            if outline := draw_outline(search, role, stream, attempt):
                for schedule in islice(schedules(search.targets, outline), 1):
                    if not schedule.overflow:
                        yield schedule

    def _search(self, race: Race) -> Search:
        if race not in self._searches:
            start = start_of(race, self._steps, self._content, self._options)
            self._searches[race] = Search(self._constraints, start)
        return self._searches[race]

    def _best_suited(self, roles: Sequence[RolePreferences]) -> list[RolePreferences]:
        """The roles that best suit what is asked for, and what the base has been so far."""
        asked, occupations = self._constraints, self._content.occupations
        tried = [step["occupation"] for step in self._steps if "occupation" in step]
        occupation = asked.occupation or (occupations.find(tried[-1]) if tried else None)

        def fit(role: RolePreferences) -> int:
            liked = role.occupation_orders[0][: role.suited]
            score = 3 * (role.key_skill in asked.skills) + 2 * (asked.school in role.schools)
            if asked.school and asked.school.opens:
                score += occupations[asked.school.opens] in liked[:2]
            if occupation in liked:
                score += 4 + (occupation in liked[:2])
            return score

        fits = [fit(role) for role in roles]
        best = max(fits)
        return [role for role, own in zip(roles, fits, strict=True) if own == best]

    def _live_plainly(self, schedule: Schedule) -> FinishedLife | None:
        """Lives a schedule with the same dice and role whatever the seed."""
        return self._live(schedule, self._roles[0], Stream(""), careful=True)

    def _live(
        self, schedule: Schedule, role: RolePreferences, stream: Stream, careful: bool
    ) -> FinishedLife | None:
        """The life, if it turns out legal and meets the constraints."""
        effort.spend(_EFFORT_OF_LIVING)
        life = Life(schedule.start.life.race, self._content, self._options)
        guided = Guided(life, stream, role, schedule, careful)
        recorded, findings = deepcopy(self._steps), Findings(self._content.rules)
        live(life, Replay(life, recorded, findings, guided) if recorded else guided)
        steps = recorded + guided.steps
        if not life.careers or len(steps) > MAX_STEPS:
            return None
        if self._base:
            build = self._base | {"race": life.race.name}
            set_steps(build, steps)
            result = evaluate_character(build, self._content, self._options, least_shortfall)
            sheet = result.sheet
            if errors := [each for each in result.findings.items if each["severity"] == "error"]:
                self._base_errors = errors
                return None
        else:
            sheet = sheet_of(life, {})
        return FinishedLife(life, steps, role) if self._constraints.met_by(sheet) else None
