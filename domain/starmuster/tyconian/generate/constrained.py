"""Meets a request's constraints exactly, or says which of them clash.

One life that fits is found and lived when the request is checked. Each seed then draws an outline
of its own and falls back on that one, so no seed can fail.
"""

from collections.abc import Sequence
from copy import deepcopy
from itertools import islice
from typing import Any, cast

from starmuster.core.errors import InvalidInput, Unsatisfiable
from starmuster.core.findings import Finding, Findings
from starmuster.core.stream import Stream
from starmuster.core.text import listed
from starmuster.tyconian.content.entries import Race
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.evaluate.character import evaluate
from starmuster.tyconian.evaluate.replay.replay import Replay
from starmuster.tyconian.evaluate.sheet import sheet_of
from starmuster.tyconian.generate.guided import Guided
from starmuster.tyconian.generate.roles import Habits
from starmuster.tyconian.generate.rolled import Lived
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.rules.lifepath import live
from starmuster.tyconian.rules.source import Source, Step
from starmuster.tyconian.schemas.bounds import MAX_STEPS
from starmuster.tyconian.schemas.build import TyconianBuild
from starmuster.tyconian.schemas.options import TyconianOptions
from starmuster.tyconian.schemas.request import TyconianRequest
from starmuster.tyconian.solve.constraints import goal_of
from starmuster.tyconian.solve.scheduler import Plan
from starmuster.tyconian.solve.search import Outlines
from starmuster.tyconian.solve.start import start_of

_OUTLINES_DRAWN = 18
_DRAWN_OUTLINES_LIVED = 2
_OUTLINES_SEARCHED = 2500
_OUTLINES_SEARCHED_FOR_A_CLASH = 120
_SEARCHED_OUTLINES_LIVED = 40
# A clash is named by leaving these out in turn, so the last are the likeliest to be named.
_CONSTRAINTS = (
    *("race", "base", "school", "min_attributes", "min_skills"),
    *("min_rank", "occupation", "terms", "min_age", "max_age"),
)


class Constrained:
    def __init__(
        self,
        request: TyconianRequest,
        content: TyconianContent,
        options: TyconianOptions,
        races: Sequence[Race],
        roles: Sequence[Habits],
    ) -> None:
        self._request, self._content, self._options, self._races = request, content, options, races
        self._base = request.get("base", {})
        if "paper" in self._base:
            raise InvalidInput.at("/base/paper", "A sheet with no history cannot be finished.")
        self._steps = cast(list[Step], self._base.get("steps", []))
        self._goal = goal_of(request, content)
        self._by_race: dict[Race, Outlines] = {}
        self._gave_up = False
        self._fault: Finding | None = None
        self._roles = self._fitting(roles)

    def prove(self, most_outlines: int = _OUTLINES_SEARCHED) -> bool:
        """Looks for the life that every seed can fall back on."""
        return any(self._prove_for(race, most_outlines) for race in self._promising())

    def _prove_for(self, race: Race, most_outlines: int) -> bool:
        lived, outlines = 0, self._outlines(race)
        for tried, plan in enumerate(outlines.searched(self._roles[0])):
            if plan and self._live_out(plan, self._roles[0], Stream(""), careful=True):
                self._proven = plan
                return True
            lived += plan is not None
            is_spent = tried >= most_outlines or lived >= _SEARCHED_OUTLINES_LIVED
            # A plan that failed only when lived proves nothing about the goal.
            self._gave_up |= is_spent or lived > 0
            if is_spent:
                break
        self._gave_up |= outlines.unsure
        return False

    def live(self, stream: Stream) -> Lived:
        habits, plans = stream.pick(self._roles), 0
        for attempt in range(_OUTLINES_DRAWN):
            if plan := self._outlines(stream.pick(self._races)).drawn(habits, stream, attempt):
                if lived := self._live_out(plan, habits, stream, careful=False):
                    return lived
                if (plans := plans + 1) >= _DRAWN_OUTLINES_LIVED:
                    break
        lived = (
            self._live_out(self._proven, habits, stream, careful=False)
            or self._live_out(self._proven, habits, stream, careful=True)
            or self._live_out(self._proven, self._roles[0], Stream(""), careful=True)
        )
        return cast(Lived, lived)

    def clash(self) -> Unsatisfiable:
        """Names constraints that cannot all hold, leaving out those that play no part."""
        if fault := self._fault:
            place = fault["pointer"].replace("/build", "/base", 1)
            return Unsatisfiable(f"No life was found to suit the base: {fault['message']}", place)
        kept: dict[str, Any] = {k: v for k, v in self._request.items() if k in _CONSTRAINTS}
        for field in [field for field in _CONSTRAINTS if field in kept]:
            fewer = {k: value for k, value in kept.items() if k != field}
            if fewer and not self._may_be_possible(fewer):
                kept = fewer
        said = [_said(field, kept[field]) for field in _CONSTRAINTS if field in kept]
        together = " together" if len(said) > 1 else ""
        verb = "was found with" if self._gave_up else "has"
        detail = f"No legal life {verb} {listed(said)}{together}."
        return Unsatisfiable(detail, *(f"/{field}" for field in kept))

    def _may_be_possible(self, fields: dict[str, Any]) -> bool:
        races = self._races if {"race", "base"} & fields.keys() else self._content.races.entries
        request = cast(TyconianRequest, fields)
        looser = Constrained(request, self._content, self._options, races, self._roles)
        return looser.prove(_OUTLINES_SEARCHED_FOR_A_CLASH) or looser._gave_up

    def _outlines(self, race: Race) -> Outlines:
        if race not in self._by_race:
            start = start_of(race, self._steps, self._content, self._options)
            self._by_race[race] = Outlines(self._goal, start)
        return self._by_race[race]

    def _promising(self) -> list[Race]:
        """The first race, and those that no other outdoes in what the goal asks of the dice."""
        goal = self._goal
        best: dict[tuple[int, ...], Race] = {}
        for race in dict.fromkeys(self._races):
            gaps = [max(least - race.highest(name), 0) for name, least in goal.attributes.items()]
            mind = [-race.highest(name) for name in ("Edu", "Int") if goal.skills]
            best.setdefault((sum(gaps), *gaps, *mind), race)
        races = [
            best[gaps]
            for gaps in sorted(best)
            if not any(other != gaps and all(map(int.__le__, other, gaps)) for other in best)
        ]
        usual = [best[gaps] for gaps in islice(best, 1) if not gaps[0]]
        return list(dict.fromkeys(usual + races))

    def _fitting(self, roles: Sequence[Habits]) -> list[Habits]:
        """The roles that best suit what is asked for, and what the base has been so far."""
        goal, occupations = self._goal, self._content.occupations
        tried = [step["occupation"] for step in self._steps if "occupation" in step]
        occupation = goal.occupation or (occupations.find(tried[-1]) if tried else None)

        def fit(habits: Habits) -> int:
            liked = habits.orders[0][: habits.suited]
            score = 3 * (habits.key_skill in goal.skills) + 2 * (goal.school in habits.schools)
            if goal.school and goal.school.opens:
                score += occupations[goal.school.opens] in liked[:2]
            if occupation in liked:
                score += 4 + (occupation in liked[:2])
            return score

        best = max(map(fit, roles))
        return [habits for habits in roles if fit(habits) == best]

    def _live_out(self, plan: Plan, habits: Habits, stream: Stream, careful: bool) -> Lived | None:
        life = Life(plan.start.life.race, self._content, self._options)
        guided = Guided(life, stream, habits, plan, careful)
        recorded, findings = deepcopy(self._steps), Findings(self._content.rules)
        source: Source = Replay(life, recorded, findings, guided) if recorded else guided
        live(life, source)
        steps = recorded + guided.steps
        if not life.careers or len(steps) > MAX_STEPS:
            return None
        if self._base:
            build = cast(TyconianBuild, {**self._base, "race": life.race.name, "steps": steps})
            result = evaluate(build, self._content, self._options)
            sheet = result.sheet
            if errors := [each for each in result.findings.items if each["severity"] == "error"]:
                self._fault = errors[0]
                return None
        else:
            sheet = sheet_of(life, {})
        return (life, steps, habits) if self._goal.met_by(sheet) else None


def _said(field: str, value: Any) -> str:
    if field == "base":
        return "this base"
    if isinstance(value, dict):
        return f"{field} ({', '.join(f'{name} {least}' for name, least in value.items())})"
    return f"{field} {value}"
