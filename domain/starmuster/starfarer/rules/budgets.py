"""How the pools pay for what was spent. The player never allots flaw points: this derives it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from starmuster.core.costs import CostBreakdown, Pool

# Points by area. Bases run from the first priority to the last.
ByArea = Mapping[str, int]


@dataclass(slots=True)
class Funding:
    """Each mapping holds only the areas that it concerns."""

    # Left-over CP that each of the other areas moves to skills.
    moved: dict[str, int]
    # Overruns once those CP have moved.
    over: dict[str, int]
    # Left-over CP that go to karma, and the karma that they do not reach.
    karma: dict[str, int]
    karma_over: int
    left: dict[str, int]
    # The flaw points that it takes to cover everything.
    needed: int


def fund(bases: ByArea, spent: ByArea, karma: int, movable: int) -> Funding:
    if (skills_over := spent["skills"] - bases["skills"]) < movable:
        movable = skills_over
    moved, over, to_karma, left = {}, {}, {}, {}
    for area, base in bases.items():
        spare = base - spent[area]
        if spare < 0:
            over[area] = -spare
        if spare > 0 and movable > 0:
            given = moved[area] = spare if spare < movable else movable
            spare, movable = spare - given, movable - given
        if spare > 0 and karma:
            given = to_karma[area] = spare if spare < karma else karma
            spare, karma = spare - given, karma - given
        if spare > 0:
            left[area] = spare
    if moved:
        over["skills"] -= sum(moved.values())
    return Funding(moved, over, to_karma, karma, left, sum(over.values()) + karma)


def order_breaks(bases: ByArea, spent: ByArea, funding: Funding) -> list[tuple[str, str, int]]:
    """Each area that flaw points lift above the one before it: higher, lower and by how much."""
    breaks = []
    for higher, lower in pairwise(bases):
        lifted = bases[lower] + funding.over.get(lower, 0)
        if lifted > bases[higher] and lifted > spent[higher]:
            breaks.append((higher, lower, lifted - max(bases[higher], spent[higher])))
    return breaks


def shortfall(bases: ByArea, spent: ByArea, karma: int, movable: int) -> int:
    """The CP that `spent` lacks to be legal, given the flaw points under its `flaws`."""
    funding = fund(bases, spent, karma, movable)
    lifted = 0
    for _, _, excess in order_breaks(bases, spent, funding):
        lifted += excess
    return max(funding.needed - spent["flaws"], lifted)


class StarfarerBreakdown(CostBreakdown):
    """The flaws pool measures points taken against their cap, so spending them leaves it as is."""

    __slots__ = ()

    def pools(self) -> dict[str, Pool]:
        pools = super().pools()
        flaws = pools["flaws"]
        flaws["budget"], flaws["remaining"] = flaws["base"], flaws["base"] - flaws["spent"]
        return pools
