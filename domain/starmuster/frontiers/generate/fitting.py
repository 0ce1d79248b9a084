"""Meets a request's scores and skills for one race, with as little strain as will do.

The strain grows from other PSAs and a few more years, through the best rolls, to disadvantages
and any age that the request allows. The last step is exhaustive, so it does not depend on a seed.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from starmuster.core.arithmetic import Points
from starmuster.core.stream import Stream
from starmuster.frontiers.entries import (
    ATTRIBUTES,
    PAIRS,
    Psa,
    Role,
)
from starmuster.frontiers.evaluate.character import Character
from starmuster.frontiers.generate.burdens import burdens
from starmuster.frontiers.generate.demands import Demands
from starmuster.frontiers.generate.draft import Draft, held_at
from starmuster.frontiers.generate.means import Fit, Means
from starmuster.frontiers.generate.rolling import natural_years, role_psas
from starmuster.frontiers.planning.optimizer import MAX_PLANNED_BP
from starmuster.frontiers.planning.planner import Offer, Planner
from starmuster.frontiers.planning.wants import aptitude_in, wants_of
from starmuster.frontiers.prices import (
    Training,
)
from starmuster.frontiers.scores import Scores, can_be_rolled

_A_FEW_YEARS, _MANY_YEARS = 5, 15
_SHORTLIST = 6

# Offers by all that they depend on, which most races have in common.
OfferBook = dict[Any, list[Offer]]


class Fitter:
    """`base` is the request's base, examined as one race."""

    def __init__(self, base: Character, demands: Demands, book: OfferBook) -> None:
        content, race = base.content, base.race
        self._base, self._demands, self._book = base, demands, book
        self._content = content
        self._youngest = max(0, demands.youngest - race.prime_age)
        self._oldest = min(demands.oldest, race.lifespan) - race.prime_age
        self._means = Means(base, demands)
        self._burdens = burdens([held for _, held in base.disadvantages], content, base.options)
        training = Training(content, race, (), base.qualities)
        find = content.skill_index.find
        targets = [(find(name, None, race), level) for name, level in demands.skills.items()]
        wants = wants_of(targets, base.purchases, training.levels)
        suites = {suite: level for _, suite, level in base.listed_suites if level}
        ages, burden = range(self._youngest, self._oldest + 1), max(self._burdens)
        most_bp = min(self._means.most_bp(burden), MAX_PLANNED_BP)
        self._planner = Planner(training, wants, suites, most_bp)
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

    def _attempts(
        self, natural: Scores, years: int, psa_sets: list[Sequence[Psa]]
    ) -> Iterator[Fit | None]:
        def span(more: int) -> range:
            return range(years, min(years + more, self._oldest) + 1)

        def shortlists(first: int) -> Iterator[list[Offer]]:
            return (self._offers(held, False) for held in psa_sets[first:])

        for more in (_A_FEW_YEARS, _MANY_YEARS):
            for offers in shortlists(0):
                yield self._search([natural], offers, span(more), 0)
        starts, most = self._means.best_starts(span(_MANY_YEARS)[-1]), max(self._burdens)
        for burden in (0, most):
            for offers in shortlists(1):
                yield self._search(starts, offers, span(_MANY_YEARS), burden)
        if years + _MANY_YEARS < self._oldest:
            starts = self._means.best_starts(self._oldest)
            yield self._search(starts, self._offers(psa_sets[-1], False), span(self._oldest), most)
        offers = self._offers(psa_sets[-1], True)
        yield self._search(starts, offers, span(self._oldest), most)
        if self._youngest < years:
            # Under a pack's aging, a year may take more than it gives.
            youngest = range(self._youngest, self._youngest + 1)
            yield self._search(self._means.best_starts(youngest[0]), offers, youngest, most)

    def draft(self, role: Role, rolls: list[int], stream: Stream) -> Draft | None:
        content, demands = self._content, self._demands
        if self._hopeless:
            return None
        years = min(self._youngest + natural_years(demands.earned_xp, stream), self._oldest)
        natural = self._means.spread.drawn(self._means.needs_at(years), role, rolls, stream)
        liked = role_psas(role, demands.psas, demands.profession, content, stream)
        psa_sets: list[Sequence[Psa]] = [liked, liked[: len(demands.psas) + 1], demands.psas]
        fit = next(filter(None, self._attempts(natural, years, psa_sets)), None)
        if fit is None:
            return None
        fit = next(
            filter(self._means.holds, (fit._replace(burden=points) for points in self._burdens))
        )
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
        for entry, level in self._burdens[fit.burden]:
            draft.disadvantages.append(held_at(entry, level, stream.pick(entry.examples)))
        for paid in offer.payments():
            ref = paid.want.ref
            if paid.points or paid.bp_levels or ref.key in draft.skills:
                draft.skills[ref.key] = ref, paid.level, paid.bp_levels
            if paid.aptitude and aptitude:
                draft.advantages.append(held_at(aptitude, 1, ref.label, ref))
        return draft
