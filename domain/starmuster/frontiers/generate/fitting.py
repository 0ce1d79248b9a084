"""Meets a request's scores and skills for one race, with as little strain as will do.

The strain grows from other PSAs and a few more years, through the best rolls, to disadvantages
and any age that the request allows. The last step is exhaustive, so it does not depend on a seed.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from starmuster.core.arithmetic import Points
from starmuster.core.stream import Stream
from starmuster.frontiers.entries import (
    ATTRIBUTES,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    PAIRS,
    PHYSICAL,
    Psa,
    Role,
)
from starmuster.frontiers.evaluate.character import Character
from starmuster.frontiers.generate.burdens import burdens
from starmuster.frontiers.generate.demands import Demands
from starmuster.frontiers.generate.draft import Draft, held_at
from starmuster.frontiers.generate.rolling import natural_years, role_psas
from starmuster.frontiers.generate.spread import Spread
from starmuster.frontiers.planning.optimizer import MAX_PLANNED_BP
from starmuster.frontiers.planning.planner import Offer, Planner
from starmuster.frontiers.planning.wants import wants_of
from starmuster.frontiers.prices import (
    Training,
    contact_count,
    logic_raises,
    own_bp,
    own_skill_points,
)
from starmuster.frontiers.scores import Scores, can_be_rolled

_A_FEW_YEARS, _MANY_YEARS = 5, 15

# Offers by all that they depend on, which most races have in common.
OfferBook = dict[Any, list[Offer]]


class _Fit(NamedTuple):
    starting: Scores
    years: int
    offer: Offer
    burden: Points


class Fitter:
    """`base` is the request's base, examined as one race."""

    def __init__(self, base: Character, demands: Demands, book: OfferBook) -> None:
        content, race = base.content, base.race
        self._base, self._demands, self._book = base, demands, book
        self._content, self._options = content, base.options
        self._youngest = max(0, demands.youngest - race.prime_age)
        self._oldest = min(demands.oldest, race.lifespan) - race.prime_age
        given, self._by_bp, self._by_xp = (
            {name: number for name, (_, number) in numbers.items()}
            for numbers in base.numbers.values()
        )
        self.spread = Spread(race, given, content)
        self._racial = {name: n for name, n in content.abilities_of[race].items() if n is not None}
        self._for_contacts = self._scores_for_contacts()
        self._needs = self._unaged_needs()
        taken = [held for _, held in base.disadvantages]
        self._burdens = burdens(taken, content, base.options)
        self._spare_bp = sum(held.points for held in taken) - sum(self._by_bp.values())
        self._spare_bp -= sum(held.points for _, held in base.advantages)
        self._spare_xp = demands.earned_xp - sum(self._by_xp.values())
        training = Training(content, race, (), base.qualities)
        find = content.skill_index.find
        targets = [(find(name, None, race), level) for name, level in demands.skills.items()]
        wants = wants_of(targets, base.purchases, training.levels)
        suites = {suite: level for _, suite, level in base.listed_suites if level}
        most_bp = own_bp(HIGHEST_SCORE, content, base.options) + self._spare_bp + max(self._burdens)
        self._planner = Planner(training, wants, suites, max(0, min(most_bp, MAX_PLANNED_BP)))
        free = tuple(training.levels.get(want.ref.key) for want in wants)
        self._plan_key = (wants, free, content.bonus_skills[race], tuple(sorted(training.favoured)))

    def _scores_for_contacts(self) -> Scores:
        """The starting scores that the base's named contacts need, unless BP make them up."""
        base, needs = self._base, {}
        for name, kind in (("PER", "friend"), ("LDR", "acquaintance")):
            if named := sum(contact["kind"] == kind for contact in base.build.get("contacts", ())):
                least = bisect_left(
                    range(HIGHEST_SCORE),
                    named,
                    key=lambda score: contact_count(score, base.qualities, base.options),
                )
                needs[name] = least - self._by_bp.get(name, 0)
        return needs

    def _unaged_needs(self) -> Scores:
        least = dict.fromkeys((*ATTRIBUTES, *self._racial), LOWEST_SCORE)
        least |= {name: max(score, LOWEST_SCORE) for name, score in self._demands.scores.items()}
        limbs = sum(held.entry.per_limb for _, held in self._base.advantages)
        if limbs > 1 and self._base.race.dex_per_limb:
            least["DEX"] = max(least["DEX"], limbs * self._base.race.dex_per_limb + 1)
        needs = {
            n: score - self._by_bp.get(n, 0) - self._by_xp.get(n, 0) for n, score in least.items()
        }
        return needs | {name: max(needs[name], n) for name, n in self._for_contacts.items()}

    def _needs_at(self, years: int) -> Scores:
        """The starting scores with which nothing would have to be raised."""
        loss = years * self._content.aging.loss
        return self._needs | {name: self._needs[name] + loss for name in PHYSICAL}

    def offers(self, held: Sequence[Psa]) -> list[Offer]:
        key = (self._plan_key, tuple(held))
        if key not in self._book:
            self._book[key] = self._planner.offers(held, self._demands.profession)
        return self._book[key]

    def _lacks(self, starting: Scores, years: int) -> Scores:
        scores = starting | self._racial
        return {
            n: need - scores[n] for n, need in self._needs_at(years).items() if need > scores[n]
        }

    def _raises_by_bp(self, fit: _Fit, lacks: Scores) -> Scores | None:
        """What BP should raise so that XP cover the rest; None if nothing is enough."""
        content, options, starting, offer = self._content, self._options, fit.starting, fit.offer
        forced = {n: max(0, need - starting[n]) for n, need in self._for_contacts.items()}
        bp = own_bp(starting["INT"], content, options) + self._spare_bp + fit.burden - offer.bp
        if (bp := bp - sum(forced.values())) < 0:
            return None
        bp, logic = int(bp), starting["LOG"] + self._by_bp.get("LOG", 0)
        xp = fit.years * content.aging.xp + self._spare_xp
        for_logic = lacks.get("LOG", 0)
        others = sum(lacks.values()) - for_logic - sum(forced.values())
        # BP go to LOG first, since there they may also give skill points.
        lifts = [min(for_logic, bp)]
        room = min(bp, HIGHEST_SCORE - logic - self._by_xp.get("LOG", 0))
        for lift in lifts + [n for n in logic_raises(logic, room, options) if n > lifts[0]]:
            points = own_skill_points(logic + lift, content, options) + offer.filling.bonus
            to_raise = max(0, for_logic - lift) + max(0, others - (bp - lift))
            if max(0, offer.points - points) + to_raise <= xp:
                raises, left = forced | {"LOG": lift}, bp - lift
                for name, lack in lacks.items():
                    more = 0 if name == "LOG" else min(left, lack - raises.get(name, 0))
                    raises[name], left = raises.get(name, 0) + more, left - more
                return raises
        return None

    def _holds(self, fit: _Fit) -> bool:
        return self._raises_by_bp(fit, self._lacks(fit.starting, fit.years)) is not None

    def _search(
        self, starts: Sequence[Scores], held: Sequence[Psa], years: range, burden: Points
    ) -> _Fit | None:
        """The youngest fit. A year gives more XP than it costs, so the last year is the test."""
        offers, found = self.offers(held), None
        for starting in starts:
            lacks = self._lacks(starting, years[-1])
            for offer in offers:
                fit = _Fit(starting, years[-1], offer, burden)
                if self._raises_by_bp(fit, lacks) is None:
                    continue
                first = bisect_left(years[:-1], True, key=self._at_years(fit))
                found, years = fit._replace(years=years[first]), years[:first]
                if not years:
                    return found
                lacks = self._lacks(starting, years[-1])
        return found

    def _at_years(self, fit: _Fit) -> Any:
        return lambda years: self._holds(fit._replace(years=years))

    def _best_starts(self, years: int) -> list[Scores]:
        """Of the best rolls that give the same BP and leave as much to raise, the highest LOG."""
        needs, best = self._needs_at(years), dict[tuple[int, int], Scores]()
        for scores in self.spread.best(needs):
            lack = sum([max(0, needs[n] - score) for n, score in scores.items() if n != "LOG"])
            key = own_bp(scores["INT"], self._content, self._options), lack
            if key not in best or scores["LOG"] > best[key]["LOG"]:
                best[key] = scores
        return [
            scores
            for (bp, lack), scores in best.items()
            if not any(
                other is not scores and b >= bp and k <= lack and other["LOG"] >= scores["LOG"]
                for (b, k), other in best.items()
            )
        ]

    def _attempts(
        self, natural: Scores, years: int, psa_sets: list[Sequence[Psa]]
    ) -> Iterator[_Fit | None]:
        def span(more: int) -> range:
            return range(years, min(years + more, self._oldest) + 1)

        for more in (_A_FEW_YEARS, _MANY_YEARS):
            for held in psa_sets:
                yield self._search([natural], held, span(more), 0)
        starts, most = self._best_starts(span(_MANY_YEARS)[-1]), max(self._burdens)
        for held in psa_sets[1:]:
            yield self._search(starts, held, span(_MANY_YEARS), 0)
        for held in psa_sets[1:]:
            yield self._search(starts, held, span(_MANY_YEARS), most)
        if years + _MANY_YEARS < self._oldest:
            starts = self._best_starts(self._oldest)
            yield self._search(starts, psa_sets[-1], span(self._oldest), most)
        if self._youngest < years:
            # Under a pack's aging, a year may take more than it gives.
            youngest = range(self._youngest, self._youngest + 1)
            yield self._search(self._best_starts(youngest[0]), psa_sets[-1], youngest, most)

    def draft(self, role: Role, rolls: list[int], stream: Stream) -> Draft | None:
        content, demands = self._content, self._demands
        years = min(self._youngest + natural_years(demands.earned_xp, stream), self._oldest)
        natural = self.spread.drawn(self._needs_at(years), role, rolls, stream)
        liked = role_psas(role, demands.psas, demands.profession, content, stream)
        psa_sets: list[Sequence[Psa]] = [liked, liked[: len(demands.psas) + 1], demands.psas]
        fit = next(filter(None, self._attempts(natural, years, psa_sets)), None)
        if fit is None:
            return None
        fit = next(filter(self._holds, (fit._replace(burden=points) for points in self._burdens)))
        # Luck that turned out not to be needed goes back to the dice.
        for pair in PAIRS if fit.starting is not natural else ():
            humbler = fit._replace(starting=fit.starting | {name: natural[name] for name in pair})
            if can_be_rolled(humbler.starting, self._base.race, content) and self._holds(humbler):
                fit = humbler
        return self._drafted(fit, liked, stream)

    def _drafted(self, fit: _Fit, liked: list[Psa], stream: Stream) -> Draft:
        base, offer, aptitude = self._base, fit.offer, self._planner.aptitude
        others = self._planner.others_of(offer.filling.profession, offer.psas)
        others = sorted(stream.sample(others, len(others)), key=lambda psa: psa not in liked)
        draft = Draft(
            base.race,
            fit.years,
            {name: fit.starting[name] for name in ATTRIBUTES},
            [*offer.psas, *others[: offer.filling.slots]],
            dict(self._by_bp),
            dict(self._by_xp),
            [held for _, held in base.advantages],
            [held for _, held in base.disadvantages],
            {suite: level for _, suite, level in base.listed_suites} | offer.suites,
            {p.ref.key: (p.ref, p.level, p.by_bp - p.free) for p in base.purchases},
            frozenset((*self._by_bp, *self._by_xp, *(p.ref.key for p in base.purchases))),
        )
        lacks = self._lacks(fit.starting, fit.years)
        by_bp = self._raises_by_bp(fit, lacks) or {}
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
