"""Whether the budgets of one race, at some age and with some rolls, meet a request."""

from bisect import bisect_left
from typing import NamedTuple

from starmuster.core.arithmetic import Points
from starmuster.frontiers.content.entries import (
    ATTRIBUTES,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    PAIRS,
    PHYSICAL,
)
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.generate.constrained_rolls import Spread
from starmuster.frontiers.rules.prices import contact_count, logic_raises, own_bp, own_skill_points
from starmuster.frontiers.rules.scores import Scores
from starmuster.frontiers.solve.constraints import Demands
from starmuster.frontiers.solve.search import Offer


class Fit(NamedTuple):
    """Starting scores, an age, a way to buy the skills, and BP from further disadvantages."""

    starting: Scores
    years: int
    offer: Offer
    burden: Points


class Means:
    """`base` is the request's base, examined as one race."""

    def __init__(self, base: Character, demands: Demands) -> None:
        content, race = base.content, base.race
        self._base, self._demands = base, demands
        self._content, self._options = content, base.options
        self.by_bp, self.by_xp = base.given("bp_raises"), base.given("xp_raises")
        self.spread = Spread(race, base.given("attributes"), content)
        self._racial = {name: n for name, n in content.abilities_of[race].items() if n is not None}
        self._for_contacts = self._scores_for_contacts()
        self.has_room_for_contacts = all(
            need + self.by_bp.get(name, 0) <= HIGHEST_SCORE
            for name, need in self._for_contacts.items()
        )
        self._needs = self._unaged_needs()
        self._spare_bp = sum(held.points for _, held in base.disadvantages)
        self._spare_bp -= sum(held.points for _, held in base.advantages) + sum(self.by_bp.values())
        self._spare_xp = demands.earned_xp - sum(self.by_xp.values())

    def most_bp(self, burden: Points) -> Points:
        return max(0, self._bp({"INT": HIGHEST_SCORE}, burden))

    def most_points(self, years: range, burden: Points) -> int:
        """No age and no rolls leave more than this for skills, the profession bonus aside."""
        race, top = self._base.race, self._content.table_scores[-1]
        relief = race.free_bonus + int(self.most_bp(burden))

        def xp_left(year: int) -> int:
            needs = self.needs_at(year)
            lack = sum(
                max(0, needs[one] + needs[other] - 2 * (top + modifier))
                for (one, other), modifier in zip(PAIRS, race.pair_modifiers, strict=True)
            )
            return self._xp(year) - max(0, lack - relief)

        best = bisect_left(years[:-1], True, key=lambda year: xp_left(year + 1) < xp_left(year))
        return own_skill_points(HIGHEST_SCORE, self._content, self._options) + xp_left(years[best])

    def _scores_for_contacts(self) -> Scores:
        """The starting scores that the base's named contacts need, unless BP make them up."""
        base, needs = self._base, {}
        for name, kind in (("PER", "friend"), ("LDR", "acquaintance")):
            if named := sum(contact["kind"] == kind for contact in base.build.get("contacts", ())):
                least = bisect_left(
                    range(HIGHEST_SCORE + 1),
                    named,
                    key=lambda score: contact_count(score, base.qualities, base.options),
                )
                needs[name] = least - self.by_bp.get(name, 0)
        return needs

    def _unaged_needs(self) -> Scores:
        least = dict.fromkeys((*ATTRIBUTES, *self._racial), LOWEST_SCORE)
        least |= {name: max(score, LOWEST_SCORE) for name, score in self._demands.scores.items()}
        limbs = sum(held.entry.per_limb for _, held in self._base.advantages)
        if limbs > 1 and self._base.race.dex_per_limb:
            least["DEX"] = max(least["DEX"], limbs * self._base.race.dex_per_limb + 1)
        needs = {
            n: score - self.by_bp.get(n, 0) - self.by_xp.get(n, 0) for n, score in least.items()
        }
        return needs | {name: max(needs[name], n) for name, n in self._for_contacts.items()}

    def needs_at(self, years: int) -> Scores:
        """The starting scores with which nothing would have to be raised."""
        loss = self._content.aging.loss_after(years)
        return self._needs | {name: self._needs[name] + loss for name in PHYSICAL}

    def lacks(self, starting: Scores, years: int) -> Scores:
        scores = starting | self._racial
        return {n: need - scores[n] for n, need in self.needs_at(years).items() if need > scores[n]}

    def _bp(self, starting: Scores, burden: Points) -> Points:
        return own_bp(starting["INT"], self._content, self._options) + self._spare_bp + burden

    def _xp(self, years: int) -> int:
        return self._content.aging.xp_after(years) + self._spare_xp

    def raises_by_bp(self, fit: Fit, lacks: Scores) -> Scores | None:
        """What BP should raise so that XP cover the rest; None if nothing is enough."""
        content, options, starting, offer = self._content, self._options, fit.starting, fit.offer
        forced = {n: max(0, need - starting[n]) for n, need in self._for_contacts.items()}
        bp = self._bp(starting, fit.burden) - offer.bp
        if (bp := bp - sum(forced.values())) < 0:
            return None
        bp, logic = int(bp), starting["LOG"] + self.by_bp.get("LOG", 0)
        xp = self._xp(fit.years)
        for_logic = lacks.get("LOG", 0)
        others = sum(lacks.values()) - for_logic - sum(forced.values())
        # BP go to LOG first, since there they may also give skill points.
        lifts = [min(for_logic, bp)]
        room = min(bp, HIGHEST_SCORE - logic - self.by_xp.get("LOG", 0))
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

    def holds(self, fit: Fit) -> bool:
        return self.raises_by_bp(fit, self.lacks(fit.starting, fit.years)) is not None

    def holds_at(self, fit: Fit, years: int) -> bool:
        return self.holds(fit._replace(years=years))

    def holds_under(self, fit: Fit, burden: Points) -> bool:
        return self.holds(fit._replace(burden=burden))

    def promising(
        self, starting: Scores, offers: list[Offer], years: int, burden: Points
    ) -> list[Offer]:
        """Those that would fit if the same BP could raise both LOG and all that is lacking."""
        bp, xp = self._bp(starting, burden), self._xp(years)
        logic = starting["LOG"] + self.by_bp.get("LOG", 0) + int(bp)
        points = own_skill_points(logic, self._content, self._options)
        lack = sum(self.lacks(starting, years).values())
        return [
            offer
            for offer in offers
            if offer.bp <= bp
            and max(0, offer.points - offer.filling.bonus - points) + max(0, lack + offer.bp - bp)
            <= xp
        ]

    def best_starts(self, years: int) -> list[Scores]:
        """Of the best rolls that give the same BP and leave as much to raise, the highest LOG."""
        needs, best = self.needs_at(years), dict[tuple[int, int], Scores]()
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
