"""What a hit does to a body: STA lost, wound steps and penalties."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from starmuster.frontiers.content.entries import HitLocation
from starmuster.frontiers.content.model import FrontiersContent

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


def with_wound(before: Mapping[str, int], location: HitLocation, penalty: int) -> dict[str, int]:
    """Penalties by what an action uses, after one more wound. Each counts that for all actions."""
    general = before.get(ALL_ACTIONS, 0)
    totals = dict.fromkeys(location.hinders if penalty else (), general) | dict(before)
    hindered = totals if ALL_ACTIONS in location.hinders else location.hinders
    return {use: totals[use] - penalty * (use in hindered) for use in sorted(totals)}
