"""Karma, which depends on the Essence score, modifiers included."""

from bisect import bisect_left

from starmuster.core.content import per_content
from starmuster.starfarer.content.entries import Body
from starmuster.starfarer.content.model import StarfarerContent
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


def essence_needed(content: StarfarerContent, bought: int) -> int:
    """The lowest Essence at which this much karma can be bought."""
    return bisect_left(_most_bought_by_essence(content), bought)


@per_content
def _most_bought_by_essence(content: StarfarerContent) -> list[int]:
    return [most_bought(content.body, essence) for essence in range(LEVEL_BOUND)]
