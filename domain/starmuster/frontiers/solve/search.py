"""Every way worth considering to reach a set of wants: PSAs, suites, Aptitudes and BP levels.

Sets of PSAs are tried in turn. Suites follow from what a set offers, and what BP pays for is a
small knapsack, solved once for each pattern of taught skills. Sets of wants are bit masks.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from starmuster.core.arithmetic import Points
from starmuster.frontiers.content.entries import Psa, Suite
from starmuster.frontiers.rules.prices import Training, profession_of
from starmuster.frontiers.solve.pricing import Chain, Pricing, Worked
from starmuster.frontiers.solve.suites import SuiteLevels
from starmuster.frontiers.solve.targets import Payment, Want


class Filling(NamedTuple):
    """The spare slots that go to one profession, and the bonus that they then give."""

    profession: str
    slots: int
    bonus: int


class _PsaSet(NamedTuple):
    psas: tuple[Psa, ...]
    filling: Filling
    pricing: Pricing
    taught: int


class Offer(NamedTuple):
    """One way to reach every want. `points` are skill points or XP."""

    bp: Points
    points: int
    psas: tuple[Psa, ...]
    filling: Filling
    pricing: Pricing
    taught: int
    aptitudes: int
    chain: Chain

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
        self._training = training
        self._wants = wants
        self._least_suites = least_suites
        self._most_bp = most_bp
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
        self._worked = Worked()
        self._pricings: dict[int, Pricing] = {}

    def _suite_mask(self, suites: Sequence[Suite]) -> int:
        return sum(1 << len(self._wants) + n for n, s in enumerate(self._suites) if s in suites)

    def offers(
        self,
        held: Sequence[Psa],
        profession: str | None = None,
        *,
        most_points: int | None = None,
        shortlist: int | None = None,
    ) -> list[Offer]:
        """For each sum of BP and each profession bonus, the offer that needs the fewest points.

        There is none if no PSAs that include `held` give the profession and the suites needed.
        Offers past `most_points`, less their bonus, may be left out. With a `shortlist`, only
        so many sets of PSAs are tried, which is quicker and may miss the best.
        """
        leaders: dict[tuple[Pricing, int, int, int], tuple[int, _PsaSet]] = {}
        for chosen in self._contenders(held, profession, most_points, shortlist):
            pricing, taught = chosen.pricing, chosen.taught
            for aptitudes, points in enumerate(pricing.plain_prices(taught)):
                key = (pricing, taught & pricing.knapsack_mask, chosen.filling.bonus, aptitudes)
                if key not in leaders or points < leaders[key][0]:
                    leaders[key] = points, chosen
        best: dict[tuple[Points, int], Offer] = {}
        for (*_, bonus, aptitudes), (plain, (psas, filling, pricing, taught)) in leaders.items():
            for place, (bp, points, chain) in enumerate(pricing.frontier(taught)):
                bp, points = bp + aptitudes * pricing.aptitude_bp, points + plain
                if bp > self._most_bp and (place or aptitudes):
                    break
                rival = best.get((bp, bonus))
                if not rival or (points, len(psas)) < (rival.points, len(rival.psas)):
                    best[bp, bonus] = Offer(
                        bp, points, psas, filling, pricing, taught, aptitudes, chain
                    )
        return sorted(best.values(), key=lambda offer: (offer.bp + offer.points, len(offer.psas)))

    def could_fit(self, most_points: int) -> bool:
        """False if not even every PSA at once would do, which takes no search to see."""
        pricing = self._pricing((1 << len(self._suites)) - 1)
        bonus = max(self._training.content.budgets.profession_bonus, default=0)
        taught, budget = (1 << len(self._wants)) - 1, most_points + bonus
        return pricing.without_bp(taught) <= budget or pricing.with_most_bp(taught) <= budget

    def can_choose(self, held: Sequence[Psa], profession: str | None) -> bool:
        return any(self._psa_sets(held, profession))

    def _contenders(
        self,
        held: Sequence[Psa],
        profession: str | None,
        most_points: int | None,
        shortlist: int | None,
    ) -> list[_PsaSet]:
        """Leaves out a set that, even with BP and its bonus, loses to another with neither."""
        sets = list(self._psa_sets(held, profession))
        if len(sets) < 2:
            return sets
        prices = [chosen.pricing.without_bp(chosen.taught) for chosen in sets]
        ceiling = min(prices if most_points is None else [*prices, most_points])
        net = [price - chosen.filling.bonus for price, chosen in zip(prices, sets, strict=True)]
        places = sorted(sorted(range(len(sets)), key=net.__getitem__)[:shortlist])
        return [sets[n] for n in places if net[n] - sets[n].pricing.most_saved_by_bp <= ceiling]

    def _pricing(self, suite_bits: int) -> Pricing:
        if suite_bits not in self._pricings:
            offered = [suite for n, suite in enumerate(self._suites) if suite_bits >> n & 1]
            self._pricings[suite_bits] = Pricing(
                self._training,
                self._wants,
                offered,
                self._least_suites,
                self._most_bp,
                self._worked,
            )
        return self._pricings[suite_bits]

    def _psa_sets(self, held: Sequence[Psa], profession: str | None) -> Iterator[_PsaSet]:
        """Smallest first, and only the first of those that come to the same thing."""
        content, masks = self._training.content, self._masks
        if any(suite not in self._suites for suite in self._least_suites):
            return
        needed, have = self._suite_mask(list(self._least_suites)), 0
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
                    pricing = self._pricing(mask >> len(self._wants))
                    yield _PsaSet((*held, *added), filling, pricing, mask)

    def _useful(self, have: int) -> list[Psa]:
        """Leaves out a PSA that adds no more than another of its profession."""
        profession_of = self._training.content.profession_of
        adds = {psa: mask & ~have for psa, mask in self._masks.items() if mask & ~have}
        kept: list[Psa] = []
        for psa in sorted(adds, key=lambda psa: -adds[psa].bit_count()):
            rivals = (other for other in kept if profession_of[other] == profession_of[psa])
            if all(adds[psa] & ~adds[other] for other in rivals):
                kept.append(psa)
        return sorted(kept, key=profession_of.__getitem__)

    def _filling(self, psas: tuple[Psa, ...], spare: int, profession: str | None) -> Filling | None:
        content = self._training.content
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
        of = self._training.content.profession_of
        return [psa for psa, name in of.items() if name == profession and psa not in psas]
