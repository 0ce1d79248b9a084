"""What a pack could get wrong that the shapes alone do not catch."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from starmuster.core.content import missing
from starmuster.core.dice import Dice
from starmuster.core.errors import FieldError
from starmuster.core.shapes import MAX_NUMBER
from starmuster.frontiers.content.entries import ATTRIBUTES, HIGHEST_SCORE, LOWEST_SCORE, Suite

if TYPE_CHECKING:
    from starmuster.frontiers.content.model import FrontiersContent

# Planning tries every set of PSAs, so their number is bounded for each number of slots.
MAX_PSAS = {1: 60, 2: 60, 3: 40, 4: 24}
_SIZES = {
    "races": (1, 60),
    "roles": (1, 200),
    "name_styles": (1, 200),
    "professions": (1, 20),
    "suites": (0, 40),
    "hit_locations": (1, 40),
}

# For each kind of content, the kind that each of its fields names.
_QUALITY = {"trains": "skills", "excludes": "disadvantages"}
_REFERENCES = {
    "races": {"language": "skills", "abilities": "racial_abilities", "bonus_skills": "skills"},
    "racial_abilities": {"covers": "advantages"},
    "suites": {"skills": "skills", "within": "suites"},
    "psas": {"profession": "professions", "skills": "skills", "suites": "suites"},
    "advantages": _QUALITY,
    "disadvantages": _QUALITY,
    "gear": {"skill": "skills", "ammunition": "gear"},
    "roles": {
        "key_skill": "skills",
        "psas": "psas",
        "suites": "suites",
        "skills": "skills",
        "background": "skills",
        "advantages": "advantages",
        "disadvantages": "disadvantages",
        "gear": "gear",
    },
    "hit_locations": {"adjoins": "hit_locations"},
    "conversions": {"psa": "psas", "skills": "skills", "suite": "suites"},
}
_CREW_REFERENCES = {"race": "races", "role": "roles", "psas": "psas", "profession": "professions"}

_Faults = Iterator[FieldError]


def faults_in(content: "FrontiersContent") -> _Faults:
    broken = list(_references(content))
    yield from broken
    yield from _sizes(content)
    yield from _levels(content)
    yield from _races(content)
    yield from _weapons(content)
    if not broken:
        yield from _suites(content)


def _fault(pointer: str, detail: str) -> FieldError:
    return {"pointer": pointer, "detail": detail}


def _named(content: "FrontiersContent", kind: str, value: Any, pointer: str) -> _Faults:
    names: Iterable[str] = (value,) if isinstance(value, str) else value or ()
    return missing(getattr(content, kind), f"entry in {kind} named", names, pointer)


def _references(content: "FrontiersContent") -> _Faults:
    for kind, fields in _REFERENCES.items():
        for index, entry in enumerate(getattr(content, kind)):
            for field, target in fields.items():
                yield from _named(
                    content, target, getattr(entry, field), f"/{kind}/{index}/{field}"
                )
    for index, crew in enumerate(content.crews):
        for place, member in enumerate(crew.members):
            for field, target in _CREW_REFERENCES.items():
                pointer = f"/crews/{index}/members/{place}/{field}"
                yield from _named(content, target, member.get(field), pointer)


def _sizes(content: "FrontiersContent") -> _Faults:
    if tuple(content.attributes.by_name) != ATTRIBUTES:
        yield _fault("/attributes", f"The attributes must be {', '.join(ATTRIBUTES)}.")
    most_psas = MAX_PSAS[content.budgets.psa_slots]
    for kind, (least, most) in (_SIZES | {"psas": (1, most_psas)}).items():
        if not least <= (count := len(getattr(content, kind))) <= most:
            yield _fault(f"/{kind}", f"There must be {least} to {most} {kind}, not {count}.")
    tops = [top for top, _ in content.rolls.scores]
    if tops != sorted(set(tops)) or tops[-1] != 100:
        yield _fault("/rolls/scores", "The rows' rolls must rise, and end at 100.")
    if content.rolls.credits.lowest < 0:
        yield _fault("/rolls/credits", "Starting credits cannot be negative.")
    bonus = content.budgets.profession_bonus
    if list(bonus) != sorted(bonus):
        yield _fault("/budgets/profession_bonus", "More PSAs cannot give a smaller bonus.")
    if sorted(digit for place in content.hit_locations for digit in place.digits) != [*range(10)]:
        yield _fault("/hit_locations", "Each digit from 0 to 9 must give exactly one location.")


def _levels(content: "FrontiersContent") -> _Faults:
    levels = [("/budgets/native_level", content.budgets.native_level)]
    levels += [(f"/skills/{i}/base_level", s.base_level or 0) for i, s in enumerate(content.skills)]
    for kind in ("advantages", "disadvantages"):
        for index, quality in enumerate(getattr(content, kind)):
            place = f"/{kind}/{index}"
            levels.append((f"{place}/language_levels", max(quality.language_levels or [0])))
            if quality.subject == "sense":
                yield from _named(content, "senses", quality.examples, f"{place}/examples")
            if quality.frequencies and "common" not in quality.frequencies:
                yield _fault(f"{place}/frequencies", "A multiplier for `common` is needed.")
            if list(quality.points) != sorted(quality.points):
                yield _fault(f"{place}/points", "A higher level cannot have fewer points.")
    for pointer, level in levels:
        if level > content.top_level:
            yield _fault(pointer, f"Level {level} is above the top level, {content.top_level}.")


def _races(content: "FrontiersContent") -> _Faults:
    scores, shift = content.table_scores, content.rolls.most_shift
    for index, race in enumerate(content.races):
        lowest = scores[0] + min(race.pair_modifiers) - shift
        highest = scores[-1] + max(race.pair_modifiers) + shift + race.free_bonus
        if lowest < LOWEST_SCORE or highest > HIGHEST_SCORE:
            detail = f"Starting scores would run from {lowest} to {highest}, outside 1 to 100."
            yield _fault(f"/races/{index}/modifiers", detail)
        most_years = (MAX_NUMBER - HIGHEST_SCORE) // max(content.aging.loss, 1)
        if not 0 <= race.lifespan - race.prime_age <= most_years:
            detail = f"The lifespan must lie 0 to {most_years} years past prime age."
            yield _fault(f"/races/{index}/lifespan", detail)
        yield from _named(content, "name_styles", race.name_style, f"/races/{index}/name_style")
    for index, ability in enumerate(content.racial_abilities):
        if any(name in content.attributes for name in (ability.name, *ability.aliases)):
            yield _fault(f"/racial_abilities/{index}/name", "An attribute has that name.")


def _weapons(content: "FrontiersContent") -> _Faults:
    for index, item in enumerate(content.gear):
        try:
            if item.damage is not None:
                Dice.parse(item.damage)
        except ValueError as error:
            yield _fault(f"/gear/{index}/damage", f"{error}.")


def _suites(content: "FrontiersContent") -> _Faults:
    """Two suites share skills only if one lies within the other, so each skill has one price."""
    outer = content.outer_suite
    holders: dict[tuple[str, bool], Suite] = {}
    for index, suite in enumerate(content.suites):
        members = content.members[suite]
        around = outer.get(suite)
        if around and (around in outer or not set(members) <= set(content.members[around])):
            detail = f"{around.name} must hold all its skills, and not lie within a suite itself."
            yield _fault(f"/suites/{index}/within", detail)
        for name in members:
            other = holders.setdefault((name, around is None), suite)
            if other is not suite:
                detail = f"{name} is in {other.name} too; one suite must lie `within` the other."
                yield _fault(f"/suites/{index}/skills", detail)
