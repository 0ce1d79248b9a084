"""Reads a sheet's schools, and lists the ways through schooling that fit it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from starmuster.core.findings import remove, replace
from starmuster.core.text import listed
from starmuster.tyconian.content.entries import School
from starmuster.tyconian.content.model import is_degree
from starmuster.tyconian.evaluate.sheet_check.facts import PAPER, Case, Route, doubt
from starmuster.tyconian.rules.courses import (
    MAX_STUDIES,
    Studies,
    at_best,
    every_course,
    graduate,
    studies_of,
)
from starmuster.tyconian.rules.life import Life, Schooling


class _Attendance(NamedTuple):
    school: School
    graduated: bool | None
    honours: bool
    pointer: str


def read_education(case: Case) -> None:
    attended: list[_Attendance] = []
    shown: list[dict[str, Any]] = []
    case.routes_known = "education" in case.paper
    for index, given in enumerate(case.paper.get("education", ())):
        pointer, written = f"{PAPER}/education/{index}", given.get("school", "")
        school = _school_named(case, entry := dict(given), f"{pointer}/school")
        shown.append({**entry, "school": school.name if school else written})
        if school:
            attended.append(_attendance(case, school, shown[-1], pointer))
        else:
            case.routes_known = False
    if "education" in case.paper:
        case.sheet["education"] = shown
    if not case.routes_known:
        case.routes = _every_route(case)
    elif not attended:
        case.routes = [Route((), 0)]
    else:
        case.routes = list(_listed_routes(case, attended + _implied(case, shown)))


def _school_named(case: Case, entry: dict[str, Any], pointer: str) -> School | None:
    """A degree in place of a school stands for both."""
    content, written = case.content, entry.get("school", "")
    if written not in content.schools and (found := content.find_degree(written)):
        school, times = found
        entry.setdefault("degree", school.degrees[times - 1])
        return school
    return case.look_up(content.schools, written, "school", pointer)


def _attendance(case: Case, school: School, entry: dict[str, Any], pointer: str) -> _Attendance:
    graduated, honours = entry.get("graduated"), entry.get("honours")
    origin = [school.origin_of_throws]
    if graduated is False and not school.success:
        message = f"Nobody fails {school.name}, and a refusal is not listed."
        doubt(case.findings, "education", pointer, message, [remove(pointer)], origin)
    if honours:
        place = f"{pointer}/honours"
        if graduated is False:
            message = f"Honours at {school.name} go only to a graduate."
            case.findings.error("education", place, message, [replace(place, False)])
        elif not school.honours:
            message = f"{school.name} gives no honours."
            doubt(case.findings, "education", place, message, [replace(place, False)], origin)
    if entry.get("degree", "").strip():
        _check_degree(case, school, entry, f"{pointer}/degree")
    if graduated is None and (honours or entry.get("degree") in school.degrees):
        graduated = True
    return _Attendance(school, graduated, honours is not False, pointer)


def _check_degree(case: Case, school: School, entry: dict[str, Any], pointer: str) -> None:
    degree = next((each for each in school.degrees if is_degree(entry["degree"], each)), None)
    if entry.get("graduated") is False:
        message = f"A degree from {school.name} goes only to a graduate."
        case.findings.error("education", pointer, message, [remove(pointer)])
    elif degree:
        entry["degree"] = degree
    else:
        given = listed(school.degrees) or "no named degree"
        message = f"{school.name} gives {given}, not {entry['degree'][:40]!r}."
        doubt(case.findings, "education", pointer, message, [remove(pointer)], [school.origin])


def _implied(case: Case, shown: Sequence[Mapping[str, Any]]) -> list[_Attendance]:
    """A sheet that lists only a Doctorate has the Master's too."""
    implied: list[_Attendance] = []
    for school in case.content.schools:
        if school.times > 1:
            own = [(n, entry) for n, entry in enumerate(shown) if entry["school"] == school.name]
            passed = [(n, entry) for n, entry in own if entry.get("graduated") is not False]
            due, index = 0, 0
            for n, entry in passed:
                if entry.get("degree") in school.degrees[due:]:
                    due, index = school.degrees.index(entry["degree"]) + 1, n
            earlier = _Attendance(school, True, True, f"{PAPER}/education/{index}")
            implied += [earlier] * (due - len(passed))
    return implied


def _listed_routes(case: Case, attended: list[_Attendance]) -> Iterator[Route]:
    life, barred = _attend(case, attended)
    for pointer, school in {each.pointer: each.school for each in barred}.items():
        message = f"{school.name} does not fit with the other schools: {life.school_bar(school)}."
        case.findings.error("education", pointer, message, [remove(pointer)])
    yield _route_taken(life)
    if not barred:
        for index, each in enumerate(attended):
            if each.graduated is None and each.school.success:
                failed = [*attended[:index], each._replace(graduated=False), *attended[index + 1 :]]
                life, barred = _attend(case, failed)
                if not barred:
                    yield _route_taken(life)


def _attend(case: Case, attended: list[_Attendance]) -> tuple[Life, list[_Attendance]]:
    """Takes the schools in whatever order lets most in, and gives those that nothing does."""
    life = _new_life(case)
    waiting = sorted(attended, key=lambda each: (each.graduated is False, not each.school.within))
    while each := next((each for each in waiting if not life.school_bar(each.school)), None):
        waiting.remove(each)
        if each.graduated is False:
            _fail(life, each.school)
        else:
            graduate(life, each.school, each.honours)
    return life, waiting


def _new_life(case: Case) -> Life:
    return at_best(Life(case.content.races.entries[0], case.content, case.options))


def _fail(life: Life, school: School) -> None:
    life.schools_tried.append(school)
    life.education.append(Schooling(school))


def _route(studies: Studies) -> Route:
    needs = tuple((school, *need) for school in studies.schools for need in school.needs.items())
    return Route(studies.schools, studies.years, studies.commissions, needs)


def _route_taken(life: Life) -> Route:
    schools = tuple(each.school for each in life.education if each.graduated)
    failed = next((each.school for each in life.education if not each.graduated), None)
    return _route(studies_of(life, schools, failed))


def _every_route(case: Case) -> list[Route]:
    """No schooling first, as the commonest; then the fullest, which explain the most."""
    derived = case.content.derived
    if Route not in derived:
        courses = every_course(_new_life(case))
        routes = _any_schooling(case) if len(courses) >= MAX_STUDIES else map(_route, courses)
        derived[Route] = sorted(routes, key=lambda r: (bool(r.years or r.schools), -len(r.schools)))
    return list(derived[Route])


def _any_schooling(case: Case) -> list[Route]:
    """Every school, in any number of years: more than any real route gives."""
    content = case.content
    schools = tuple(school for school in content.schools for _ in range(school.times))
    years = sum(school.years for school in schools) + content.procedure.failed_school_years
    either = ((), content.occupations.entries)
    return [Route(schools, n, commissions) for n in range(years + 1) for commissions in either]
