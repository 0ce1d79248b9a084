"""The schools of a plan, in order, with those that must come first filled in."""

from collections.abc import Sequence

from starmuster.core.errors import InvalidInput
from starmuster.core.text import name_key, suggestion
from starmuster.tyconian.content import TyconianContent
from starmuster.tyconian.entries import School
from starmuster.tyconian.life import Life, Schooling
from starmuster.tyconian.odds.shapes import MAX_PLANNED_SCHOOLS
from starmuster.tyconian.throws import ATTRIBUTES, Scores


def graduate(life: Life, school: School, honours: bool = True) -> None:
    """Records a school as completed, with honours if it gives them, and changes no score."""
    schooling = Schooling(school, graduated=True, honours=honours and school.honours is not None)
    life.schools_tried.append(school)
    life.education.append(schooling)
    life.honours = life.honours or schooling.honours


def at_best(life: Life) -> Life:
    """Gives a life scores that meet any school's needs, leaving only its order to bar one."""
    needs = [least for school in life.content.schools for least in school.needs.values()]
    life.attributes = dict.fromkeys(ATTRIBUTES, max(needs, default=0))
    return life


def follow(life: Life, names: Sequence[tuple[str, str]], given: Scores) -> None:
    """Takes a life through each (name, pointer) of a school or degree, at its luckiest."""
    for name, pointer in names:
        school, times = _school_or_degree(life.content, name, pointer)
        if not life.education:
            for earlier in _way_to(life.content, school, given):
                graduate(life, earlier)
        for _ in range(max(times - life.graduations(school), 1)):
            if bar := life.school_bar(school):
                raise InvalidInput.at(pointer, f"{school.name} cannot come here: {bar}.")
            graduate(life, school)


def _school_or_degree(content: TyconianContent, name: str, pointer: str) -> tuple[School, int]:
    if found := content.schools.find(name):
        return found, 1
    for school in content.schools:
        for times, degree in enumerate(school.degrees, 1):
            if name_key(degree) == name_key(name):
                return school, times
    known = [each for school in content.schools for each in (school.name, *school.degrees)]
    detail = f"There is no school or degree {name!r}.{suggestion(name, known)}"
    raise InvalidInput.at(pointer, detail)


def _way_to(content: TyconianContent, school: School, given: Scores) -> list[School]:
    """At each stage, the first school listed that the given scores do not rule out."""
    way: list[School] = []
    while not school.is_first and len(way) < MAX_PLANNED_SCHOOLS:
        names = [school.within] if school.within else school.after
        school = min(
            (content.schools[name] for name in names),
            key=lambda each: (
                not each.is_first,
                any(given.get(name, least) < least for name, least in each.needs.items()),
            ),
        )
        way.insert(0, school)
    return way if school.is_first else []
