"""Karma. Each function takes the character's Essence score, modifiers included."""

from bisect import bisect_left

from starmuster.starfarer.content.entries import Body
from starmuster.starfarer.rules import chart
from starmuster.starfarer.rules.prices import LEVEL_BOUND


def limit(body: Body, essence: int) -> int:
    """Karma may not be above twice Essence."""
    return body.karma_per_essence * max(0, essence)


def starting(body: Body, essence: int) -> int:
    """Karma starts at the level that its limit would buy on the cost chart."""
    return chart.level_for(limit(body, essence))


def most_bought(body: Body, essence: int) -> int:
    """Left-over CP buy karma one for one, up to its limit."""
    return limit(body, essence) - starting(body, essence)


def essence_needed(body: Body, bought: int) -> int:
    """The lowest Essence at which this much karma can be bought."""
    if not bought:
        return 0
    return bisect_left(range(LEVEL_BOUND), bought, key=lambda essence: most_bought(body, essence))
