"""Checks the references and bounds in content, so that whatever loads can be played."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from starmuster.core.content import missing
from starmuster.core.errors import FieldError
from starmuster.core.text import suggestion
from starmuster.tyconian.content.entries import Occupation, Race, School
from starmuster.tyconian.content.throws import ATTRIBUTES
from starmuster.tyconian.schemas.bounds import MAX_CASCADE_DEPTH, MAX_ENTRIES

if TYPE_CHECKING:
    from starmuster.tyconian.content.model import TyconianContent

Faults = Iterator[FieldError]


def faults_in(content: "TyconianContent") -> Faults:
    if outline := list(_outline(content)):
        yield from outline
        return
    yield from _skills(content)
    yield from _tables(content)
    for index, race in enumerate(content.races):
        yield from _race(content, race, f"/races/{index}")
    for index, school in enumerate(content.schools):
        yield from _school(content, school, f"/schools/{index}")
    for index, occupation in enumerate(content.occupations):
        yield from _occupation(content, occupation, f"/occupations/{index}")
    yield from _roles(content)
    yield from _crews(content)


def _unless(holds: object, pointer: str, detail: str) -> Faults:
    if not holds:
        yield {"pointer": pointer, "detail": detail}


def _named(*names: str | None) -> list[str]:
    return [name for name in names if name]


def _awards(content: "TyconianContent", names: Iterable[str], pointer: str) -> Faults:
    for name in names:
        if content.award(name) is None:
            hint = suggestion(name, [*content.skills.by_name, *content.cascades.by_name])
            detail = f"There is no skill, attribute or cascade {name!r}.{hint}"
            yield {"pointer": pointer, "detail": detail}


def _attributes(names: Iterable[str], pointer: str) -> Faults:
    for name in names:
        detail = f"{name!r} must be one of {', '.join(ATTRIBUTES)}."
        yield from _unless(name in ATTRIBUTES, pointer, detail)


def _outline(content: "TyconianContent") -> Faults:
    detail = f"The attributes must be {', '.join(ATTRIBUTES)}."
    yield from _unless(tuple(content.attributes.by_name) == ATTRIBUTES, "/attributes", detail)
    yield from _unless(content.races, "/races", "At least one race is needed.")
    yield from _unless(content.roles, "/roles", "At least one role is needed.")
    open_to_all = any(occupation.acceptance for occupation in content.occupations)
    yield from _unless(open_to_all, "/occupations", "One occupation must have `acceptance`.")
    for kind, most in MAX_ENTRIES.items():
        fits = len(getattr(content, kind)) <= most
        yield from _unless(fits, f"/{kind}", f"There may be at most {most} {kind}.")


def _skills(content: "TyconianContent") -> Faults:
    for index, skill in enumerate(content.skills):
        place = f"/skills/{index}"
        yield from _attributes([skill.attribute], f"{place}/attribute")
        yield from missing(content.skills, "skill", skill.includes, f"{place}/includes")
        for name in (skill.name, *skill.aliases):
            free = name not in content.attributes and name not in content.cascades
            yield from _unless(free, place, f"{name!r} also names an attribute or cascade.")
    for index, cascade in enumerate(content.cascades):
        place = f"/cascades/{index}"
        for name in (cascade.name, *cascade.aliases):
            yield from _unless(name not in content.attributes, place, f"{name!r} is an attribute.")
        yield from _awards(content, cascade.members, f"{place}/members")
        detail = (
            f"{cascade.name} leads to a cascade that contains itself,"
            f" or nests more than {MAX_CASCADE_DEPTH} deep."
        )
        yield from _unless(cascade.name in content.cascade_leaves, f"{place}/members", detail)
    for index, benefit in enumerate(content.benefits):
        yield from _awards(content, benefit.awards, f"/benefits/{index}/awards")
    for index, item in enumerate(content.gear):
        yield from missing(content.skills, "skill", _named(item.skill), f"/gear/{index}/skill")


def _tables(content: "TyconianContent") -> Faults:
    yield from _awards(content, content.background.skills, "/background/skills")
    bonus_skill = [content.mustering.cash_bonus_skill]
    yield from missing(content.skills, "skill", bonus_skill, "/mustering/cash_bonus_skill")
    for index, band in enumerate(content.aging.bands):
        yield from _attributes(band.saves, f"/aging/bands/{index}/saves")


def _race(content: "TyconianContent", race: Race, place: str) -> Faults:
    yield from missing(content.name_styles, "name style", [race.name_style], f"{place}/name_style")
    if sorted(race.dice) != sorted(ATTRIBUTES):
        yield {"pointer": f"{place}/dice", "detail": f"Give dice for {', '.join(ATTRIBUTES)}."}
        return
    most = content.procedure.attribute_maximum
    for name, dice in race.dice.items():
        fits = dice.lowest >= 1 and race.highest(name) <= most
        detail = f"{name} must come out between 1 and {most}, with any enhancement."
        yield from _unless(fits, f"{place}/dice/{name}", detail)
    if extra := race.enhancements:
        place = f"{place}/enhancements"
        yield from _attributes(extra.faces, f"{place}/faces")
        yield from _unless(extra.die.count == 1, f"{place}/die", "Use one die, such as 1d20.")
        faces = [*extra.twice, *(face for faces in extra.faces.values() for face in faces)]
        sound = len(set(faces)) == len(faces) and all(extra.faces.values())
        on_die = all(extra.die.lowest <= face <= extra.die.highest for face in faces)
        detail = f"Each attribute needs faces of {extra.die}, and no face may be listed twice."
        yield from _unless(sound and on_die, f"{place}/faces", detail)


def _school(content: "TyconianContent", school: School, place: str) -> Faults:
    schools = content.schools
    yield from missing(schools, "school", school.after, f"{place}/after")
    yield from missing(schools, "school", _named(school.within), f"{place}/within")
    admitted = school.admits_honours_from
    yield from missing(schools, "school", admitted, f"{place}/admits_honours_from")
    yield from _attributes(school.needs, f"{place}/needs")
    yield from _awards(content, school.awards, f"{place}/awards")
    yield from missing(content.occupations, "occupation", _named(school.opens), f"{place}/opens")
    if school.education and (dice := school.education.dice):
        detail = "These dice may show at most 36."
        yield from _unless(dice.count * dice.sides <= 36, f"{place}/education/dice", detail)
    opened = content.occupations.find(school.opens) if school.opens else None
    if school.commissions or school.carries_commission:
        detail = "A commission needs an occupation with officer titles."
        yield from _unless(opened and opened.officer_titles, f"{place}/opens", detail)
    if opened:
        detail = "Only Soc opens a noble occupation."
        yield from _unless(not opened.nobility, f"{place}/opens", detail)


def _occupation(content: "TyconianContent", occupation: Occupation, place: str) -> Faults:
    one_way_in = (occupation.acceptance is None) != (occupation.nobility is None)
    yield from _unless(one_way_in, place, "Give either `acceptance` or `nobility`.")
    titled = occupation.officer_titles or not occupation.position
    yield from _unless(titled, f"{place}/officer_titles", "Position needs officer titles.")
    yield from _awards(content, occupation.entry_awards, f"{place}/entry_awards")
    for index, table in enumerate(occupation.tables):
        yield from _awards(content, table.awards, f"{place}/tables/{index}/awards")
    for officer, field in ((False, "enlisted_awards"), (True, "officer_awards")):
        for rank, awards in getattr(occupation, field).items():
            exists = 1 <= rank <= occupation.top_rank(officer)
            yield from _unless(exists, f"{place}/{field}", f"No promotion leads to rank {rank}.")
            yield from _awards(content, awards, f"{place}/{field}/{rank}")
    yield from missing(content.benefits, "benefit", occupation.benefits, f"{place}/benefits")


def _roles(content: "TyconianContent") -> Faults:
    for index, role in enumerate(content.roles):
        place = f"/roles/{index}"
        yield from missing(content.skills, "skill", [role.key_skill], f"{place}/key_skill")
        yield from _awards(content, role.skills, f"{place}/skills")
        yield from _attributes(role.attributes, f"{place}/attributes")
        wanted = role.occupations
        yield from missing(content.occupations, "occupation", wanted, f"{place}/occupations")
        yield from missing(content.schools, "school", role.schools, f"{place}/schools")
        yield from missing(content.gear, "gear", role.gear, f"{place}/gear")


def _crews(content: "TyconianContent") -> Faults:
    for index, crew in enumerate(content.crews):
        for number, member in enumerate(crew.members):
            place = f"/crews/{index}/members/{number}"
            yield from missing(content.races, "race", _named(member.get("race")), place)
            yield from missing(content.roles, "role", _named(member.get("role")), place)
            served = _named(member.get("occupation"))
            yield from missing(content.occupations, "occupation", served, place)
            yield from missing(content.skills, "skill", member.get("min_skills", ()), place)
