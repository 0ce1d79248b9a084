"""How far the generator goes to meet a request."""

from enum import Enum, auto

from starmuster.frontiers.rules.skills import Training
from starmuster.frontiers.solve.targets import SkillTarget


class Relaxation(Enum):
    """Each is tried only when no race meets the request under the one before."""

    # A few disadvantages, and a base's skills paid for as it says.
    FEW_DISADVANTAGES = auto()
    # Any disadvantages, and a base's skills paid for in any way.
    ANY_DISADVANTAGES = auto()
    # The same, with BP paying for every level that they can, however many that takes.
    BP_FOR_EVERY_LEVEL = auto()

    def applied_to(self, target: SkillTarget, training: Training) -> SkillTarget:
        """The target with the ways to pay for it that this relaxation allows."""
        if self is Relaxation.FEW_DISADVANTAGES:
            return target
        if self is Relaxation.BP_FOR_EVERY_LEVEL and training.bp_can_buy(target.ref):
            return SkillTarget(target.ref, target.level, bp_levels=max(target.level, 1))
        return target._replace(flexible=True)
