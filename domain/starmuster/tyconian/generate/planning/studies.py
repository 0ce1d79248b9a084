"""Every course of schooling that the rules leave open from a start."""

from collections import deque
from copy import copy
from dataclasses import dataclass

from starmuster.tyconian.entries import Occupation, School
from starmuster.tyconian.generate.planning.start import Start
from starmuster.tyconian.life import Life, Schooling
from starmuster.tyconian.throws import ATTRIBUTES

_MOST_STUDIES = 300


@dataclass(frozen=True, slots=True)
class Studies:
    """Schools to graduate from, in order, and perhaps one to fail after them."""

    schools: tuple[School, ...]
    failed: School | None
    years: int
    opens: tuple[Occupation, ...]
    commissions: tuple[Occupation, ...]
    awards: tuple[str, ...]
    teaches: frozenset[str]

    @property
    def attempts(self) -> tuple[School, ...]:
        return (*self.schools, self.failed) if self.failed else self.schools


def studies_from(start: Start) -> list[Studies]:
    """The shortest first. Of courses that differ only in order, one is kept."""
    life, content = start.life, start.life.content
    if not start.may_study:
        return [_studies(life, (), None)]
    if life.attributes or life.schools_tried:
        begun = content.schools.find(start.begun.get("school", ""))
        found = _all_studies(life, begun)
        if begun and "admission" not in start.begun and not life.admitted_freely(begun):
            refused = copy(life)
            refused.schools_tried = [*life.schools_tried, begun]
            found += _all_studies(refused, None)
        return found
    if Studies not in content.derived:
        gifted = copy(life)
        gifted.attributes = dict.fromkeys(ATTRIBUTES, content.procedure.attribute_maximum)
        content.derived[Studies] = _all_studies(gifted, None)
    studies: list[Studies] = content.derived[Studies]
    return studies


def _all_studies(start: Life, begun: School | None) -> list[Studies]:
    found: list[Studies] = []
    waiting: deque[tuple[Life, tuple[School, ...]]] = deque([(start, ())])
    seen = set()
    while waiting and len(found) < _MOST_STUDIES:
        life, done = waiting.popleft()
        only_begun = begun and not done
        choices = [begun] if begun and only_begun else life.content.schools.entries
        open_now = [school for school in choices if not life.school_bar(school)]
        if not only_begun:
            found.append(_studies(life, done, None))
        if failed := next((school for school in open_now if school.success), None):
            found.append(_studies(life, done, failed))
        for school in open_now:
            course = (*done, school)
            if (names := tuple(sorted(each.name for each in course))) not in seen:
                seen.add(names)
                waiting.append((_graduate(life, school), course))
    return sorted(found, key=lambda studies: (studies.years, len(studies.schools)))


def _graduate(before: Life, school: School) -> Life:
    life = copy(before)
    life.schools_tried = [*before.schools_tried, school]
    life.education = [*before.education, Schooling(school, True, school.honours is not None)]
    life.honours = before.honours or school.honours is not None
    return life


def _studies(life: Life, schools: tuple[School, ...], failed: School | None) -> Studies:
    content = life.content
    named = (each.school.opens for each in life.education if each.school.opens)
    opening = {o: life.schools_opening(o) for o in map(content.occupations.__getitem__, named)}
    awards = tuple(name for school in schools for name in school.awards)
    lost_years = content.procedure.failed_school_years if failed else 0
    return Studies(
        schools=schools,
        failed=failed,
        years=sum(school.years for school in schools) + lost_years,
        opens=tuple(each for each, by in opening.items() if by),
        commissions=tuple(each for each, by in opening.items() if life.commissioned_by(by)),
        awards=awards,
        teaches=frozenset(content.leaves(dict.fromkeys(awards))),
    )
