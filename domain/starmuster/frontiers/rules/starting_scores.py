"""Which starting scores the dice, the race and a shift within each pair can give."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from starmuster.core.content import per_content
from starmuster.frontiers.content.entries import ATTRIBUTES, PAIRS, Pair, Race
from starmuster.frontiers.content.model import FrontiersContent

Scores = dict[str, int]


class RolledPair(NamedTuple):
    """Two scores as one roll gives them, and how many points may shift to the first."""

    pair: Pair
    first: int
    second: int
    # A negative shift moves points to the second score.
    lowest_shift: int
    highest_shift: int

    @property
    def shifts(self) -> range:
        return range(self.lowest_shift, self.highest_shift + 1)

    def shifts_to(self, scores: Mapping[str, int]) -> tuple[int, int]:
        """The shifts that would bring the first score, and the second, to those given or to 0."""
        first, second = self.pair
        return scores.get(first, 0) - self.first, self.second - scores.get(second, 0)

    def shifted(self, shift: int) -> Scores:
        """The two scores after the allowed shift that is nearest to the one given."""
        shift = max(self.lowest_shift, min(shift, self.highest_shift))
        return {self.pair.first: self.first + shift, self.pair.second: self.second - shift}


# For each pair, what each score of the table gives it, lowest first.
Rolls = dict[Pair, dict[int, RolledPair]]


def rolled_pair(
    pair: Pair, roll: int, race: Race, bonus_score: str | None, content: FrontiersContent
) -> RolledPair:
    """Both scores of a pair start at one roll plus the race's modifier; some points may then shift.

    `roll` is a score from the table. `bonus_score` is the score that has the race's free bonus.
    """
    score, shift = roll + race.pair_modifiers[pair], content.rolls.most_shift
    first = score + race.free_bonus if bonus_score == pair.first else score
    second = score + race.free_bonus if bonus_score == pair.second else score
    return RolledPair(pair, first, second, -shift, shift)


@dataclass(frozen=True)
class RaceRolls:
    """Every way in which one race can start."""

    # By the score that has the race's free bonus, or under None if it has no bonus.
    by_bonus_score: dict[str | None, Rolls]

    @cached_property
    def bonus_scores_for(self) -> dict[Pair, dict[tuple[int, ...], set[str | None]]]:
        """For each two scores that a pair can have, the places of the bonus that allow them."""
        allowed: dict[Pair, dict[tuple[int, ...], set[str | None]]] = {pair: {} for pair in PAIRS}
        for bonus_score, rolls in self.by_bonus_score.items():
            for pair, by_roll in rolls.items():
                for rolled in by_roll.values():
                    for shift in rolled.shifts:
                        scores = tuple(rolled.shifted(shift).values())
                        allowed[pair].setdefault(scores, set()).add(bonus_score)
        return allowed


@per_content
def _rolls_by_race(content: FrontiersContent) -> dict[Race, RaceRolls]:
    """Filled race by race, since most requests meet only one."""
    return {}


def race_rolls(race: Race, content: FrontiersContent) -> RaceRolls:
    """`rolled_pair` for every roll of every pair. A race's free bonus goes on any one score."""
    by_race = _rolls_by_race(content)
    if race not in by_race:

        def rolls(bonus_score: str | None) -> Rolls:
            table = content.table_scores
            return {
                pair: {roll: rolled_pair(pair, roll, race, bonus_score, content) for roll in table}
                for pair in PAIRS
            }

        places = ATTRIBUTES if race.free_bonus else (None,)
        by_race[race] = RaceRolls({bonus_score: rolls(bonus_score) for bonus_score in places})
    return by_race[race]


def average_scores(race: Race, content: FrontiersContent) -> Scores:
    """What the middle roll gives, with no shift and no free bonus."""
    scores: Scores = {}
    for pair in PAIRS:
        scores |= rolled_pair(pair, content.middle_score, race, None, content).shifted(0)
    return scores


def can_be_rolled(scores: Mapping[str, int], race: Race, content: FrontiersContent) -> bool:
    """Whether the eight scores are a possible start, with any free bonus in one place."""
    allowed = race_rolls(race, content).bonus_scores_for
    places = [allowed[pair].get((scores[pair.first], scores[pair.second])) for pair in PAIRS]
    return bool(set.intersection(*[each or set() for each in places]))


class _Distance(NamedTuple):
    """How far some scores are from those given. Earlier fields count first."""

    pairs_changed: int
    points_moved: int
    scores_changed: int
    off_average: int


def nearest_rollable(given: Mapping[str, int], race: Race, content: FrontiersContent) -> Scores:
    """Legal starting scores that keep as many of the given pairs as they can, then most points.

    A score that is not given stays as near the average as the others allow.
    """
    wanted = average_scores(race, content) | dict(given)

    def distance(scores: Scores) -> _Distance:
        changed = {name for name in scores if name in given and scores[name] != given[name]}
        return _Distance(
            sum(not changed.isdisjoint(pair) for pair in PAIRS),
            sum(abs(scores[name] - given[name]) for name in changed),
            len(changed),
            # Falling short counts double, so that a free bonus comes on top of the average.
            sum(max(score - wanted[n], 2 * (wanted[n] - score)) for n, score in scores.items()),
        )

    # Most places of the bonus leave a pair the same rolls.
    @cache
    def nearest_pair(rolls: tuple[RolledPair, ...]) -> Scores:
        choices = (rolled.shifted(shift) for rolled in rolls for shift in rolled.shifts_to(wanted))
        return min(choices, key=distance)

    def nearest(rolls: Rolls) -> Scores:
        pairs = (nearest_pair(tuple(by_roll.values())) for by_roll in rolls.values())
        return {name: score for pair in pairs for name, score in pair.items()}

    return min(map(nearest, race_rolls(race, content).by_bonus_score.values()), key=distance)
