"""Finds starting scores, and a split between BP and XP, that pay for what a block shows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from starmuster.core.arithmetic import Points
from starmuster.frontiers.content.entries import PAIRS, Race
from starmuster.frontiers.content.indexes import SkillRef
from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.rules.prices import (
    Held,
    Training,
    contact_count,
    own_bp,
    own_skill_points,
    tenth,
)
from starmuster.frontiers.rules.scores import Scores, bonus_places, unshifted
from starmuster.frontiers.schemas.options import FrontiersOptions

# Bounds the search. No character has nearly this many BP to spend on one thing.
_MOST_BP = 60
# A pair that no roll can give fits worse than any wrong count of contacts.
_UNROLLED = 10
_CONTACTS = {"PER": "friends", "LDR": "acquaintances"}

Skills = list[tuple[SkillRef, int]]


class Start(NamedTuple):
    """`by_bp` holds the raises that the block's contacts show to have come from BP."""

    scores: Scores
    by_bp: Scores
    # The most that BP may add without giving more contacts than the block shows.
    most_bp: Scores
    # How badly it fits: 1 for each count of contacts that it cannot give.
    missed: int


class Payment(NamedTuple):
    """`over` is the points that are lacking; `spare` is the XP left."""

    over: Points
    spare: int
    starting: Scores
    bp_raises: Scores
    xp_raises: Scores
    bp_levels: dict[str, int]


@dataclass
class Purse:
    """`targets` holds the scores and racial abilities to reach before age takes its toll."""

    content: FrontiersContent
    options: FrontiersOptions
    race: Race
    qualities: list[Held]
    targets: Scores
    claims: Mapping[str, int]
    # From disadvantages, less advantages.
    bp: Points
    xp: int

    def __post_init__(self) -> None:
        starts = [start for place in bonus_places(self.race) for start in self._starts(place)]
        fewest = min(map(self._raised, starts))
        alike = {
            (s.scores["INT"], s.scores["LOG"], sum(s.by_bp.values())): s
            for s in starts[::-1]
            if self._raised(s) == fewest
        }
        self._likely = list(alike.values())[::-1]

    def pay(self, training: Training, skills: Skills, suites: int, bonus: int) -> Payment:
        """`training` holds the suites, whose price is `suites`; `bonus` is the profession's."""
        price = suites + sum(
            training.price(ref, training.levels.get(ref.key, 0), level) for ref, level in skills
        )
        savings = _savings(training, skills)
        tried = (self._with(start, savings, price - bonus) for start in self._likely)
        return min((payment for payments in tried for payment in payments), key=self._misfit)

    def _misfit(self, payment: Payment) -> tuple[Points, int]:
        unspent = self.claims.get("unspent")
        return payment.over, -payment.spare if unspent is None else abs(payment.spare - unspent)

    def _raised(self, start: Start) -> tuple[int, int]:
        raised = sum(self.targets[name] - score for name, score in start.scores.items())
        return start.missed, raised

    def _with(
        self, start: Start, savings: dict[Points, tuple[int, dict[str, int]]], price: int
    ) -> Iterator[Payment]:
        """For each sum that BP could put into skills; what is left of them raises scores."""
        base = self.content.abilities_of[self.race] | start.scores
        needed = {
            name: n for name, score in self.targets.items() if (n := score - (base[name] or 0)) > 0
        }
        bp = own_bp(start.scores["INT"], self.content, self.options) + self.bp
        bp -= sum(start.by_bp.values())
        for cost, (saved, bp_levels) in savings.items():
            if cost and cost > bp:
                continue
            by_bp, left = dict(start.by_bp), max(0, int(bp - cost))
            # LOG first, since it may bring a skill point.
            for name in sorted(needed, key=lambda name: name != "LOG"):
                room = min(needed[name], start.most_bp.get(name, needed[name])) - by_bp.get(name, 0)
                if points := min(left, room):
                    by_bp[name], left = by_bp.get(name, 0) + points, left - points
            by_xp = {
                name: n for name, points in needed.items() if (n := points - by_bp.get(name, 0))
            }
            logic = start.scores["LOG"] + by_bp.get("LOG", 0)
            drawn = max(0, price - saved - own_skill_points(logic, self.content, self.options))
            spare = self.xp - drawn - sum(by_xp.values())
            # XP that the block shows as spent take over raises from BP.
            for name in [name for name in by_bp if name != "LOG"]:
                optional = by_bp[name] - start.by_bp.get(name, 0)
                if (moved := min(optional, spare - self.claims.get("unspent", spare))) > 0:
                    by_bp[name], by_xp[name] = by_bp[name] - moved, by_xp.get(name, 0) + moved
                    spare -= moved
            by_bp = {name: points for name, points in by_bp.items() if points}
            over = max(0, -spare) + max(0, -bp)
            yield Payment(over, max(0, spare), start.scores, by_bp, by_xp, bp_levels)

    def _starts(self, place: str) -> Iterator[Start]:
        for pairs in product(*(self._pair_starts(pair, place) for pair in range(len(PAIRS)))):
            yield Start(
                {name: n for pair in pairs for name, n in pair.scores.items()},
                {name: n for pair in pairs for name, n in pair.by_bp.items()},
                {name: n for pair in pairs for name, n in pair.most_bp.items()},
                sum(pair.missed for pair in pairs),
            )

    def _pair_starts(self, pair: int, place: str) -> list[Start]:
        """From the highest roll that fits. INT gives BP, so each tenth of it is tried."""
        first, second = PAIRS[pair]
        most, targets = self.content.rolls.most_shift, self.targets
        best = Start({first: targets[first], second: targets[second]}, {}, {}, _UNROLLED)
        for rolled in reversed(self.content.table_scores):
            one, other = unshifted(self.race, pair, rolled, place)
            shifts = range(max(-most, other - targets[second]), min(most, targets[first] - one) + 1)
            choices = [{first: one + n, second: other - n} for n in sorted(shifts, key=abs)]
            if choices and first == "INT":
                choices.sort(key=lambda scores: -scores["INT"])
                by_tenth = {tenth(scores["INT"], self.options): scores for scores in choices}
                return list(map(self._start, by_tenth.values()))
            starts = [best, *map(self._start, choices)]
            best = min(starts, key=lambda start: (start.missed, sum(start.by_bp.values())))
            if not best.missed:
                break
        return [best]

    def _start(self, scores: Scores) -> Start:
        """Contacts count BP raises and not XP, so those claimed say which paid."""
        start = Start(scores, {}, {}, 0)
        for name, noun in _CONTACTS.items():
            if name not in scores or noun not in self.claims:
                continue
            fitting = [
                points
                for points in range(min(self.targets[name] - scores[name], _MOST_BP) + 1)
                if contact_count(scores[name] + points, self.qualities, self.options)
                == self.claims[noun]
            ]
            if fitting:
                start.by_bp[name], start.most_bp[name] = fitting[0], fitting[-1]
            else:
                start = start._replace(missed=start.missed + 1)
        return start


def _savings(training: Training, skills: Skills) -> dict[Points, tuple[int, dict[str, int]]]:
    """By BP spent: the most skill points that they save, and the levels that they buy."""
    best: dict[Points, tuple[int, dict[str, int]]] = {0: (0, {})}
    for ref, level in skills:
        free, earlier = training.levels.get(ref.key, 0), list(best.items())
        for reached in range(free + 1, level + 1) if training.open_to_bp(ref) else ():
            cost, saving = training.bp_price(free, reached), training.price(ref, free, reached)
            for spent, (saved, levels) in earlier:
                total = spent + cost
                if total <= _MOST_BP and saved + saving > best.get(total, (0,))[0]:
                    best[total] = saved + saving, levels | {ref.key: reached - free}
    return dict(sorted(best.items()))
