"""What every check of a new character works on."""

from collections.abc import Callable
from dataclasses import dataclass

from starmuster.core.costs import CostBreakdown, Pool
from starmuster.core.findings import Findings
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.modifiers import Effects
from starmuster.starfarer.rules.templates import Grants
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.schemas.build import StarfarerBuild
from starmuster.starfarer.schemas.options import Order

# The solver's answer to "which of the allowed priorities pay best for this character?".
OrderSearch = Callable[[Character], Order]


class StarfarerBreakdown(CostBreakdown):
    """The flaws pool measures points taken against their cap, so spending them leaves it as is."""

    __slots__ = ()

    def pools(self) -> dict[str, Pool]:
        pools = super().pools()
        flaws = pools["flaws"]
        flaws["budget"], flaws["remaining"] = flaws["base"], flaws["base"] - flaws["spent"]
        return pools


@dataclass(slots=True)
class Creation:
    """A build and its character before play, with the prices and findings so far."""

    build: StarfarerBuild
    character: Character
    grants: Grants
    effects: Effects
    breakdown: CostBreakdown
    findings: Findings
    best_order: OrderSearch

    def field_pointer(self, field: str) -> str:
        """The pointer to a field of the build, or to the build if it lacks the field."""
        return f"/build/{field}" if field in self.build else "/build"

    def granted_points(self, skill: HeldSkill) -> int:
        """The place on the cost chart that templates require of a skill or psionic."""
        grant = self.grants.skills.get(skill.ref.key) or self.grants.psionics.get(skill.ref.key)
        return grant.amount if grant else 0
