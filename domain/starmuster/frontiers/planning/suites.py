"""The suite levels that make a set of wants cheapest."""

from collections.abc import Collection, Mapping, Sequence

from starmuster.frontiers.entries import Suite
from starmuster.frontiers.planning.wants import Want
from starmuster.frontiers.prices import Training

SuiteLevels = dict[Suite, int]


def cheapest_suites(
    offered: Collection[Suite],
    least: Mapping[Suite, int],
    wants: Sequence[Want],
    training: Training,
) -> tuple[int, SuiteLevels]:
    """Their price, and the levels to buy. On a tie the suite wins, since it gives more skills."""
    content = training.content
    by_key = {want.ref.key: want for want in wants}

    def best(suite: Suite, start: int) -> tuple[int, int, SuiteLevels]:
        """The price with its members, the price of suites alone, and the levels."""
        inner = [other for other in offered if content.outer_suite.get(other) is suite]
        members = [by_key[name] for name in content.members[suite] if name in by_key]
        own = [w for w in members if all(w.ref.key not in content.members[s] for s in inner)]
        start = max(start, training.suite_level(suite))
        lowest = max(start, least.get(suite, 0))
        steps = {*(want.level for want in members), *(least.get(other, 0) for other in inner)}
        choices = []
        for level in [*sorted((n for n in steps if n > lowest), reverse=True), lowest]:
            total = price = training.suite_price(suite, start, level)
            levels = {suite: level} if level > start else {}
            for want in own:
                free = max(level, training.levels.get(want.ref.key, 0))
                total += training.table_price(free, want.level, True)
            for with_members, alone, inner_levels in (best(other, level) for other in inner):
                total, price, levels = total + with_members, price + alone, levels | inner_levels
            choices.append((total, price, levels))
        return min(choices, key=lambda choice: choice[0])

    chosen = [best(s, 0) for s in offered if content.outer_suite.get(s) not in offered]
    levels = {suite: level for _, _, each in chosen for suite, level in each.items()}
    return sum(price for _, price, _ in chosen), levels
