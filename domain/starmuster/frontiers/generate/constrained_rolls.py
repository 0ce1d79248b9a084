"""Starting scores under constraints: dice drawn from the outcomes that fit."""

from collections.abc import Iterator

from starmuster.core.stream import Stream
from starmuster.frontiers.content.entries import PAIRS, Race, Role
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.generate.roles import liked_shift
from starmuster.frontiers.rules.scores import Scores, bonus_places, unshifted

_MIND = PAIRS.index(("INT", "LOG"))

# For each roll that is possible: the pair before any shift, and the least and most shift.
_Outcomes = dict[int, tuple[int, int, int, int]]


class Spread:
    """The scores that one race can roll, given those that a base fixes."""

    def __init__(self, race: Race, given: Scores, content: FrontiersContent) -> None:
        self._race, self._given, self._content = race, given, content
        plain = [self._outcomes(pair, "") for pair in range(len(PAIRS))]
        placed = {
            place: [
                self._outcomes(pair, place) if place in names else plain[pair]
                for pair, names in enumerate(PAIRS)
            ]
            for place in bonus_places(race)
        }
        # By the score that holds the race's free bonus, each pair's outcomes.
        self.by_place = {place: pairs for place, pairs in placed.items() if all(pairs)}

    def _outcomes(self, pair: int, bonus_place: str) -> _Outcomes:
        (first, second), most, given = PAIRS[pair], self._content.rolls.most_shift, self._given
        outcomes = {}
        for rolled in self._content.table_scores:
            one, other = unshifted(self._race, pair, rolled, bonus_place)
            low, high = -most, most
            if first in given:
                low, high = max(low, given[first] - one), min(high, given[first] - one)
            if second in given:
                low, high = max(low, other - given[second]), min(high, other - given[second])
            if low <= high:
                outcomes[rolled] = one, other, low, high
        return outcomes

    def drawn(self, needs: Scores, role: Role, rolls: list[int], stream: Stream) -> Scores:
        """A roll that comes as near to the needs as any stands; another is drawn from those."""
        places = sorted(self.by_place, key=lambda place: place != role.attributes[0])
        place = min(places, key=lambda place: _lack(self._best(place, needs), needs))
        scores: Scores = {}
        for pair, outcomes in enumerate(self.by_place[place]):
            liked = liked_shift(pair, role, self._content, stream)
            splits = {n: _split(pair, outcome, needs, liked) for n, outcome in outcomes.items()}
            lacks = {rolled: _lack(split, needs) for rolled, split in splits.items()}
            least = min(lacks.values())
            faces = [rolled for rolled in self._content.score_by_roll if lacks.get(rolled) == least]
            scores |= splits[rolls[pair] if rolls[pair] in faces else stream.pick(faces)]
        return scores

    def _best(self, place: str, needs: Scores) -> Scores:
        scores: Scores = {}
        for pair, outcomes in enumerate(self.by_place[place]):
            scores |= _split(pair, outcomes[max(outcomes)], needs, 0)
        return scores

    def best(self, needs: Scores) -> Iterator[Scores]:
        """The best rolls, with every split of INT and LOG, since those two set the budgets."""
        for place, pairs in self.by_place.items():
            scores = self._best(place, needs)
            one, other, low, high = pairs[_MIND][max(pairs[_MIND])]
            for shift in range(low, high + 1):
                yield scores | {"INT": one + shift, "LOG": other - shift}


def _lack(scores: Scores, needs: Scores) -> int:
    return sum([needs[name] - score for name, score in scores.items() if needs[name] > score])


def _split(pair: int, outcome: tuple[int, int, int, int], needs: Scores, liked: int) -> Scores:
    """Of the shifts that leave the least to raise, the nearest to the one liked."""
    (first, second), (one, other, low, high) = PAIRS[pair], outcome
    _, shift, _ = sorted((needs[first] - one, other - needs[second], liked))
    shift = max(low, min(shift, high))
    return {first: one + shift, second: other - shift}
