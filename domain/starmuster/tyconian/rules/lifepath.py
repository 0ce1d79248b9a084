"""The lifepath, in the order of the rules. Generating, validating and stepping all run this."""

from collections.abc import Iterable

from starmuster.core.dice import Dice
from starmuster.tyconian.content.entries import Enhancements, Occupation, School
from starmuster.tyconian.content.throws import HIGHEST_ROLL
from starmuster.tyconian.rules.life import (
    DISMISSED,
    FREE,
    HELD,
    MISHAP,
    SERVED_OUT,
    Career,
    Life,
    Schooling,
    suffer_aging,
)
from starmuster.tyconian.rules.source import Source, Step
from starmuster.tyconian.schemas.bounds import MAX_ENHANCEMENT_ROLLS, MAX_TERMS


class _DiedError(Exception):
    """Old age ends the life wherever it has got to."""


def live(life: Life, source: Source) -> None:
    try:
        _roll_attributes(life, source)
        _learn_as_a_child(life, source)
        while studying := source.school():
            school, step = studying
            _attend(life, source, school, step)
        while applying := source.occupation():
            occupation, step = applying
            if career := _enlist(life, source, occupation, step):
                while term := source.term(career):
                    _serve(life, source, career, term)
                _muster_out(life, source, career)
    except _DiedError:
        life.alive = False


def _roll_attributes(life: Life, source: Source) -> None:
    step = source.begin("attributes")
    life.rolled = rolled = source.scores(step, life.race.dice).copy()
    if table := life.race.enhancements:
        for name in _enhanced(source, step, table):
            rolled[name] += table.bonus
    life.attributes = rolled.copy()


def _enhanced(source: Source, step: Step, table: Enhancements) -> list[str]:
    enhanced: list[str] = []
    rolls_due = 1
    for _ in range(MAX_ENHANCEMENT_ROLLS):
        face = source.enhancement(step, table)
        if face in table.twice:
            rolls_due += 1
        elif (name := table.attribute_at(face)) is None:
            break
        elif name not in enhanced:
            enhanced.append(name)
            if len(enhanced) in (rolls_due, len(table.faces)):
                break
    return enhanced


def _learn_as_a_child(life: Life, source: Source) -> None:
    step, content = source.begin("background"), life.content
    source.spend(step, content.background_menu, content.background.count(life.rolled["Edu"]))


def _attend(life: Life, source: Source, school: School, step: Step) -> None:
    life.schools_tried.append(school)
    if not (life.admitted_freely(school) or source.makes(step, "admission", school.admission)):
        return
    schooling = Schooling(school)
    if school.success and not source.makes(step, "success", school.success):
        life.education.append(schooling)
        _grow_older(life, source, step, life.content.procedure.failed_school_years)
        return
    if school.degrees:
        schooling.degree = school.degrees[min(life.graduations(school), school.times - 1)]
    schooling.graduated = True
    life.education.append(schooling)
    if gain := school.education:
        roll = source.education(step, Dice(gain.dice.count, gain.dice.sides)) if gain.dice else 0
        life.raise_attribute("Edu", gain.gain(roll, life.attributes))
    if school.honours and source.makes(step, "honours", school.honours):
        schooling.honours = life.honours = True
    _grant(life, source, step, school.awards)
    _grow_older(life, source, step, school.years)


def _enlist(life: Life, source: Source, occupation: Occupation, step: Step) -> Career | None:
    opening = life.schools_opening(occupation) if life.education else None
    throw = None if opening else occupation.acceptance
    if throw and not source.makes(step, "acceptance", throw):
        _be_refused(life, occupation)
        return None
    life.refused_by = []
    life.careers.append(career := Career(occupation))
    life.noble = occupation.nobility is not None
    if occupation.soc_loss:
        life.attributes["Soc"] = max(life.attributes["Soc"] - occupation.soc_loss, 1)
    if occupation.entry_awards:
        _grant(life, source, step, occupation.entry_awards)
    if opening and life.commissioned_by(opening):
        _take_position(life, source, career, step)
    return career


def _be_refused(life: Life, occupation: Occupation) -> None:
    """Once every roll for a first occupation has failed, a fresh round begins."""
    refused = life.refused_by
    refused.append(occupation)
    if not life.careers:
        for other in life.content.occupations.entries:
            if other.acceptance and other not in refused and not life.schools_opening(other):
                return
        refused.clear()


def _serve(life: Life, source: Source, career: Career, step: Step) -> None:
    occupation, attributes, content = career.occupation, life.attributes, life.content
    procedure, menu = content.procedure, content.term_menus[occupation][attributes["Edu"]]

    if not source.makes(step, "survival", occupation.survival):
        source.spend(step, menu, occupation.mishap_awards(not career.terms))
        career.outlook = MISHAP
        _grow_older(life, source, step, procedure.mishap_years)
        return

    position, promotion = occupation.position, occupation.promotion
    if position and not career.officer and source.makes(step, "position", position):
        _take_position(life, source, career, step)
    if (
        promotion
        and career.rank < occupation.top_rank(career.officer)
        and source.makes(step, "promotion", promotion)
    ):
        _promote(life, source, career, step)

    awards = occupation.term_awards(not career.terms)
    if source.makes(step, "special_duty", occupation.special_duty):
        career.special_duties += 1
        awards += procedure.special_duty_awards
    source.spend(step, menu, awards)

    career.terms += 1
    _grow_older(life, source, step, procedure.term_years)

    if career.terms >= MAX_TERMS:
        career.outlook = SERVED_OUT
        return
    needed = occupation.reenlistment_needed(attributes, life.options["reenlist_above"])
    roll = source.throw(step, "reenlistment", needed)
    if roll == HIGHEST_ROLL:
        career.outlook = HELD
    elif roll < needed:
        career.outlook = DISMISSED
    else:
        career.outlook = FREE if career.terms < life.options["max_terms"] else SERVED_OUT


def _promote(life: Life, source: Source, career: Career, step: Step) -> None:
    occupation = career.occupation
    career.rank += 1
    if occupation.nobility:
        life.raise_attribute("Soc", occupation.nobility.promotion_soc)
    if awards := occupation.rank_awards(career.officer, career.rank):
        _grant(life, source, step, awards)


def _take_position(life: Life, source: Source, career: Career, step: Step) -> None:
    career.officer, career.rank = True, 1
    if nobility := career.occupation.nobility:
        life.raise_attribute("Soc", max(nobility.position_soc - life.attributes["Soc"], 0))
    _grant(life, source, step, career.occupation.rank_awards(True, 1))


def _muster_out(life: Life, source: Source, career: Career) -> None:
    step, occupation, content = source.begin("muster_out"), career.occupation, life.content
    for _ in range(content.mustering.rolls(career.terms)):
        made = source.muster(step, career)
        row = made["roll"] if made.get("bonus") else made["roll"] - 1
        if made["table"] == "cash":
            life.cash += occupation.cash[row]
        elif (benefit := content.benefits[occupation.benefits[row]]).awards:
            _grant(life, source, step, benefit.awards)
        elif not (benefit.once and benefit.name in life.benefits):
            life.benefits.append(benefit.name)
    life.pension += content.mustering.pension(career.terms)
    career.mustered_out = True


def _grant(life: Life, source: Source, step: Step, awards: Iterable[str]) -> None:
    """Automatic awards. A cascade asks for a choice; one that a limit bars is lost."""
    for written in awards:
        award = life.content.automatic[written]
        if not isinstance(award, str):
            source.spend(step, award, 1)
        elif not life.award_bar(award):
            life.gain(award)


def _grow_older(life: Life, source: Source, step: Step, years: int) -> None:
    life.age = age = life.age + years
    if age < life.aging.first:
        return
    most = life.content.procedure.attribute_maximum
    for band in life.aging.bands(age - years, age):
        if not suffer_aging(life.attributes, life.maximums, most, band, source.saves(step, band)):
            raise _DiedError
