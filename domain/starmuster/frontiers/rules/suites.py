"""How a suite that lies within another is paid for."""

from collections.abc import Iterable, Mapping

from starmuster.frontiers.content.entries import Suite
from starmuster.frontiers.content.model import FrontiersContent


def level_paid_from(suite: Suite, bought: Mapping[Suite, int], content: FrontiersContent) -> int:
    """The level above which a suite is paid for: its own or its outer suite's, if higher."""
    outer = content.outer_suite.get(suite)
    return max(bought.get(suite, 0), bought.get(outer, 0) if outer else 0)


def in_buying_order(suites: Iterable[Suite]) -> list[Suite]:
    """An inner suite is bought after the outer one, so that nobody pays twice for a level."""
    return sorted(suites, key=lambda suite: suite.within is not None)
