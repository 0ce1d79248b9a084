"""Edge: the points that a player spends on luck."""

from collections.abc import Iterable

from starmuster.frontiers.content.model import FrontiersContent
from starmuster.frontiers.rules.qualities import HeldQuality
from starmuster.frontiers.schemas.options import FrontiersOptions


def edge_points(
    qualities: Iterable[HeldQuality],
    earned_xp: int,
    content: FrontiersContent,
    options: FrontiersOptions,
) -> int:
    """Edge before any is given or spent: a base, more from advantages, and more from earned XP."""
    if not options["edge"]:
        return 0
    bought = sum([held.entry.edge_per_level * held.level for held in qualities])
    return content.budgets.base_edge + bought + earned_xp // options["xp_per_edge"]
