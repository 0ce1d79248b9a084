"""Who may attend each school, and what its graduates gain."""

from starmuster.core.text import listed
from starmuster.tyconian.content.attributes import Scores
from starmuster.tyconian.content.entries import EducationGain, Occupation, School
from starmuster.tyconian.rules.life import Life


def why_barred(life: Life, school: School) -> str | None:
    """Why the school cannot be tried now, if it cannot."""
    tried, attended, schools = life.schools_tried, life.education, life.content.schools
    if school.is_first:
        if tried:
            return "only one attempt may be made at a college or academy"
    elif attended and not attended[-1].graduated:
        return "a failure ends schooling"
    elif school.within:
        host = schools[school.within]
        if not (tried and tried[-1] is host and life.graduations(host)):
            return f"it is open only straight after a success at {host.name}"
    elif not any(life.graduations(schools[name]) for name in school.after):
        return f"it takes only graduates of {listed(school.after, 'or')}"
    if school in tried:
        completed = life.graduations(school)
        if completed < tried.count(school) or completed >= school.times:
            return "no further attempt at it is allowed"
    if school.needs_honours and not life.honours:
        return "it takes only honours graduates"
    if name := unmet_need(school, life.attributes):
        return f"it needs {name} {school.needs[name]} or more"
    return None


def unmet_need(school: School, attributes: Scores) -> str | None:
    """A school may ask for least scores. This is the first attribute that falls short."""
    for name, least in school.needs.items():
        if attributes[name] < least:
            return name
    return None


def admitted_freely(life: Life, school: School) -> bool:
    """Honours at certain schools win admission to this one with no roll."""
    return any(
        each.honours and each.school is life.content.schools[name]
        for name in school.admits_honours_from
        for each in life.education
    )


def schools_opening(life: Life, occupation: Occupation) -> list[School]:
    """The completed schools that open an occupation with no roll, as a first occupation only."""
    if life.careers or not life.education:
        return []
    return [
        school
        for each in life.education
        if (school := each.school).opens
        and life.content.occupations[school.opens] is occupation
        and life.graduations(school) >= school.times
    ]


def is_commissioned(life: Life, occupation: Occupation) -> bool:
    """A school's commission makes an officer in its own branch, or in one that carries it."""
    opening = schools_opening(life, occupation)
    holds_one = any(each.graduated and each.school.commissions for each in life.education)
    return holds_one and any(s.commissions or s.carries_commission for s in opening)


def degree(school: School, earlier_graduations: int) -> str | None:
    """Each graduation from a school earns the next of its degrees, if it has any."""
    return school.degrees[min(earlier_graduations, school.times - 1)] if school.degrees else None


def edu_gain(gain: EducationGain, roll: int, modifier: int) -> int:
    """A graduate gains the dice and modifiers in Edu, and never less than the school's least.

    `roll` is what the dice show, before the expression's own bonus; it is 0 with no dice.
    """
    return max(gain.least, roll + (gain.dice.bonus if gain.dice else 0) + modifier)
