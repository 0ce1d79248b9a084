"""The odds of getting through a plan's schools."""

from collections import defaultdict
from fractions import Fraction

from starmuster.core import effort
from starmuster.core.arithmetic import exact
from starmuster.tyconian.content.attributes import Scores
from starmuster.tyconian.content.entries import EducationGain, School
from starmuster.tyconian.content.throws import Throw
from starmuster.tyconian.rules import education, throws
from starmuster.tyconian.rules.courses import graduate, ideal_pupil
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.schemas.plan import TyconianSchoolOdds
from starmuster.tyconian.solve.odds.population import (
    ROLLS,
    Kinds,
    Population,
    at_least,
    modifiers_of,
    ways_to_roll,
)

_EFFORT_OF_KIND = 10

# Whether any honours are held, and the later schools to which they give free admission.
HonoursHeld = tuple[bool, frozenset[School]]


def share(part: int | Fraction, whole: int) -> Fraction:
    """A part of a whole, or 0 if the whole is empty."""
    return Fraction(part, whole) if whole else Fraction(0)


class SchoolOdds:
    """The odds of each school in turn.

    Of `outcomes` ways, `graduates[kind][honours]` end with every school completed.
    """

    def __init__(self, population: Population, life: Life) -> None:
        self._life = life
        self.schools = schools = life.schools_tried
        modifiers = [at_least(*need) for school in schools for need in school.needs.items()]
        for school in schools:
            modifiers += modifiers_of(school.admission, school.success, school.honours)
            modifiers += school.education.modifiers if school.education else ()
        self.kinds = Kinds(population, modifiers)
        joint = population.weights(self.kinds, Kinds(population, ()))
        self._weights = [joint.get((kind, 0), 0) for kind in range(len(self.kinds.scores))]
        self._honours_held: list[dict[HonoursHeld, int]] = [
            {(False, frozenset()): 1} for _ in self._weights
        ]
        self.outcomes = 1
        self.chance = Fraction(1)
        self.odds = [self._attend(stage, school) for stage, school in enumerate(schools)]
        self.graduates = [[0, 0] for _ in self._weights]
        for graduates, honours_held in zip(self.graduates, self._honours_held, strict=True):
            for (honours, _), ways in honours_held.items():
                graduates[honours] += ways

    def _attend(self, stage: int, school: School) -> TyconianSchoolOdds:
        effort.spend(_EFFORT_OF_KIND * len(self._weights))
        opened = self._opened_by_honours(school)
        arrived = eligible = admitted = passed = honoured = gained = 0
        for kind, scores in enumerate(self.kinds.scores):
            weight, passed_before = self._weights[kind], passed
            following: dict[HonoursHeld, int] = defaultdict(int)
            able = not education.unmet_need(school, scores)
            for (honours, free), ways in self._honours_held[kind].items():
                arrived += weight * ways
                if not able or (school.needs_honours and not honours):
                    continue
                eligible += weight * ways
                ways *= _ways(None if school in free else school.admission, scores, honours)
                admitted += weight * ways
                ways *= _ways(school.success, scores, honours)
                passed += weight * ways
                top = _ways(school.honours, scores, honours) if school.honours else 0
                honoured += weight * ways * top
                following[honours, free] += ways * (ROLLS - top)
                if top:
                    following[True, free | opened] += ways * top
            self._honours_held[kind] = following
            if school.education:
                gained += (passed - passed_before) * _total_gain(school.education, scores)
        self.outcomes *= ROLLS**3
        self.chance = Fraction(passed * ROLLS, self.outcomes * sum(self._weights))
        dice = school.education and school.education.dice
        odds: TyconianSchoolOdds = {
            "school": school.name,
            "years": school.years,
            "eligible": exact(share(eligible, arrived)),
            "admission": exact(share(admitted, eligible * ROLLS)),
            "success": exact(share(passed, admitted * ROLLS)),
            "honours": exact(share(honoured, passed * ROLLS)),
            "education_gain": exact(share(gained, passed * (dice.outcomes if dice else 1))),
            "graduation": exact(self.chance),
            "origin": school.origin_of_throws,
        }
        if school.degrees:
            odds["degree"] = school.degrees[self.schools[:stage].count(school)]
        return odds

    def _opened_by_honours(self, school: School) -> frozenset[School]:
        life = ideal_pupil(self._life.content)
        graduate(life, school)
        return frozenset(each for each in self.schools if education.admitted_freely(life, each))


def _ways(throw: Throw | None, scores: Scores, honours: bool) -> int:
    return ways_to_roll(throws.needed(throw, scores, honours)) if throw else ROLLS


def _total_gain(gain: EducationGain, scores: Scores) -> int:
    """The Edu gained, summed over every roll of the school's dice."""
    modifier = throws.modifier_total(gain.modifiers, scores)
    rolls = (
        {roll - gain.dice.bonus: n for roll, n in gain.dice.ways.items()} if gain.dice else {0: 1}
    )
    return sum(ways * education.edu_gain(gain, roll, modifier) for roll, ways in rolls.items())
