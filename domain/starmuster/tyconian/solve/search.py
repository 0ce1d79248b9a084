"""Outlines of a life: drawn as a role would live them, or searched for one by one."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from starmuster.core.arithmetic import divide_up
from starmuster.core.stream import Stream
from starmuster.tyconian.generate.roles import Habits
from starmuster.tyconian.generate.rolled import AMBITIONS
from starmuster.tyconian.rules.courses import Studies
from starmuster.tyconian.rules.life import MAX_OCCUPATIONS
from starmuster.tyconian.schemas.bounds import MAX_TERMS
from starmuster.tyconian.solve.constraints import Goal
from starmuster.tyconian.solve.reach import reach_of
from starmuster.tyconian.solve.schedule import Lineup, Stint
from starmuster.tyconian.solve.scheduler import Plan
from starmuster.tyconian.solve.skill_room import Room
from starmuster.tyconian.solve.start import Start
from starmuster.tyconian.solve.supply import Supply

# More terms never hurt a plan, so the search tries few lengths: short lives first.
_LENGTHS = (3, 6, 10, 16, 30, MAX_OCCUPATIONS * MAX_TERMS)
_TRIES_IN_CHARACTER = 6


class Outlines:
    """The lives that are open from one start, less those that plainly cannot meet the goal."""

    def __init__(self, goal: Goal, start: Start) -> None:
        life, content = start.life, start.life.content
        self.goal, self.start = goal, start
        self._room = Room(goal, start)
        courses = [] if self._room.best_edu() is None else start.courses()
        self.studies = [each for each in courses if self._has_the_school(each)]
        levels = {name: least - life.skills.get(name, 0) for name, least in goal.skills.items()}
        levels |= {name: least - start.highest[name] for name, least in goal.attributes.items()}
        self.levels = {name: count for name, count in levels.items() if count > 0}
        wanted = frozenset(self.levels)
        if not start.has_background:
            wanted -= content.background_menu.allowed
        self._wanted = wanted - {"Edu"}
        self._reach = reach = reach_of(content)
        self._gate = reach.top_gate
        # Whether an outline may be passed over without proof that it falls short.
        self.unsure = not reach.unplanned.isdisjoint(self.levels)
        self._supply = Supply(goal, start, self.levels)
        self._left = {each: self._wanted - reach.teaches[each] for each in content.occupations}
        unschooled = self._wanted.difference(*(each.teaches for each in self.studies))
        ranking = {each for each in content.occupations if each.top_rank(True) >= goal.min_rank}
        may_have_ranked = any(career.occupation in ranking for career in life.careers)
        self.lineups = [
            lineup
            for lineup in start.lineups(goal.occupation)
            if (may_have_ranked or not ranking.isdisjoint(lineup))
            and not unschooled.intersection(*map(self._left.__getitem__, lineup))
        ]

    def _has_the_school(self, studies: Studies) -> bool:
        school = self.goal.school
        if school is None:
            return True
        count = self.start.life.graduations(school) + studies.schools.count(school)
        return count >= self.goal.graduations

    def lengths(self, studies: Studies, mishaps: int) -> range:
        """How many more terms would put the age, and the count of terms, where they are wanted."""
        goal, life = self.goal, self.start.life
        procedure = life.content.procedure
        age = life.age + studies.years + mishaps * procedure.mishap_years + goal.years_in_play
        least = max(divide_up(goal.min_age - age, procedure.term_years), 0)
        most = min((goal.max_age - age) // procedure.term_years, _LENGTHS[-1] - mishaps)
        if goal.terms is not None:
            exactly = goal.terms - sum(career.terms for career in life.careers)
            least, most = max(least, exactly), min(most, exactly)
        return range(least, most + 1)

    def _is_allowed(self, stints: list[Stint]) -> bool:
        start = self.start
        for index, (_, terms, mishap) in enumerate(stints):
            served = start.serving.terms if start.serving and not index else 0
            if served + terms + mishap > MAX_TERMS:
                return False
            if not ((terms or mishap) if index else start.may_serve(terms, mishap)):
                return False
        return True

    def _plan(self, studies: Studies, stints: list[Stint]) -> Plan | None:
        plan = Plan(self.goal, self.start, self._room, studies, stints)
        if plan.work_out():
            return plan
        self.unsure |= plan.is_crowded
        # Edu that is too low for a table may be raised by awards first.
        if self.start.highest["Edu"] < self._gate:
            plan = Plan(self.goal, self.start, self._room, studies, stints)
            if plan.work_out(self._gate):
                return plan
        return None

    def searched(self, habits: Habits) -> Iterator[Plan | None]:
        """Every outline's plan, the plainest first, and None for each that falls short."""
        liking = {each: place for place, each in enumerate(habits.orders[0])}
        lineups = sorted(
            self.lineups, key=lambda each: (len(each), sum(map(liking.__getitem__, each)))
        )
        missing = {
            lineup: self._wanted.intersection(*map(self._left.__getitem__, lineup))
            for lineup in lineups
        }
        hopeless, could_do = set(), self._supply.could_do
        for studies, mishaps in product(self.studies, range(MAX_OCCUPATIONS + 1)):
            lengths = self.lengths(studies, mishaps)
            if not (lengths and could_do(studies, lengths[-1], mishaps)):
                continue
            able = [e for e in lineups if len(e) >= mishaps and missing[e] <= studies.teaches]
            tries = [0, *(length for length in _LENGTHS if length < lengths[-1]), lengths[-1]]
            for terms in dict.fromkeys(max(length, lengths[0]) for length in tries):
                # A mishap helps only by its odd years, or by its award when terms are short.
                if 0 < terms < lengths[-1] and mishaps and not self.start.begun:
                    continue
                outline = (self._worth(studies), terms, mishaps)
                if outline in hopeless or not could_do(studies, terms, mishaps):
                    continue
                hopeless.add(outline)
                for lineup in (each for each in able if could_do(studies, terms, mishaps, each)):
                    for plan in self._each_split(studies, lineup, terms, mishaps):
                        if plan:
                            hopeless.discard(outline)
                        yield plan

    def _worth(self, studies: Studies) -> Hashable:
        """What a course does for the goal. Courses of equal worth fall short together."""
        gives, highest = self._reach.gives, self.start.highest
        taught = [n for n in studies.awards if not self.levels.keys().isdisjoint(gives[n])]
        wants_edu = "Edu" in self.levels or highest["Edu"] < self._gate
        barred = any(highest[n] < least for s in studies.attempts for n, least in s.needs.items())
        return tuple(taught), studies.commissions, wants_edu and studies.schools, barred

    def _each_split(
        self, studies: Studies, lineup: Lineup, terms: int, mishaps: int
    ) -> Iterator[Plan | None]:
        if len(lineup) > 1 and terms > 1 and self.start.highest["Edu"] >= self._gate:
            # If all the terms in both occupations would not do, no split of them will.
            both = [Stint(occupation, terms + bool(mishaps), False) for occupation in lineup]
            plan = Plan(self.goal, self.start, self._room, studies, both)
            if not plan.work_out():
                self.unsure |= plan.is_crowded
                yield None
                return
        for stints in _splits(lineup, terms, mishaps):
            if self._is_allowed(stints):
                yield self._plan(studies, stints)

    def drawn(self, habits: Habits, stream: Stream, attempt: int) -> Plan | None:
        """The plan of a likely outline, if it has one. Later attempts range more widely."""
        if not (self.studies and self.lineups):
            return None
        widely = attempt >= _TRIES_IN_CHARACTER
        studies = self._draw_studies(habits, stream, widely)
        mishaps = int(self.goal.terms is None and stream.chance(1, 6))
        lengths = self.lengths(studies, mishaps) or self.lengths(studies, mishaps := 1 - mishaps)
        if not lengths:
            return None
        served = sum(career.terms for career in self.start.life.careers)
        # The lesser of two, since no missed roll will cut this life short.
        ambition = min(stream.pick(AMBITIONS), stream.pick(AMBITIONS)) - served + attempt // 3
        if served and not self.start.serving and not attempt:
            ambition = mishaps = 0  # A finished life is left as it is, if that will do.
        terms = min(max(ambition, lengths[0] + stream.below(2) * bool(lengths[0])), lengths[-1])
        lineup = self._draw_lineup(habits, stream, studies, terms, widely)
        splits = list(filter(self._is_allowed, _splits(lineup, terms, mishaps)))
        if not splits and 0 in lengths:  # The base may have no more to serve.
            splits = list(filter(self._is_allowed, _splits(lineup, 0, mishaps)))
        return self._plan(studies, stream.pick(splits[: len(splits) // 2 + 1])) if splits else None

    def _draw_studies(self, habits: Habits, stream: Stream, widely: bool) -> Studies:
        options = self.studies
        if "school" in self.start.begun and not widely:
            options = [each for each in options if each.schools] or options
        if widely:
            return options[min(stream.below(len(options)) for _ in range(3)) * stream.below(2)]
        if stream.chance(habits.role.school_percent, 200) or options[0].schools:
            liked = {*habits.schools, *options[0].schools}
            fitting = [each for each in options if not each.failed and liked >= {*each.schools}]
            return stream.pick(fitting or options)
        return options[0]

    def _draw_lineup(
        self, habits: Habits, stream: Stream, studies: Studies, terms: int, widely: bool
    ) -> Lineup:
        lineups: Sequence[Lineup] = self.lineups
        options = self.start.life.options
        split = self.goal.terms is None and terms > 1
        split = split and (terms > options["max_terms"] or stream.chance(1 + widely, 3))
        size = len(lineups[0]) + (split if lineups[0] else terms > 0)
        lineups = [each for each in lineups if len(each) == size] or lineups
        begun = self.start.life.content.occupations.find(self.start.begun.get("occupation", ""))
        entered = [begun] if begun else studies.opens
        if opened := [each for each in lineups if each and each[0] in entered]:
            lineups = opened
        if not widely:
            order = stream.pick(habits.orders)
            suited = {*order[: habits.suited], *studies.opens}
            lineups = [each for each in lineups if suited.issuperset(each)] or lineups
            lineups = [each for each in lineups if order[0] in each] or lineups
        return stream.pick(lineups)


def _splits(lineup: Lineup, terms: int, mishaps: int) -> Iterator[list[Stint]]:
    """Each way to share terms and mishaps among the occupations, the most even first."""
    if len(lineup) == MAX_OCCUPATIONS:
        first, second = lineup
        shares = range(max(terms - MAX_TERMS, 0), min(terms, MAX_TERMS) + 1)
        for share in sorted(shares, key=lambda share: abs(2 * share - terms)):
            for early, late in ((False, False), (True, False), (False, True), (True, True)):
                if early + late == mishaps:
                    yield [Stint(first, share, early), Stint(second, terms - share, late)]
    elif lineup and terms <= MAX_TERMS:
        yield [Stint(lineup[0], terms, bool(mishaps))]
    elif not (lineup or terms or mishaps):
        yield []
