"""Every way worth considering to reach a set of wants: PSAs, suites, Aptitudes and BP levels.

Sets of PSAs are tried in turn. Suites follow from what a set offers, and what BP pays for is a
small knapsack, solved once for each pattern of taught skills. Sets of wants are bit masks.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from starmuster.core.arithmetic import Points
from starmuster.frontiers.entries import Psa, Suite
from starmuster.frontiers.planning.suites import SuiteLevels, cheapest_suites
from starmuster.frontiers.planning.wants import MAX_TARGETS, Payment, Want, aptitude_in, payments
from starmuster.frontiers.prices import Training, profession_of

# BP, points, and the payments chosen as a linked list; fewer points for more BP.
_Chain = tuple[Payment, "_Chain"] | None
_Frontier = list[tuple[Points, int, _Chain]]


class Filling(NamedTuple):
    """The spare slots that go to one profession, and the bonus that they then give."""

    profession: str
    slots: int
    bonus: int


class Offer(NamedTuple):
    """One way to reach every want. `points` are skill points or XP."""

    bp: Points
    points: int
    psas: tuple[Psa, ...]
    filling: Filling
    pricing: "_Pricing"
    taught: int
    aptitudes: int
    chain: _Chain

    @property
    def suites(self) -> SuiteLevels:
        return self.pricing.suites

    def payments(self) -> list[Payment]:
        chosen = self.pricing.plain_payments(self.taught, self.aptitudes)
        link = self.chain
        while link:
            chosen.append(link[0])
            link = link[1]
        return sorted(chosen, key=lambda payment: payment.want.ref.key)


class _Pricing:
    """What each want costs, taught or not, once the suites on offer are settled."""

    def __init__(self, planner: "Planner", offered: list[Suite]) -> None:
        training, wants = planner.training, planner.wants
        self._most_bp = planner.most_bp
        self.price, self.suites = cheapest_suites(offered, planner.least_suites, wants, training)
        free = dict(training.levels)
        for suite, level in self.suites.items():
            free |= {n: max(level, free.get(n, 0)) for n in training.content.members[suite]}
        # A want with levels that BP pays goes to the knapsack; any other can only take an Aptitude.
        self.plain: list[tuple[int, Payment, Payment, Payment | None]] = []
        self._background: list[tuple[int, list[Payment], list[Payment]]] = []
        for index, want in sorted(enumerate(wants), key=lambda pair: -pair[1].level):
            start = free.get(want.ref.key, 0)
            inside = payments(want, start, True, training, None, planner.most_bp)
            outside = payments(want, start, False, training, planner.aptitude, planner.most_bp)
            if outside[-1].bp_levels and (want.bp_levels or len(self._background) < MAX_TARGETS):
                self._background.append((1 << index, inside, outside))
            else:
                apt = next((way for way in outside if way.aptitude and not way.bp_levels), None)
                self.plain.append((1 << index, inside[0], outside[0], apt))
        self.plain.sort(key=lambda row: row[3].points - row[2].points if row[3] else 0)
        self.background_mask = sum(bit for bit, _, _ in self._background)
        self._frontiers: dict[tuple[int, ...], _Frontier] = {(): [(0, 0, None)]}

    def plain_prices(self, taught: int, most_aptitudes: int) -> list[int]:
        """The price of the suites and the plain wants with no Aptitude, with one, and so on."""
        total, savings = self.price, [0]
        for bit, inside, outside, apt in self.plain:
            if taught & bit:
                total += inside.points
            else:
                total += outside.points
                if apt and len(savings) <= most_aptitudes:
                    savings.append(savings[-1] + outside.points - apt.points)
        return [total - saving for saving in savings]

    def plain_payments(self, taught: int, aptitudes: int) -> list[Payment]:
        chosen = []
        for bit, inside, outside, apt in self.plain:
            if apt and aptitudes and not taught & bit:
                chosen.append(apt)
                aptitudes -= 1
            else:
                chosen.append(inside if taught & bit else outside)
        return chosen

    def frontier(self, taught: int) -> _Frontier:
        key: tuple[int, ...] = ()
        for bit, inside, outside in self._background:
            before, key = self._frontiers[key], (*key, taught & bit)
            if key not in self._frontiers:
                self._frontiers[key] = self._extended(before, inside if taught & bit else outside)
        return self._frontiers[key]

    def _extended(self, frontier: _Frontier, ways: list[Payment]) -> _Frontier:
        best: dict[Points, tuple[int, _Chain]] = {}
        for way in ways:
            for bp, points, chain in frontier:
                bp, points = bp + way.bp, points + way.points
                # The way with the fewest BP stays even past the limit, so that there always is one.
                if bp > self._most_bp and best:
                    break
                if bp not in best or points < best[bp][0]:
                    best[bp] = points, (way, chain)
        kept: _Frontier = []
        for bp in sorted(best):
            if not kept or best[bp][0] < kept[-1][1]:
                kept.append((bp, *best[bp]))
        return kept


class Planner:
    """`training` holds what is already paid for; `least_suites` must be bought as well."""

    def __init__(
        self,
        training: Training,
        wants: Sequence[Want],
        least_suites: Mapping[Suite, int],
        most_bp: Points,
    ) -> None:
        content = training.content
        self.training = training
        self.wants = wants
        self.least_suites = least_suites
        self.most_bp = most_bp
        self.aptitude = aptitude_in(content)
        keys = {want.ref.key for want in wants}
        self._suites = [
            suite
            for suite in content.suites
            if (suite in least_suites or not keys.isdisjoint(content.members[suite]))
            and not training.bars(suite)
        ]
        # For each PSA, the wants that it teaches, then a bit for each useful suite that it offers.
        self._masks = {
            psa: sum(1 << n for n, want in enumerate(wants) if training.teaches(psa, want.ref))
            | self._suite_mask(content.suites_of[psa])
            for psa in content.psas
        }
        self._pricings: dict[int, _Pricing] = {}

    def _suite_mask(self, suites: Sequence[Suite]) -> int:
        return sum(1 << len(self.wants) + n for n, s in enumerate(self._suites) if s in suites)

    def offers(self, held: Sequence[Psa], profession: str | None = None) -> list[Offer]:
        """For each sum of BP and each profession bonus, the offer that needs the fewest points.

        It is empty if no PSAs that include `held` give the profession and the suites needed.
        """
        each = self.aptitude.points[0] if self.aptitude else 0
        most_aptitudes = int(self.most_bp // each) if each else len(self.wants)
        leaders: dict[
            tuple[_Pricing, int, int, int], tuple[int, tuple[Psa, ...], Filling, int]
        ] = {}
        for psas, mask, filling in self._psa_sets(held, profession):
            pricing = self._pricing(mask >> len(self.wants))
            for aptitudes, points in enumerate(pricing.plain_prices(mask, most_aptitudes)):
                key = (pricing, mask & pricing.background_mask, filling.bonus, aptitudes)
                if key not in leaders or points < leaders[key][0]:
                    leaders[key] = points, psas, filling, mask
        best: dict[tuple[Points, int], Offer] = {}
        for (pricing, _, bonus, aptitudes), (plain, psas, filling, mask) in leaders.items():
            for place, (bp, points, chain) in enumerate(pricing.frontier(mask)):
                bp, points = bp + aptitudes * each, points + plain
                if bp > self.most_bp and (place or aptitudes):
                    break
                rival = best.get((bp, bonus))
                if not rival or (points, len(psas)) < (rival.points, len(rival.psas)):
                    best[bp, bonus] = Offer(
                        bp, points, psas, filling, pricing, mask, aptitudes, chain
                    )
        return sorted(best.values(), key=lambda offer: (offer.bp + offer.points, len(offer.psas)))

    def _pricing(self, suite_bits: int) -> _Pricing:
        if suite_bits not in self._pricings:
            offered = [suite for n, suite in enumerate(self._suites) if suite_bits >> n & 1]
            self._pricings[suite_bits] = _Pricing(self, offered)
        return self._pricings[suite_bits]

    def _psa_sets(
        self, held: Sequence[Psa], profession: str | None
    ) -> Iterator[tuple[tuple[Psa, ...], int, Filling]]:
        """Smallest first, and only the first of those that come to the same thing."""
        content, masks = self.training.content, self._masks
        if any(suite not in self._suites for suite in self.least_suites):
            return
        needed, have = self._suite_mask(list(self.least_suites)), 0
        for psa in held:
            have |= masks[psa]
        spare = max(0, content.budgets.psa_slots - len(held))
        useful = self._useful(have) if spare else []
        fillings: dict[tuple[str, ...], Filling | None] = {}
        seen = set()
        for size in range(spare + 1):
            for added in combinations(useful, size):
                mask, kinds = have, tuple([content.profession_of[psa] for psa in added])
                for psa in added:
                    mask |= masks[psa]
                if kinds not in fillings:
                    fillings[kinds] = self._filling((*held, *added), spare - size, profession)
                filling = fillings[kinds]
                if filling and mask & needed == needed and (mask, filling.bonus) not in seen:
                    seen.add((mask, filling.bonus))
                    yield (*held, *added), mask, filling

    def _useful(self, have: int) -> list[Psa]:
        """Leaves out a PSA that adds no more than another of its profession."""
        profession_of = self.training.content.profession_of
        adds = {psa: mask & ~have for psa, mask in self._masks.items() if mask & ~have}
        kept: list[Psa] = []
        for psa in sorted(adds, key=lambda psa: -adds[psa].bit_count()):
            rivals = (other for other in kept if profession_of[other] == profession_of[psa])
            if all(adds[psa] & ~adds[other] for other in rivals):
                kept.append(psa)
        return sorted(kept, key=profession_of.__getitem__)

    def _filling(self, psas: tuple[Psa, ...], spare: int, profession: str | None) -> Filling | None:
        content = self.training.content
        best = None
        for name in [profession] if profession else list(content.professions.by_name):
            added = self.others_of(name, psas)[:spare] if spare else []
            result, bonus = profession_of([*psas, *added], content)
            if profession in (None, result) and (best is None or bonus > best.bonus):
                best = Filling(name, len(added), bonus)
            if not spare:
                break
        return best

    def others_of(self, profession: str, psas: Sequence[Psa]) -> list[Psa]:
        of = self.training.content.profession_of
        return [psa for psa, name in of.items() if name == profession and psa not in psas]
