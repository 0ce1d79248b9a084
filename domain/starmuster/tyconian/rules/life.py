"""A character part-way through the lifepath, and what the rules allow them at that moment."""

from dataclasses import dataclass
from enum import Enum

from starmuster.core.text import listed
from starmuster.tyconian.content.entries import Occupation, Race, School
from starmuster.tyconian.content.model import TyconianContent
from starmuster.tyconian.content.tables import AgingBand
from starmuster.tyconian.content.throws import Scores
from starmuster.tyconian.schemas.options import TyconianOptions

MAX_OCCUPATIONS = 2


class Outlook(Enum):
    """Whether another term follows, and why."""

    FIRST_TERM = "has just been accepted"
    HELD = "rolled a 12 to re-enlist"
    FREE = "may stay or go"
    DISMISSED = "missed the re-enlistment roll"
    MISHAP = "missed the survival roll"
    SERVED_OUT = "has served the most terms allowed"


# Reading a member off an Enum class is slow, and these are read every term.
FIRST_TERM, HELD, FREE, DISMISSED, MISHAP, SERVED_OUT = Outlook
OBLIGED = (FIRST_TERM, HELD)


@dataclass(slots=True)
class Schooling:
    school: School
    graduated: bool = False
    honours: bool = False
    degree: str | None = None


@dataclass(slots=True)
class Career:
    occupation: Occupation
    terms: int = 0
    officer: bool = False
    rank: int = 0
    special_duties: int = 0
    outlook: Outlook = FIRST_TERM
    mustered_out: bool = False


def skill_room(limit: str, attributes: Scores, skills: Scores) -> int | None:
    """How many more skills, or levels, Int + Edu allow under the option; None for no limit."""
    if limit == "off":
        return None
    held = len(skills) if limit == "distinct" else sum(skills.values())
    return attributes["Int"] + attributes["Edu"] - held


def suffer_aging(
    attributes: dict[str, int], maximums: dict[str, int], most: int, band: AgingBand, rolls: Scores
) -> bool:
    """Applies one critical age's saves to the scores that are known. False means death."""
    alive = True
    for name, save in band.saves.items():
        if rolls[name] < save.target:
            loss, maximum = save.loss, maximums.get(name, most)
            maximums[name] = left = maximum - loss if maximum > loss else 0
            if name in attributes:
                attributes[name] = left = attributes[name] - loss if attributes[name] > loss else 0
            alive = alive and left > 0
    return alive


class Life:
    __slots__ = (
        "age",
        "aging",
        "alive",
        "attributes",
        "benefits",
        "careers",
        "cash",
        "content",
        "education",
        "honours",
        "maximums",
        "noble",
        "options",
        "pension",
        "race",
        "refused_by",
        "rolled",
        "schools_tried",
        "skills",
    )

    def __init__(self, race: Race, content: TyconianContent, options: TyconianOptions) -> None:
        self.race = race
        self.content = content
        self.options = options
        self.age = content.procedure.starting_age
        self.aging = content.aging.for_lifespan(race.lifespan)
        self.alive = True
        self.rolled: dict[str, int] = {}
        self.attributes: dict[str, int] = {}
        self.maximums: dict[str, int] = {}
        self.skills: dict[str, int] = {}
        self.schools_tried: list[School] = []
        self.education: list[Schooling] = []
        self.honours = False
        # The occupations that have said no in this round of attempts.
        self.refused_by: list[Occupation] = []
        self.careers: list[Career] = []
        self.noble = False
        self.cash = 0
        self.pension = 0
        self.benefits: list[str] = []

    def ceiling(self, attribute: str) -> int:
        """How far the attribute can be raised now."""
        procedure = self.content.procedure
        most = self.maximums.get(attribute, procedure.attribute_maximum)
        if attribute == "Soc" and not self.noble and most > procedure.common_soc_maximum:
            return procedure.common_soc_maximum
        return most

    def raise_attribute(self, attribute: str, amount: int = 1) -> None:
        score = self.attributes[attribute]
        room = self.ceiling(attribute) - score
        if room > 0:
            self.attributes[attribute] = score + (amount if amount < room else room)

    def award_bar(self, name: str) -> str | None:
        """The rule by which a skill or attribute cannot rise now, if there is one."""
        attributes, skills = self.attributes, self.skills
        if name in attributes:
            if attributes[name] < self.ceiling(name):
                return None
            return "social_standing" if name == "Soc" and not self.noble else "attribute_range"
        limit = self.options["skill_limit"]
        if name in skills:
            if skills[name] >= self.content.procedure.skill_maximum:
                return "skill_range"
            if limit != "levels":
                return None
        room = skill_room(limit, attributes, skills)
        return None if room is None or room > 0 else "skill_limit"

    def gain(self, name: str) -> None:
        if name in self.attributes:
            self.raise_attribute(name)
        else:
            self.skills[name] = self.skills.get(name, 0) + 1

    def graduations(self, school: School) -> int:
        return sum(each.graduated for each in self.education if each.school is school)

    def school_bar(self, school: School) -> str | None:
        """Why the school cannot be tried now, if it cannot."""
        tried, education, schools = self.schools_tried, self.education, self.content.schools
        if school.is_first:
            if tried:
                return "only one attempt may be made at a college or academy"
        elif education and not education[-1].graduated:
            return "a failure ends schooling"
        elif school.within:
            host = schools[school.within]
            if not (tried and tried[-1] is host and self.graduations(host)):
                return f"it is open only straight after a success at {host.name}"
        elif not any(self.graduations(schools[name]) for name in school.after):
            return f"it takes only graduates of {listed(school.after, 'or')}"
        if school in tried:
            completed = self.graduations(school)
            if completed < tried.count(school) or completed >= school.times:
                return "no further attempt at it is allowed"
        if school.needs_honours and not self.honours:
            return "it takes only honours graduates"
        for name, least in school.needs.items():
            if self.attributes[name] < least:
                return f"it needs {name} {least} or more"
        return None

    def admitted_freely(self, school: School) -> bool:
        return any(
            each.honours and each.school is self.content.schools[name]
            for name in school.admits_honours_from
            for each in self.education
        )

    def schools_opening(self, occupation: Occupation) -> list[School]:
        """The schools that open it with no roll, which they do only as a first occupation."""
        if self.careers or not self.education:
            return []
        return [
            school
            for each in self.education
            if (school := each.school).opens
            and self.content.occupations[school.opens] is occupation
            and self.graduations(school) >= school.times
        ]

    def commissioned_by(self, opening: list[School]) -> bool:
        """Whether entering through these schools makes the character an officer."""
        holds_one = any(each.graduated and each.school.commissions for each in self.education)
        return holds_one and any(s.commissions or s.carries_commission for s in opening)

    def occupation_bar(self, occupation: Occupation) -> tuple[str, str] | None:
        """The rule and the reason by which the occupation cannot be tried now, if it cannot."""
        careers = self.careers
        if len(careers) >= MAX_OCCUPATIONS:
            return "career_change", "only one change of occupation is allowed"
        if careers and careers[0].occupation is occupation:
            return "career_change", "the first occupation cannot be entered again"
        if occupation in self.refused_by:
            if careers:
                return "career_change", "each occupation may be tried once for a second career"
            return "enlistment", "it has refused, and not all the others have been tried since"
        if occupation.nobility and self.attributes["Soc"] < occupation.nobility.entry_soc:
            return "noble_entry", f"it needs Soc {occupation.nobility.entry_soc} or more"
        return None

    def may_add_bonus(self, career: Career, table: str) -> bool:
        """Whether 1 may be added to a mustering-out roll on `benefits` or `cash`."""
        content = self.content
        if table == "cash":
            return content.cash_bonus_skill in self.skills
        return career.officer and career.rank >= content.mustering.benefit_bonus_rank
