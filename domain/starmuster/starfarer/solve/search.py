"""Picks the way and the priorities that the pools can pay for, and raises the character by it."""

from typing import NamedTuple

from starmuster.starfarer.rules.budgets import shortfall
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.schemas.options import Order
from starmuster.starfarer.solve.targets import Goal
from starmuster.starfarer.solve.tradeoffs import Search, Way


class Outcome(NamedTuple):
    """Outcomes compare as they should be preferred."""

    shortfall: int
    cost: int
    # Between equals, the first of the priorities allowed.
    rank: int
    way: int


def raise_cheaply(character: Character, goals: list[Goal], orders: tuple[Order, ...]) -> int:
    """Returns the CP that the pools lack: 0, unless no way to the targets fits them."""
    skills = [goal for goal in goals if not goal.skill.ref.is_psionic]
    for goal in goals:
        if goal not in skills:
            goal.take_cheapest(character)
    spent, movable = character.spending(), character.content.prices.movable
    ways: list[Way] = []
    ways_by_rank, outcomes = [], []
    for rank, order in enumerate(orders):
        character.order = order
        # Only the half-pool cap makes the ways depend on the priorities.
        if not rank or character.options["half_pool_cap"]:
            ways = Search(character, skills).ways()
        ways_by_rank.append(ways)
        bases = character.bases()
        for index, way in enumerate(ways):
            total = spent | {
                "attributes": spent["attributes"] + way.attributes,
                "skills": spent["skills"] + way.skills,
                "flaws": spent["flaws"] - way.flaws,
            }
            lacking = max(0, shortfall(bases, total, character.karma_bought, movable))
            outcomes.append(Outcome(lacking, way.attributes + way.flaws + way.skills, rank, index))
    if not outcomes:
        character.order = min(orders, key=lambda order: order.index("skills"))
        alone = (goal for goal in skills if not Search(character, [goal]).ways())
        raise next(alone, skills[0]).out_of_reach(character)
    best = min(outcomes)
    character.order, way = orders[best.rank], ways_by_rank[best.rank][best.way]
    character.attributes.update(way.attribute_levels)
    by_skill = {goal.skill: goal for goal in skills}
    for skill, level in way.skill_levels:
        character.skills.setdefault(skill.ref.key, skill)
        by_skill.get(skill, Goal(skill, "")).take(character, level)
    return best.shortfall
