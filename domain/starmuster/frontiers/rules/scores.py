"""Which starting scores the dice, the race and the shifts within each pair can give."""

from collections.abc import Mapping

from starmuster.frontiers.content.entries import ATTRIBUTES, PAIRS, Race
from starmuster.frontiers.content.model import FrontiersContent

Scores = dict[str, int]


def bonus_places(race: Race) -> tuple[str, ...]:
    """Each score that could hold the race's free bonus; a blank if it has none."""
    return ATTRIBUTES if race.free_bonus else ("",)


def unshifted(race: Race, pair: int, rolled: int, bonus_place: str) -> tuple[int, int]:
    first, second = PAIRS[pair]
    score = rolled + race.pair_modifiers[pair]
    bonus = race.free_bonus
    return score + bonus * (bonus_place == first), score + bonus * (bonus_place == second)


def average_scores(race: Race, content: FrontiersContent) -> Scores:
    """What the middle roll gives, before any free bonus."""
    middle = content.score_by_roll[49]
    return {
        name: middle + modifier
        for pair, modifier in zip(PAIRS, race.pair_modifiers, strict=True)
        for name in pair
    }


def can_be_rolled(scores: Scores, race: Race, content: FrontiersContent) -> bool:
    table, spread, bonus = content.table_scores, 2 * content.rolls.most_shift, race.free_bonus
    plain, with_bonus = [], []
    for (first, second), modifier in zip(PAIRS, race.pair_modifiers, strict=True):
        total, gap = scores[first] + scores[second] - 2 * modifier, scores[first] - scores[second]
        plain.append(total / 2 in table and abs(gap) <= spread)
        if bonus:
            with_bonus.append((total - bonus) / 2 in table and abs(abs(gap) - bonus) <= spread)
    if not bonus:
        return all(plain)
    return any(fits and sum(plain) - plain[pair] == 3 for pair, fits in enumerate(with_bonus))


def nearest_rollable(given: Mapping[str, int], race: Race, content: FrontiersContent) -> Scores:
    """Legal scores that keep as many pairs as they can, then move the fewest points.

    A score that is not given stays as near the average as the others allow.
    """
    wanted = average_scores(race, content) | dict(given)
    most = content.rolls.most_shift

    def distance(scores: Scores) -> tuple[int, int, int, int]:
        moved = [abs(score - given[name]) for name, score in scores.items() if name in given]
        changed = {name for name in scores if name in given and scores[name] != given[name]}
        pairs = sum(not changed.isdisjoint(pair) for pair in PAIRS)
        # Falling short of the average counts double, so that a free bonus comes on top of it.
        off = sum(max(score - wanted[n], 2 * (wanted[n] - score)) for n, score in scores.items())
        return pairs, sum(moved), len(changed), off

    def nearest_pair(pair: int, bonus_place: str) -> Scores:
        first, second = PAIRS[pair]
        choices = []
        for rolled in content.table_scores:
            one, other = unshifted(race, pair, rolled, bonus_place)
            for needed in (wanted[first] - one, other - wanted[second]):
                shift = max(-most, min(most, needed))
                choices.append({first: one + shift, second: other - shift})
        return min(choices, key=distance)

    plain = {name: score for pair in range(4) for name, score in nearest_pair(pair, "").items()}
    placed = (
        plain | nearest_pair(ATTRIBUTES.index(place) // 2, place) if place else plain
        for place in bonus_places(race)
    )
    return min(placed, key=distance)
