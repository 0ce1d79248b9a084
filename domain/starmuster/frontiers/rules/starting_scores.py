"""Which starting scores the dice, the race and a shift within each pair can give."""

from collections.abc import Mapping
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

    def shifted(self, shift: int) -> Scores:
        """The two scores after the allowed shift that is nearest to the one given."""
        shift = max(self.lowest_shift, min(shift, self.highest_shift))
        return {self.pair.first: self.first + shift, self.pair.second: self.second - shift}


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


def bonus_scores(race: Race) -> tuple[str | None, ...]:
    """A race's free bonus goes on any one score. A race that has none gives just None."""
    return ATTRIBUTES if race.free_bonus else (None,)


def average_scores(race: Race, content: FrontiersContent) -> Scores:
    """What the middle roll gives, with no shift and no free bonus."""
    scores: Scores = {}
    for pair in PAIRS:
        scores |= rolled_pair(pair, content.middle_score, race, None, content).shifted(0)
    return scores


class _Outcomes(NamedTuple):
    """Every two scores that a pair can start with, without the race's free bonus and with it."""

    plain: frozenset[tuple[int, ...]]
    with_bonus: frozenset[tuple[int, ...]]


@per_content
def _outcomes_by_race(content: FrontiersContent) -> dict[Race, dict[Pair, _Outcomes]]:
    """Filled race by race, since most requests meet only one."""
    return {}


def _outcomes(pair: Pair, race: Race, content: FrontiersContent) -> _Outcomes:
    def with_bonus_on(bonus_score: str | None) -> frozenset[tuple[int, ...]]:
        rolls = (rolled_pair(pair, n, race, bonus_score, content) for n in content.table_scores)
        return frozenset(
            tuple(rolled.shifted(shift).values())
            for rolled in rolls
            for shift in range(rolled.lowest_shift, rolled.highest_shift + 1)
        )

    plain = with_bonus_on(None)
    if not race.free_bonus:
        return _Outcomes(plain, plain)
    return _Outcomes(plain, with_bonus_on(pair.first) | with_bonus_on(pair.second))


def can_be_rolled(scores: Mapping[str, int], race: Race, content: FrontiersContent) -> bool:
    """Whether the eight scores are a possible start, with any free bonus in just one pair."""
    by_race = _outcomes_by_race(content)
    if race not in by_race:
        by_race[race] = {pair: _outcomes(pair, race, content) for pair in PAIRS}
    need_bonus, allow_bonus = set(), set()
    for pair, outcomes in by_race[race].items():
        outcome = scores[pair.first], scores[pair.second]
        if outcome not in outcomes.plain:
            need_bonus.add(pair)
        if outcome in outcomes.with_bonus:
            allow_bonus.add(pair)
    return bool(allow_bonus) and len(need_bonus) <= 1 and need_bonus <= allow_bonus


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

    def nearest_pair(pair: Pair, bonus_score: str | None) -> Scores:
        rolls = (rolled_pair(pair, n, race, bonus_score, content) for n in content.table_scores)
        choices = (
            rolled.shifted(shift)
            for rolled in rolls
            for shift in (wanted[pair.first] - rolled.first, rolled.second - wanted[pair.second])
        )
        return min(choices, key=distance)

    plain: Scores = {}
    for pair in PAIRS:
        plain |= nearest_pair(pair, None)
    with_bonus = (
        plain | nearest_pair(pair, bonus_score)
        for bonus_score in bonus_scores(race)
        for pair in PAIRS
        if bonus_score in pair
    )
    return min(with_bonus, key=distance, default=plain)
