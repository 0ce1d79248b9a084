"""Courses through the schools, as plans, odds and paper sheets see them: with no dice rolled."""

from collections import deque
from copy import copy
from dataclasses import dataclass

from starmuster.tyconian.content.entries import Occupation, School
from starmuster.tyconian.content.throws import ATTRIBUTES
from starmuster.tyconian.rules.life import Life, Schooling

# A pack's schools may combine in more ways than are worth listing.
MAX_STUDIES = 300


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


def graduate(life: Life, school: School, honours: bool = True) -> None:
    """Records a school as completed, with honours if it gives them, and changes no score.

    The life's lists are replaced, so a shallow copy of it may go its own way.
    """
    schooling = Schooling(school, graduated=True, honours=honours and school.honours is not None)
    life.schools_tried = [*life.schools_tried, school]
    life.education = [*life.education, schooling]
    life.honours = life.honours or schooling.honours


def at_best(life: Life) -> Life:
    """Gives a life scores that meet any school's needs, leaving only its order to bar one."""
    needs = [least for school in life.content.schools for least in school.needs.values()]
    life.attributes = dict.fromkeys(ATTRIBUTES, max(needs, default=0))
    return life


def every_course(life: Life) -> list[Studies]:
    """What is open to a life that has yet to roll its scores."""
    derived = life.content.derived
    if Studies not in derived:
        derived[Studies] = courses_from(at_best(copy(life)))
    courses: list[Studies] = derived[Studies]
    return courses


def courses_from(start: Life, begun: School | None = None) -> list[Studies]:
    """The shortest first, starting with any school `begun`. Order alone makes no new course."""
    found: list[Studies] = []
    waiting: deque[tuple[Life, tuple[School, ...]]] = deque([(start, ())])
    seen = set()
    while waiting and len(found) < MAX_STUDIES:
        life, done = waiting.popleft()
        only_begun = begun and not done
        choices = [begun] if begun and only_begun else life.content.schools.entries
        open_now = [school for school in choices if not life.school_bar(school)]
        if not only_begun:
            found.append(studies_of(life, done, None))
        if failed := next((school for school in open_now if school.success), None):
            found.append(studies_of(life, done, failed))
        for school in open_now:
            course = (*done, school)
            if (names := tuple(sorted(each.name for each in course))) not in seen:
                seen.add(names)
                graduate(further := copy(life), school)
                waiting.append((further, course))
    return sorted(found, key=lambda studies: (studies.years, len(studies.schools)))


def studies_of(life: Life, schools: tuple[School, ...], failed: School | None) -> Studies:
    """`life` has graduated from the schools."""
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
