"""The odds of a number of terms in one occupation."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from starmuster.tyconian.content.entries import Occupation
from starmuster.tyconian.content.throws import HIGHEST_ROLL, Scores
from starmuster.tyconian.rules.life import Life
from starmuster.tyconian.solve.odds.population import (
    ROLLS,
    Kinds,
    Population,
    at_least,
    modifiers_of,
    ways_to_roll,
)
from starmuster.tyconian.solve.odds.ranks import TERM_OUTCOMES, Ladder
from starmuster.tyconian.solve.odds.schooling import Schooled


class Ways(NamedTuple):
    """Of the 36 rolls, how many make each throw."""

    acceptance: int
    survival: int
    position: int
    promotion: int
    special_duty: int
    reenlistment: int


class Service:
    """`life` has been through the plan's schools."""

    def __init__(
        self,
        occupation: Occupation,
        terms: int,
        population: Population,
        schooled: Schooled,
        life: Life,
    ) -> None:
        opening = life.schools_opening(occupation)
        self.free_entry = bool(opening)
        self.commissioned = life.commissioned_by(opening)
        self._occupation, self._options = occupation, life.options
        everyone, graduates = self._groups(population, schooled)

        size = sum(everyone.values())
        self.throws = {
            name: Fraction(sum(ways[index] * n for ways, n in everyone.items()), size * ROLLS)
            for index, name in enumerate(Ways._fields)
        }

        serving = {ways: weight * ways.acceptance for ways, weight in graduates.items()}
        outcomes = size * schooled.outcomes * ROLLS
        self.by_term: list[Fraction] = []
        for served in range(terms):
            serving = {w: n * self._stays(w, served) * w.survival for w, n in serving.items()}
            outcomes *= ROLLS * ROLLS
            self.by_term.append(Fraction(sum(serving.values()), outcomes))

        # Where nobody can complete the plan, what it would give is still worth showing.
        finishers = serving if self.by_term[-1] else everyone
        finished = sum(finishers.values())
        duties = sum(ways.special_duty * weight for ways, weight in finishers.items())
        self.special_duties = Fraction(terms * duties, finished * ROLLS)
        self.ranks, self.rank_awards = self._ranks(finishers, terms)

    def _groups(
        self, population: Population, schooled: Schooled
    ) -> tuple[dict[Ways, int], dict[Ways, int]]:
        """Weights of everyone, and of those who graduate, by how they fare at each throw."""
        each = self._occupation
        modifiers = [
            *modifiers_of(None if self.free_entry else each.acceptance, each.survival),
            *modifiers_of(each.position, each.promotion, each.special_duty, each.reenlistment),
            *([at_least("Soc", each.nobility.entry_soc)] if each.nobility else []),
        ]
        kinds = Kinds(population, modifiers)
        totals = [[0, 0, 0] for _ in kinds.scores]
        for (kind, as_pupil), weight in population.weights(kinds, schooled.kinds).items():
            total, (plain, honoured) = totals[kind], schooled.graduates[as_pupil]
            total[0] += weight
            total[1] += weight * plain
            total[2] += weight * honoured
        everyone: dict[Ways, int] = defaultdict(int)
        graduates: dict[Ways, int] = defaultdict(int)
        for scores, (weight, plain, honoured) in zip(kinds.scores, totals, strict=True):
            ways = self._ways(scores, False)
            everyone[ways] += weight
            graduates[ways] += plain
            if honoured:
                graduates[self._ways(scores, True)] += honoured
        return everyone, graduates

    def _ways(self, scores: Scores, honours: bool) -> Ways:
        each = self._occupation
        if each.nobility:
            acceptance = ROLLS if scores["Soc"] >= each.nobility.entry_soc else 0
        elif each.acceptance and not self.free_entry:
            acceptance = ways_to_roll(each.acceptance.needed(scores, honours))
        else:
            acceptance = ROLLS
        survival, position, promotion, special_duty = (
            ways_to_roll(throw.needed(scores, honours)) if throw else 0
            for throw in (each.survival, each.position, each.promotion, each.special_duty)
        )
        stays = ways_to_roll(each.reenlistment_needed(scores, self._options["reenlist_above"]))
        return Ways(acceptance, survival, position, promotion, special_duty, stays)

    def _stays(self, ways: Ways, served: int) -> int:
        """The ways to begin another term."""
        if not served:
            return ROLLS
        if served < self._options["max_terms"]:
            return ways.reenlistment
        return ways_to_roll(HIGHEST_ROLL)

    def _ranks(
        self, finishers: dict[Ways, int], terms: int
    ) -> tuple[dict[tuple[bool, int], Fraction], Fraction]:
        """The chance of ending at each (officer, rank), and the awards expected on the way."""
        climbers: dict[tuple[int, int], int] = defaultdict(int)
        for ways, weight in finishers.items():
            climbers[ways.position, ways.promotion] += weight
        ladder = Ladder(self._occupation, self.commissioned)
        ending, awards = [0] * len(ladder.rungs), 0
        for (position, promotion), weight in climbers.items():
            reached, gained = ladder.climb(terms, position, promotion)
            ending = [total + weight * ways for total, ways in zip(ending, reached, strict=True)]
            awards += weight * gained
        outcomes = sum(climbers.values()) * TERM_OUTCOMES**terms
        chances = (Fraction(ways, outcomes) for ways in ending)
        return dict(zip(ladder.rungs, chances, strict=True)), Fraction(awards, outcomes)
