"""Chooses the suite levels that make some skill targets cheapest."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from starmuster.frontiers.content.entries import Suite
from starmuster.frontiers.rules import limits, prices, suites
from starmuster.frontiers.solve.targets import SkillTargets


class SuitePurchase(NamedTuple):
    """Suite levels to buy, their price, and that price with the targeted levels above them."""

    levels: dict[Suite, int]
    price: int
    price_with_skills: int

    def plus(self, other: "SuitePurchase") -> "SuitePurchase":
        return SuitePurchase(
            self.levels | other.levels,
            self.price + other.price,
            self.price_with_skills + other.price_with_skills,
        )


def cheapest_suites(targets: SkillTargets, offered: Collection[Suite]) -> SuitePurchase:
    """The levels of the offered suites that cost least, if skill points pay for their skills."""
    outer_suite = targets.training.content.outer_suite
    purchase = SuitePurchase({}, 0, 0)
    for suite in offered:
        if outer_suite.get(suite) not in offered:
            purchase = purchase.plus(_cheapest(suite, targets.training.suites, targets, offered))
    return purchase


def _cheapest(
    suite: Suite, bought: Mapping[Suite, int], targets: SkillTargets, offered: Collection[Suite]
) -> SuitePurchase:
    """The best level of one suite, with the best levels of those that lie within it."""
    training, content = targets.training, targets.training.content
    inner_suites = [other for other in offered if content.outer_suite.get(other) is suite]
    members = [target for target in targets.skills if target.ref.key in content.suite_skills[suite]]
    inner_skills = {name for inner in inner_suites for name in content.suite_skills[inner]}
    start = suites.level_paid_from(suite, bought, content)
    lowest = max(start, targets.lowest_suites.get(suite, 0))
    highest = max(lowest, targets.highest_suites.get(suite, content.top_level))
    # The cost changes its slope only at a level that something asks for.
    asked = [target.level for target in members]
    asked += [training.levels.get(target.ref.key, 0) for target in members]
    asked += [targets.lowest_suites.get(inner, 0) for inner in inner_suites]
    choices = []
    # Highest first, so that a tie goes to the suite, which gives more skills.
    for level in sorted(
        {limits.within(n, lowest, highest) for n in (lowest, *asked)}, reverse=True
    ):
        price = price_with_skills = prices.suite_price(suite, start, level, content)
        for target in members:
            if target.ref.key not in inner_skills:
                free = max(level, training.levels.get(target.ref.key, 0))
                price_with_skills += prices.skill_price(free, target.level, True, content)
        choice = SuitePurchase({suite: level} if level > start else {}, price, price_with_skills)
        for inner in inner_suites:
            choice = choice.plus(_cheapest(inner, {**bought, suite: level}, targets, offered))
        choices.append(choice)
    return min(choices, key=lambda choice: choice.price_with_skills)
