"""What the solver is asked to reach."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from starmuster.core.errors import Unsatisfiable
from starmuster.starfarer.content.indexes import SkillRef
from starmuster.starfarer.content.resolved_templates import TraitLevel
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.options import Order


@dataclass(slots=True, eq=False)
class SkillTarget:
    """The levels that one skill or psionic must reach. If it lacks its category, any will do."""

    ref: SkillRef
    # Where the request asks for it.
    pointer: str
    level: int = 0
    # The effective level wanted with each specialization, by its name.
    specializations: dict[str, int] = field(default_factory=dict)
    # Whether each of those must be held, even if the skill alone reaches its level.
    holds_specializations: bool = False

    def want(self, level: int, specialization: str = "") -> None:
        """Asks for a level in the skill, or for an effective level with a specialization."""
        if specialization:
            wanted = self.specializations.get(specialization, 0)
            self.specializations[specialization] = max(wanted, level)
        else:
            self.level = max(self.level, level)

    @property
    def highest(self) -> int:
        return max([self.level, *self.specializations.values()])


class AgeTarget(NamedTuple):
    """The ages that the age dice must be able to give. `is_stated` if a base has settled it."""

    youngest: int
    oldest: int
    is_stated: bool


@dataclass(slots=True)
class Targets:
    """All that a character must hold, besides what its templates and its own skills need."""

    skills: Sequence[SkillTarget] = ()
    # The least score of each attribute, modifiers included.
    scores: dict[str, int] = field(default_factory=dict)
    traits: Sequence[TraitLevel] = ()
    age: AgeTarget | None = None

    @property
    def specialized(self) -> list[SkillTarget]:
        """The targets in which a skill's level can be traded against its specializations'."""
        return [each for each in self.skills if each.specializations and not each.ref.is_psionic]


@dataclass(slots=True)
class Preferences:
    """How a caller wants open choices made, when it wants variety more than the lowest price."""

    # Any number, which picks among a template's choices and among a skill's categories.
    pick: int = 0
    # The categories to take where a target leaves that open.
    skills: Sequence[SkillRef] = ()
    # The priorities, best liked first; none if all are liked equally.
    orders: Sequence[Order] = ()
    # An age that should be a likely roll.
    age: int = 0


def out_of_reach(character: Character, target: SkillTarget) -> Unsatisfiable:
    """The refusal of a target that no budget could reach."""
    limits = f"no trait may pass {character.content.prices.normal_limit} without approval"
    if character.options["half_pool_cap"]:
        limits += ", no skill may take over half its area"
    detail = (
        f"No legal build reaches {target.ref.label} {target.highest}: {limits}, "
        "and a specialization adds half its skill's level at most."
    )
    return Unsatisfiable(detail, target.pointer)
