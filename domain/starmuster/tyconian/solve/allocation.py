"""Shares wanted levels out among the chances that a life has to gain them."""

from collections.abc import Callable, Container
from typing import NamedTuple

from starmuster.tyconian.solve.matching import Matching

Claim = Callable[[list[str]], None]


class Chances(NamedTuple):
    """Up to `size` levels, each in any of `allowed`. `claim` plans for those that are taken."""

    allowed: Container[str]
    size: int
    claim: Claim


def share_out(levels: dict[tuple[str, ...], int], chances: list[Chances]) -> bool:
    """Claims a chance for every level, early chances first; False, with no claim, if too few.

    A level may go to any one of the names in its key.
    """
    sizes = [each.size for each in chances]
    if sum(levels.values()) > sum(sizes):
        return False
    matching, offers = Matching(sizes), []
    for names, count in levels.items():
        offers.append({i: n for n in names for i, each in enumerate(chances) if n in each.allowed})
        if matching.meet(count, sorted(offers[-1])):
            return False
    for index, each in enumerate(chances):
        taken = matching.taken_from(index).items()
        if claimed := [offers[need][index] for need, count in taken for _ in range(count)]:
            each.claim(claimed)
    return True
