"""The points that a limiting attribute or skill allows the skills that it limits."""

from typing import NamedTuple

from starmuster.core.content import per_content
from starmuster.starfarer.content.entries import Prices
from starmuster.starfarer.content.model import StarfarerContent
from starmuster.starfarer.rules import chart, prices


def allowance(table: Prices, level: int) -> int:
    """A skill may hold twice the chart's cost of the attribute or skill that limits it."""
    return table.limiting_factor * chart.cost(level)


def paid_allowance(table: Prices, level: int) -> int:
    """Under the option that does not count free levels, an attribute allows the CP paid for it."""
    return max(0, prices.attribute_cost(table, level))


class Allowances(NamedTuple):
    """Each rule's allowance, by the level of the limiting trait."""

    usual: list[int]
    paid: list[int]


@per_content
def allowances(content: StarfarerContent) -> Allowances:
    levels = range(prices.LEVEL_BOUND)
    return Allowances(
        [allowance(content.prices, level) for level in levels],
        [paid_allowance(content.prices, level) for level in levels],
    )
