"""What a set of wants costs, for any pattern of them that PSAs teach. Patterns are bit masks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from starmuster.core.arithmetic import Points
from starmuster.frontiers.content.entries import Suite
from starmuster.frontiers.rules.prices import Training
from starmuster.frontiers.solve.suites import cheapest_suites
from starmuster.frontiers.solve.targets import MAX_TARGETS, Payment, Want, aptitude_in, payments

# The payments chosen so far, as a linked list.
Chain = tuple[Payment, "Chain"] | None
# Rows of BP, points and payments, in which more BP leave fewer points.
Frontier = list[tuple[Points, int, Chain]]


@dataclass(slots=True)
class Worked:
    """What the pricings of one set of wants have in common, worked out once."""

    # By a want's bit and its free level, the ways to pay if it is taught and if it is not.
    ways: dict[tuple[int, int], tuple[list[Payment], list[Payment]]] = field(default_factory=dict)
    # By the BP that plain wants take, then each want's bit, free level and whether it is taught.
    frontiers: dict[tuple[Points, ...], Frontier] = field(default_factory=dict)


class Pricing:
    """Prices once the suites on offer are settled.

    A want whose levels BP can buy goes into a knapsack. Any other is plain: all that BP can do
    for it is an Aptitude, and the best ones to take are simply those that save the most.
    """

    def __init__(
        self,
        training: Training,
        wants: Sequence[Want],
        offered: list[Suite],
        least_suites: Mapping[Suite, int],
        most_bp: Points,
        worked: Worked,
    ) -> None:
        aptitude = aptitude_in(training.content)
        self._most_bp, self._frontiers, ways = most_bp, worked.frontiers, worked.ways
        self.aptitude_bp = aptitude.points[0] if aptitude else 0
        self._most_aptitudes = int(most_bp // self.aptitude_bp) if self.aptitude_bp else 0
        self._suites_price, self.suites = cheapest_suites(offered, least_suites, wants, training)
        free = dict(training.levels)
        for suite, level in self.suites.items():
            free |= {n: max(level, free.get(n, 0)) for n in training.content.members[suite]}
        # Each want's bit, then its payment if taught, if not, and with an Aptitude.
        self._plain: list[tuple[int, Payment, Payment, Payment | None]] = []
        self._knapsack: list[tuple[int, int, list[Payment], list[Payment]]] = []
        self._untaught = self._suites_price
        # The wants for which being taught saves so much.
        self._by_saving: dict[int, int] = {}
        for index, want in sorted(enumerate(wants), key=lambda pair: -pair[1].level):
            bit, start = 1 << index, free.get(want.ref.key, 0)
            if (bit, start) not in ways:
                ways[bit, start] = (
                    payments(want, start, True, training, None, most_bp),
                    payments(want, start, False, training, aptitude, most_bp),
                )
            inside, outside = ways[bit, start]
            least = outside[0].bp_levels
            if outside[-1].bp_levels > least and len(self._knapsack) < MAX_TARGETS:
                self._knapsack.append((bit, start, inside, outside))
            else:
                apt = next((w for w in outside if w.aptitude and w.bp_levels == least), None)
                self._plain.append((bit, inside[0], outside[0], apt))
            self._untaught += outside[0].points
            saving = outside[0].points - inside[0].points
            self._by_saving[saving] = self._by_saving.get(saving, 0) | bit
        self._plain.sort(key=lambda row: row[3].points - row[2].points if row[3] else 0)
        self.knapsack_mask = sum(bit for bit, *_ in self._knapsack)
        self._fixed_bp = sum(outside.bp for _, _, outside, _ in self._plain)
        self._frontiers.setdefault((self._fixed_bp,), [(self._fixed_bp, 0, None)])

    def without_bp(self, taught: int) -> int:
        """The points, if BP pay for no more than they must."""
        points = self._untaught
        for saving, mask in self._by_saving.items():
            points -= saving * (taught & mask).bit_count()
        return points

    def with_most_bp(self, taught: int) -> int:
        """No way to spend BP leaves fewer points than this."""
        return self.plain_prices(taught)[-1] + self.frontier(taught)[-1][1]

    @cached_property
    def most_saved_by_bp(self) -> int:
        """BP save the most where nothing is taught."""
        plain, frontier = self.plain_prices(0), self.frontier(0)
        return self._untaught - min(
            plain[count] + points
            for count in range(len(plain))
            for place, (bp, points, _) in enumerate(frontier)
            if bp + count * self.aptitude_bp <= self._most_bp or not (place or count)
        )

    def plain_prices(self, taught: int) -> list[int]:
        """The price of the suites and the plain wants with no Aptitude, with one, and so on."""
        total, savings = self._suites_price, [0]
        for bit, inside, outside, apt in self._plain:
            if taught & bit:
                total += inside.points
            else:
                total += outside.points
                if apt and len(savings) <= self._most_aptitudes:
                    savings.append(savings[-1] + outside.points - apt.points)
        return [total - saving for saving in savings]

    def plain_payments(self, taught: int, aptitudes: int) -> list[Payment]:
        chosen = []
        for bit, inside, outside, apt in self._plain:
            if apt and aptitudes and not taught & bit:
                chosen.append(apt)
                aptitudes -= 1
            else:
                chosen.append(inside if taught & bit else outside)
        return chosen

    def frontier(self, taught: int) -> Frontier:
        key: tuple[Points, ...] = (self._fixed_bp,)
        for bit, start, inside, outside in self._knapsack:
            before, key = self._frontiers[key], (*key, bit, start, taught & bit)
            if key not in self._frontiers:
                self._frontiers[key] = self._extended(before, inside if taught & bit else outside)
        return self._frontiers[key]

    def _extended(self, frontier: Frontier, ways: list[Payment]) -> Frontier:
        best: dict[Points, tuple[int, Chain]] = {}
        for way in ways:
            for bp, points, chain in frontier:
                bp, points = bp + way.bp, points + way.points
                # The way with the fewest BP stays even past the limit, so that there always is one.
                if bp > self._most_bp and best:
                    break
                if bp not in best or points < best[bp][0]:
                    best[bp] = points, (way, chain)
        kept: Frontier = []
        for bp in sorted(best):
            if not kept or best[bp][0] < kept[-1][1]:
                kept.append((bp, *best[bp]))
        return kept
