"""Picks the way and the priorities that the pools can pay for, and raises the character by it."""

from typing import NamedTuple

from starmuster.core.errors import Unsatisfiable
from starmuster.starfarer.character import Character
from starmuster.starfarer.funding import shortfall
from starmuster.starfarer.optimizing.search import Goal, Search, Way
from starmuster.starfarer.options import Order
from starmuster.starfarer.prices import triangle


class Outcome(NamedTuple):
    """Outcomes compare as they should be preferred."""

    shortfall: int
    cost: int
    # Between equals, the first of the priorities allowed.
    rank: int
    way: int


def raise_cheaply(character: Character, goals: list[Goal], orders: tuple[Order, ...]) -> int:
    """Returns the CP that the pools lack: 0, unless no way to the targets fits them."""
    skills = [goal for goal in goals if goal.skill.ref.key not in character.psionics]
    for goal in goals:
        if goal not in skills:
            costs = goal.costs(character)
            if not costs:
                raise _out_of_reach(character, goal)
            _take(character, goal, min(costs, key=costs.__getitem__))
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
        raise _out_of_reach(character, next(alone, skills[0]))
    best = min(outcomes)
    character.order, way = orders[best.rank], ways_by_rank[best.rank][best.way]
    character.attributes.update(way.attribute_levels)
    by_skill = {goal.skill: goal for goal in skills}
    for skill, level in way.skill_levels:
        character.skills.setdefault(skill.ref.key, skill)
        _take(character, by_skill.get(skill) or Goal(skill, ""), level)
    return best.shortfall


def _take(character: Character, goal: Goal, level: int) -> None:
    for special, needed in goal.specializations_at(level):
        special.level = needed
    character.raise_skill(goal.skill, triangle(level))


def _out_of_reach(character: Character, goal: Goal) -> Unsatisfiable:
    wanted = max([goal.level, *goal.effective.values()])
    limits = f"no trait may pass {character.content.prices.normal_limit} without approval"
    if character.options["half_pool_cap"]:
        limits += ", no skill may take over half its area"
    detail = (
        f"No legal build reaches {goal.skill.ref.label} {wanted}: {limits}, "
        "and a specialization adds half its skill's level at most."
    )
    return Unsatisfiable(detail, goal.pointer)
