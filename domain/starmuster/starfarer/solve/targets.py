"""Levels that one skill and its specializations must reach, and what each way there costs."""

from dataclasses import dataclass, field

from starmuster.core.errors import Unsatisfiable
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import specialization_cap, triangle
from starmuster.starfarer.rules.traits import HeldSkill, HeldSpecialization
from starmuster.starfarer.solve.minimums import level_for_specializations


@dataclass(slots=True, eq=False)
class Goal:
    """One skill, the level that it must reach by itself and those with each specialization."""

    skill: HeldSkill
    pointer: str
    level: int = 0
    effective: dict[HeldSpecialization, int] = field(default_factory=dict)

    def specializations_at(self, level: int) -> list[tuple[HeldSpecialization, int]]:
        """A psionic's specialization cannot be used at all without a level in it."""
        return [
            (special, max(special.level, wanted - level, 1 if special.minimum else 0))
            for special, wanted in self.effective.items()
        ]

    def cost_at(self, level: int) -> int | None:
        """The CP that this level and the specializations would add; None if it cannot serve."""
        skill = self.skill
        if level < max(self.level, skill.level, level_for_specializations(skill)):
            return None
        cost = max(0, skill.price(triangle(level)) - skill.price(skill.points))
        for special, needed in self.specializations_at(level):
            if needed > specialization_cap(level) or level < special.minimum:
                return None
            cost += special.price(needed) - special.price(special.level)
        return cost

    def costs(self, character: Character) -> dict[int, int]:
        """By level, leaving the limiting trait aside."""
        skill = self.skill
        half_pool = character.half_pool(skill)
        most = character.content.prices.normal_points if half_pool is None else half_pool
        levels = [
            n for n in range(character.content.prices.normal_limit + 1) if triangle(n) <= most
        ]
        costs = {level: self.cost_at(level) for level in (*levels, skill.level)}
        return {level: cost for level, cost in costs.items() if cost is not None}

    def want(self, special: HeldSpecialization, effective: int) -> None:
        self.effective[special] = max(self.effective.get(special, 0), effective)

    def take(self, character: Character, level: int) -> None:
        for special, needed in self.specializations_at(level):
            special.level = needed
        character.raise_skill(self.skill, triangle(level))

    def take_cheapest(self, character: Character) -> None:
        costs = self.costs(character)
        if not costs:
            raise self.out_of_reach(character)
        self.take(character, min(costs, key=costs.__getitem__))

    def out_of_reach(self, character: Character) -> Unsatisfiable:
        wanted = max([self.level, *self.effective.values()])
        limits = f"no trait may pass {character.content.prices.normal_limit} without approval"
        if character.options["half_pool_cap"]:
            limits += ", no skill may take over half its area"
        detail = (
            f"No legal build reaches {self.skill.ref.label} {wanted}: {limits}, "
            "and a specialization adds half its skill's level at most."
        )
        return Unsatisfiable(detail, self.pointer)
