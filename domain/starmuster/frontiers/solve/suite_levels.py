"""Chooses the suite levels that make some skill targets cheapest."""

from collections.abc import Collection

from starmuster.core.arithmetic import within
from starmuster.frontiers.content.entries import Suite
from starmuster.frontiers.rules import prices, suites
from starmuster.frontiers.solve.targets import SkillTargets

SuiteLevels = dict[Suite, int]


def cheapest_suites(targets: SkillTargets, offered: Collection[Suite]) -> SuiteLevels:
    """The levels of the offered suites that cost least, if skill points pay for their skills."""
    levels: SuiteLevels = {}
    for suite in offered:
        # Suites side by side share no skill, so each is settled alone.
        if targets.training.content.outer_suite.get(suite) not in offered:
            levels |= _cheapest(suite, {}, targets, offered)
    return {suite: n for suite, n in levels.items() if n > targets.training.suites.get(suite, 0)}


def _cheapest(
    suite: Suite, outer: SuiteLevels, targets: SkillTargets, offered: Collection[Suite]
) -> SuiteLevels:
    """The best level of one suite beside that of its outer one, and those of its inner ones."""
    training, content = targets.training, targets.training.content
    inner_suites = [other for other in offered if content.outer_suite.get(other) is suite]
    members = [target for target in targets.skills if target.ref.key in content.suite_skills[suite]]
    lowest = max(training.suites.get(suite, 0), targets.lowest_suites.get(suite, 0))
    highest = max(lowest, targets.highest_suites.get(suite, content.top_level))
    # The cost changes its slope only at a level that something asks for.
    asked = {target.level for target in members}
    asked |= {training.levels.get(target.ref.key, 0) for target in members}
    asked |= {targets.lowest_suites.get(inner, 0) for inner in inner_suites}
    had = max(lowest, suites.level_paid_from(suite, training.suites | outer, content))
    higher = {level for n in asked if (level := within(n, lowest, highest)) > had}

    def with_inner_suites(level: int) -> SuiteLevels:
        levels = outer | {suite: level}
        for inner in inner_suites:
            levels |= _cheapest(inner, {suite: level}, targets, offered)
        return levels

    def price(levels: SuiteLevels) -> int:
        total, free = suites.total_price(levels, training), suites.skill_levels(levels, training)
        for ref, level, *_ in members:
            total += prices.skill_price(free.get(ref.key, 0), level, True, content)
        return total

    # Highest first, so that a tie goes to the suite, which gives more skills.
    return min(map(with_inner_suites, sorted({lowest, *higher}, reverse=True)), key=price)
