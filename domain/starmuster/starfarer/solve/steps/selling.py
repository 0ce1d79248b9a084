"""Sells back free skills, for a request that the pools and flaws cannot pay for."""

from starmuster.starfarer.rules import limits
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.solve import search
from starmuster.starfarer.solve.search import Solution
from starmuster.starfarer.solve.steps.pools import PoolChoices


def sell_free_skills(character: Character) -> list[str]:
    """Sells all that the base does not list, and returns their keys, the highest first."""
    sold = [skill for skill in character.skills.values() if skill.free_level and not skill.pointer]
    for skill in sold:
        skill.set_level(0)
        for held in skill.specializations.values():
            held.level = 0
    character.recount_highest()
    return [skill.ref.key for skill in sorted(sold, key=lambda skill: -skill.free_level)]


def buy_back(character: Character, sold: list[str], choices: PoolChoices) -> Solution:
    """Restores each free level that a character at its minimums can afford after all."""
    for key in sold:
        _buy_back_skill(character, character.skills[key], choices)
    character.recount_highest()
    solution = search.best_pools(character, choices)
    # Other free levels might have been restored in place of these.
    solution.exact = False
    character.order = solution.order
    return solution


def _buy_back_skill(character: Character, skill: HeldSkill, choices: PoolChoices) -> None:
    while skill.level < skill.free_level:
        level, banked = skill.level, skill.banked
        skill.set_level(level + 1)
        if not _is_affordable(character, choices):
            skill.set_level(level, banked)
            break
    for held in skill.specializations.values():
        while held.level < min(held.free_level, limits.specialization_cap(skill.level)):
            held.level += 1
            if not _is_affordable(character, choices):
                held.level -= 1
                break


def _is_affordable(character: Character, choices: PoolChoices) -> bool:
    """The order that paid before is tried first, since it nearly always pays again."""
    same_order = PoolChoices((character.order,), will_spend=choices.will_spend)
    return any(search.best_pools(character, each).is_legal for each in (same_order, choices))
