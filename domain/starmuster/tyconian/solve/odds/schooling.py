"""The odds of getting through a plan's schools."""

from collections import defaultdict
from fractions import Fraction

from starmuster.core.arithmetic import exact
from starmuster.tyconian.content.entries import EducationGain, School
from starmuster.tyconian.content.throws import Scores, Throw
from starmuster.tyconian.rules.courses import graduate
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

# Whether any honours are held, and the later schools to which they give free admission.
Standing = tuple[bool, frozenset[School]]


def share(part: int | Fraction, whole: int) -> Fraction:
    """0 where nobody is left to take a share of."""
    return Fraction(part, whole) if whole else Fraction(0)


class Schooled:
    """`graduates[kind][honours]` of `outcomes` ways end with every school completed."""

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
        self._standings: list[dict[Standing, int]] = [
            {(False, frozenset()): 1} for _ in self._weights
        ]
        self.outcomes = 1
        self.chance = Fraction(1)
        self.odds = [self._attend(stage, school) for stage, school in enumerate(schools)]
        self.graduates = [[0, 0] for _ in self._weights]
        for graduates, standings in zip(self.graduates, self._standings, strict=True):
            for (honours, _), ways in standings.items():
                graduates[honours] += ways

    def _attend(self, stage: int, school: School) -> TyconianSchoolOdds:
        opened = self._opened_by_honours(school)
        arrived = eligible = admitted = passed = honoured = gained = 0
        for kind, scores in enumerate(self.kinds.scores):
            weight, passed_before = self._weights[kind], passed
            following: dict[Standing, int] = defaultdict(int)
            able = all(scores[name] >= least for name, least in school.needs.items())
            for (honours, free), ways in self._standings[kind].items():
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
            self._standings[kind] = following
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
        life = Life(self._life.race, self._life.content, self._life.options)
        graduate(life, school)
        return frozenset(filter(life.admitted_freely, self.schools))


def _ways(throw: Throw | None, scores: Scores, honours: bool) -> int:
    return ways_to_roll(throw.needed(scores, honours)) if throw else ROLLS


def _total_gain(education: EducationGain, scores: Scores) -> int:
    """Summed over every roll of its dice."""
    if not (dice := education.dice):
        return education.gain(0, scores)
    return sum(ways * education.gain(roll - dice.bonus, scores) for roll, ways in dice.ways.items())
