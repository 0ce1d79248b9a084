"""What a hit does to a body: STA lost, wound steps and penalties."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from starmuster.frontiers.content import FrontiersContent
from starmuster.frontiers.entries import HitLocation

ALL_ACTIONS = "all actions"


class Injury(NamedTuple):
    sta_lost: int
    half_steps: int
    penalty: int


def injury(damage: int, location: HitLocation, content: FrontiersContent) -> Injury:
    """Each hit counts alone, and one below a full wound step is half a step."""
    half_steps = 2 * (damage // content.combat.wound_step) or min(damage, 1)
    # A multiplier is a whole number of eighths, so the product is exact.
    return Injury(
        ceil(damage * location.multiplier), half_steps, half_steps * location.penalty // 2
    )


def penalties(wounds: Iterable[tuple[HitLocation, int]]) -> dict[str, int]:
    """The whole modifier by what an action uses, from each wound's place and penalty."""
    own: dict[str, int] = {}
    for location, penalty in wounds:
        for use in location.hinders if penalty else ():
            own[use] = own.get(use, 0) - penalty
    general = own.get(ALL_ACTIONS, 0)
    return {use: own[use] + (general if use != ALL_ACTIONS else 0) for use in sorted(own)}
