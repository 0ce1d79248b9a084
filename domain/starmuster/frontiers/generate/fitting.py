"""Meets a request's scores and skills for one race, with as little strain as will do.

The strain grows from other PSAs and a few more years, through the best rolls, to disadvantages
and any age that the request allows. The last step is exhaustive, so it does not depend on a seed.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cached_property, partial
from typing import Any

from starmuster.core.arithmetic import Points
from starmuster.core.stream import Stream
from starmuster.frontiers.content.entries import ATTRIBUTES, PAIRS, Psa, Role
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.generate.affordability import Fit, Means
from starmuster.frontiers.generate.draft import Draft, held_at
from starmuster.frontiers.generate.extra_disadvantages import LIGHT_BURDEN, Burdens
from starmuster.frontiers.generate.roles import natural_years, role_psas
from starmuster.frontiers.rules.prices import Training
from starmuster.frontiers.rules.scores import Scores, can_be_rolled
from starmuster.frontiers.solve.constraints import Demands
from starmuster.frontiers.solve.search import Offer, Planner
from starmuster.frontiers.solve.targets import MAX_PLANNED_BP, Want, aptitude_in, wants_of

_A_FEW_YEARS, _MANY_YEARS = 5, 15
_SHORTLIST = 6

# Offers by all that they depend on, which most races have in common.
OfferBook = dict[Any, list[Offer]]


class Strain(Enum):
    """How far to go. Each is tried only when no race meets the request with the one before."""

    # A few disadvantages, and a base's skills paid for as it says.
    LIGHT = auto()
    # Any disadvantages, and a base's skills paid for in any way.
    HEAVY = auto()
    # The same, with BP paying for every level that they can, which needs no knapsack.
    UTMOST = auto()

    def applied_to(self, want: Want, training: Training) -> Want:
        if self is Strain.UTMOST and training.open_to_bp(want.ref):
            return Want(want.ref, want.level, max(want.level, 1))
        return want if self is Strain.LIGHT else want._replace(flexible=True)


class Fitter:
    """`base` is the request's base, examined as one race."""

    def __init__(self, base: Character, demands: Demands, strain: Strain, book: OfferBook) -> None:
        content, race = base.content, base.race
        self._base, self._demands, self._book = base, demands, book
        self._content, self._strain = content, strain
        self._youngest = max(0, demands.youngest - race.prime_age)
        self._oldest = min(demands.oldest, race.lifespan) - race.prime_age
        self._means = Means(base, demands)
        taken = [held for _, held in base.disadvantages]
        self._burdens = Burdens(taken, content, base.options, light=strain is Strain.LIGHT)
        training = Training(content, race, (), base.qualities)
        find = content.skill_index.find
        targets = [(find(name, None, race), level) for name, level in demands.skills.items()]
        wants = wants_of(targets, base.purchases, training.levels)
        wants = tuple(strain.applied_to(want, training) for want in wants)
        ages, burden = range(self._youngest, self._oldest + 1), self._burdens.sums[-1]
        most_bp = self._means.most_bp(burden)
        if strain is not Strain.UTMOST:
            most_bp = min(most_bp, MAX_PLANNED_BP)
        self._planner = Planner(training, wants, base.bought_suites, most_bp)
        self._most_points = self._means.most_points(ages, burden)
        self._hopeless = not self._planner.could_fit(self._most_points)
        free = tuple(training.levels.get(want.ref.key) for want in wants)
        self._plan_key = (wants, free, content.bonus_skills[race], tuple(sorted(training.favoured)))

    def has_rolls(self) -> bool:
        """Whether the race can start with the scores that the base fixes."""
        return bool(self._means.spread.by_place)

    def has_slots(self) -> bool:
        """Whether some PSAs hold those asked for, the profession and the base's suites."""
        return self._planner.can_choose(self._demands.psas, self._demands.profession)

    def has_room_for_contacts(self) -> bool:
        return self._means.has_room_for_contacts

    def _offers(self, held: Sequence[Psa], exact: bool) -> list[Offer]:
        key = (self._plan_key, tuple(held), exact and self._most_points)
        if key not in self._book:
            self._book[key] = self._planner.offers(
                held,
                self._demands.profession,
                most_points=self._most_points if exact else None,
                shortlist=None if exact else _SHORTLIST,
            )
        return self._book[key]

    def _search(
        self, starts: Sequence[Scores], offers: list[Offer], years: range, burden: Points
    ) -> Fit | None:
        """The youngest fit. A year gives more XP than it costs, so the last year is the test."""
        found = None
        for starting in starts:
            for offer in self._means.promising(starting, offers, years[-1], burden):
                fit = Fit(starting, years[-1], offer, burden)
                if self._means.holds(fit):
                    first = bisect_left(years[:-1], True, key=partial(self._means.holds_at, fit))
                    found, years = fit._replace(years=years[first]), years[:first]
                    if not years:
                        return found
        return found

    def _light_attempts(
        self, natural: Scores, years: int, psa_sets: list[Sequence[Psa]]
    ) -> Iterator[Fit | None]:
        def span(more: int) -> range:
            return range(years, min(years + more, self._oldest) + 1)

        def shortlists(first: int) -> Iterator[list[Offer]]:
            return (self._offers(held, False) for held in psa_sets[first:])

        for more in (_A_FEW_YEARS, _MANY_YEARS):
            for offers in shortlists(0):
                yield self._search([natural], offers, span(more), 0)
        starts, most = self._means.best_starts(span(_MANY_YEARS)[-1]), self._burdens.sums[-1]
        for burden in (0, most):
            for offers in shortlists(1):
                yield self._search(starts, offers, span(_MANY_YEARS), burden)
        if years + _MANY_YEARS < self._oldest:
            starts = self._means.best_starts(self._oldest)
            yield self._search(starts, self._offers(psa_sets[-1], False), span(self._oldest), most)
        yield self._exhaustive(years, most)

    def _exhaustive(self, years: int, burden: Points) -> Fit | None:
        offers = self._offers(self._demands.psas, True)
        # Under a pack's aging, a year may take more than it gives.
        for ages in (range(years, self._oldest + 1), range(self._youngest, self._youngest + 1)):
            if fit := self._search(self._means.best_starts(ages[-1]), offers, ages, burden):
                return fit
        return None

    @cached_property
    def _heavy_burden(self) -> Points | None:
        """About the least that is enough at any age, so that years are spent before BP are."""
        sums = self._burdens.sums
        doubled = (LIGHT_BURDEN << n for n in range(int(sums[-1]).bit_length()))
        steps = [0, *(sums[bisect_left(sums, n)] for n in doubled if n < sums[-1]), sums[-1]]

        def is_enough(burden: Points) -> bool:
            return self._exhaustive(self._oldest, burden) is not None

        if not is_enough(steps[-1]):
            return None
        return steps[bisect_left(steps[:-1], True, key=is_enough)]

    def _fit(self, natural: Scores, years: int, liked: list[Psa]) -> Fit | None:
        asked = self._demands.psas
        if self._strain is Strain.LIGHT:
            psa_sets: list[Sequence[Psa]] = [liked, liked[: len(asked) + 1], asked]
            return next(filter(None, self._light_attempts(natural, years, psa_sets)), None)
        return None if self._heavy_burden is None else self._exhaustive(years, self._heavy_burden)

    def draft(self, role: Role, rolls: list[int], stream: Stream) -> Draft | None:
        content, demands = self._content, self._demands
        if self._hopeless:
            return None
        years = min(self._youngest + natural_years(demands.earned_xp, stream), self._oldest)
        natural = self._means.spread.drawn(self._means.needs_at(years), role, rolls, stream)
        liked = role_psas(role, demands.psas, demands.profession, content, stream)
        fit = self._fit(natural, years, liked)
        if fit is None:
            return None
        sums = self._burdens.sums
        least = bisect_left(sums, True, key=partial(self._means.holds_under, fit))
        fit = fit._replace(burden=sums[least])
        # Luck that turned out not to be needed goes back to the dice.
        for pair in PAIRS if fit.starting is not natural else ():
            humbler = fit._replace(starting=fit.starting | {name: natural[name] for name in pair})
            if can_be_rolled(humbler.starting, self._base.race, content) and self._means.holds(
                humbler
            ):
                fit = humbler
        return self._drafted(fit, liked, stream)

    def _drafted(self, fit: Fit, liked: list[Psa], stream: Stream) -> Draft:
        base, offer, aptitude = self._base, fit.offer, aptitude_in(self._content)
        others = self._planner.others_of(offer.filling.profession, offer.psas)
        others = sorted(stream.sample(others, len(others)), key=lambda psa: psa not in liked)
        draft = Draft(
            base.race,
            fit.years,
            {name: fit.starting[name] for name in ATTRIBUTES},
            [*offer.psas, *others[: offer.filling.slots]],
            dict(self._means.by_bp),
            dict(self._means.by_xp),
            [held for _, held in base.advantages],
            [held for _, held in base.disadvantages],
            {suite: level for _, suite, level in base.listed_suites} | offer.suites,
            {p.ref.key: (p.ref, p.level, p.by_bp - p.free) for p in base.purchases},
            frozenset(
                (*self._means.by_bp, *self._means.by_xp, *(p.ref.key for p in base.purchases))
            ),
        )
        lacks = self._means.lacks(fit.starting, fit.years)
        by_bp = self._means.raises_by_bp(fit, lacks) or {}
        by_xp = {name: lack - by_bp.get(name, 0) for name, lack in lacks.items()}
        for raises, more in ((draft.bp_raises, by_bp), (draft.xp_raises, by_xp)):
            raises |= {name: raises.get(name, 0) + n for name, n in more.items() if n > 0}
        draft.disadvantages += self._burdens.worth(fit.burden, stream)
        for paid in offer.payments():
            ref = paid.want.ref
            if paid.points or paid.bp_levels or ref.key in draft.skills:
                draft.skills[ref.key] = ref, paid.level, paid.bp_levels
            if paid.aptitude and aptitude:
                draft.advantages.append(held_at(aptitude, 1, ref.label, ref))
        return draft
