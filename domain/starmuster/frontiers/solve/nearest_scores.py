"""Finds the legal starting scores that are nearest to some given ones."""

from collections.abc import Mapping
from typing import NamedTuple

from starmuster.core import effort
from starmuster.frontiers.content.entries import PAIRS, Race
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.rules import starting_scores
from starmuster.frontiers.rules.starting_scores import PairRolls, Scores

_STEPS_FOR_A_SEARCH = 800


class _Distance(NamedTuple):
    """How far some scores are from those given. Earlier fields count first."""

    pairs_changed: int
    points_moved: int
    scores_changed: int
    off_average: int


def nearest_scores(given: Mapping[str, int], race: Race, content: FrontiersContent) -> Scores:
    """Legal starting scores that keep as many of the given pairs as they can, then most points.

    A score that is not given stays as near the average as the others allow. The search is exact.
    """
    effort.spend(_STEPS_FOR_A_SEARCH)
    wanted = starting_scores.average_scores(race, content) | dict(given)

    def distance(scores: Scores) -> _Distance:
        changed = {name for name in scores if name in given and scores[name] != given[name]}
        return _Distance(
            sum(not changed.isdisjoint(pair) for pair in PAIRS),
            sum(abs(scores[name] - given[name]) for name in changed),
            len(changed),
            # Falling short counts double, so that a free bonus comes on top of the average.
            sum(max(score - wanted[n], 2 * (wanted[n] - score)) for n, score in scores.items()),
        )

    def nearest_pair(by_roll: PairRolls) -> Scores:
        rolls = by_roll.values()
        choices = (rolled.shifted(shift) for rolled in rolls for shift in rolled.shifts_to(wanted))
        return min(choices, key=distance)

    nearest = starting_scores.race_rolls(race, content).map_pairs(nearest_pair).values()
    whole = ({name: n for pair in pairs.values() for name, n in pair.items()} for pairs in nearest)
    return min(whole, key=distance)
