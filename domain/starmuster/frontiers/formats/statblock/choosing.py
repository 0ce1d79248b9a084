"""Chooses the PSAs and suites of a block that does not give them."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from starmuster.frontiers.content.entries import Psa, Suite
from starmuster.frontiers.formats.statblock.paying import Payment, Purse, Skills
from starmuster.frontiers.rules.prices import Training, profession_of

# Of the sets of PSAs that look cheapest, how many are worked out in full.
_SHORTLIST = 6
# Bounds the search under a pack with very many PSAs.
_MOST_CANDIDATES = 20


class Plan(NamedTuple):
    """`skills` holds those that the suites do not give."""

    psas: Sequence[Psa]
    suites: dict[Suite, int]
    skills: Skills
    training: Training
    suite_price: int
    bonus: int

    def price(self) -> int:
        training, levels = self.training, self.training.levels
        bought = (training.price(ref, levels.get(ref.key, 0), level) for ref, level in self.skills)
        return self.suite_price + sum(bought) - self.bonus


def plan_for(
    purse: Purse, psas: Sequence[Psa], skills: Skills, suites: dict[Suite, int], *, infer: bool
) -> Plan:
    """With `infer`, a suite is taken wherever all its skills are held and it is cheaper."""
    content = purse.content
    training = Training(content, purse.race, psas, purse.qualities)
    wanted, price = {ref.key: (ref, level) for ref, level in skills}, 0
    for suite in sorted(content.suites, key=lambda suite: bool(suite.within)):
        start, level = training.suite_level(suite), suites.get(suite, 0)
        members = content.members[suite]
        if (
            infer
            and not level
            and all(name in wanted for name in members)
            and training.offers(suite)
        ):
            level = _cheapest_level(training, suite, [wanted[name] for name in members])
        price += training.suite_price(suite, start, level)
        training.raise_suite(suite, level)
    bonus = profession_of(psas, content)[1]
    return Plan(psas, dict(training.suites), skills, training, price, bonus)


def _cheapest_level(training: Training, suite: Suite, members: Skills) -> int:
    def price(level: int) -> int:
        above = (
            training.price(r, max(level, training.levels.get(r.key, 0)), n) for r, n in members
        )
        return training.suite_price(suite, training.suite_level(suite), level) + sum(above)

    return min(range(min((level for _, level in members), default=0) + 1), key=price)


def paid(purse: Purse, plan: Plan) -> Payment:
    return purse.pay(plan.training, plan.skills, plan.suite_price, plan.bonus)


def choose_psas(
    purse: Purse, skills: Skills, suites: dict[Suite, int], profession: str | None, *, infer: bool
) -> Plan:
    """The fewest PSAs that make the character legal or, if none do, those that come nearest."""
    content, best = purse.content, None
    everyone = Training(content, purse.race, (), purse.qualities)

    def taught(psa: Psa) -> int:
        offered = sum(suite in suites for suite in content.suites_of[psa])
        return offered * len(content.skills) + sum(everyone.teaches(psa, ref) for ref, _ in skills)

    candidates = sorted(content.psas, key=lambda psa: -taught(psa))[:_MOST_CANDIDATES]
    for count in range(content.budgets.psa_slots + 1):
        plans = _plans(purse, combinations(candidates, count), skills, suites, infer)

        def faults(plan: Plan) -> int:
            wrong = profession is not None and profession_of(plan.psas, content)[0] != profession
            return wrong + sum(not plan.training.offers(suite) for suite in suites)

        for plan in sorted(plans, key=lambda plan: (faults(plan), plan.price()))[:_SHORTLIST]:
            misfit = faults(plan), paid(purse, plan).over
            if best is None or misfit < best[0]:
                best = misfit, plan
            if not any(misfit):
                return plan
    assert best is not None
    return best[1]


def _plans(
    purse: Purse,
    sets: Iterator[tuple[Psa, ...]],
    skills: Skills,
    suites: dict[Suite, int],
    infer: bool,
) -> Iterator[Plan]:
    return (plan_for(purse, psas, skills, suites, infer=infer) for psas in sets)
