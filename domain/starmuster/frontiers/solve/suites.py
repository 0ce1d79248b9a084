"""The suite levels that make a set of wants cheapest."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from starmuster.frontiers.content.entries import Suite
from starmuster.frontiers.rules.prices import Training
from starmuster.frontiers.solve.targets import Want

SuiteLevels = dict[Suite, int]


def cheapest_suites(
    offered: Collection[Suite],
    least: Mapping[Suite, int],
    wants: Sequence[Want],
    training: Training,
) -> tuple[int, SuiteLevels]:
    """Their price, and the levels to buy. On a tie the suite wins, since it gives more skills."""
    search = _Search(offered, least, {want.ref.key: want for want in wants}, training)
    outer = training.content.outer_suite
    chosen = [search.best(suite, 0) for suite in offered if outer.get(suite) not in offered]
    levels = {suite: level for _, _, each in chosen for suite, level in each.items()}
    return sum(price for _, price, _ in chosen), levels


class _Search(NamedTuple):
    """A closure that called itself would be left to the garbage collector, which stalls."""

    offered: Collection[Suite]
    least: Mapping[Suite, int]
    by_key: Mapping[str, Want]
    training: Training

    def best(self, suite: Suite, start: int) -> tuple[int, int, SuiteLevels]:
        """The price with its members, the price of suites alone, and the levels."""
        offered, least, by_key, training = self
        content = training.content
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
            for with_members, alone, inner_levels in (self.best(s, level) for s in inner):
                total, price, levels = total + with_members, price + alone, levels | inner_levels
            choices.append((total, price, levels))
        return min(choices, key=lambda choice: choice[0])
