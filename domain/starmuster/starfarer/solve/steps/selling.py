"""Sells back free skills before the solver's steps, and buys back all that it can after them."""

from collections.abc import Callable

from starmuster.starfarer.rules import limits
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.traits import HeldSkill


def sell_free_skills(character: Character) -> list[str]:
    """Sells all that the base does not list, and returns their keys, the highest first."""
    sold = [skill for skill in character.skills.values() if skill.free_level and not skill.pointer]
    for skill in sold:
        skill.set_level(0)
        for held in skill.specializations.values():
            held.level = 0
    character.recount_highest()
    return [skill.ref.key for skill in sorted(sold, key=lambda skill: -skill.free_level)]


def buy_back(skill: HeldSkill, is_affordable: Callable[[], bool]) -> None:
    """Restores a skill's free levels, and then its specialization's, while the pools can pay."""
    while skill.level < skill.free_level:
        level, banked = skill.level, skill.banked
        skill.set_level(level + 1)
        if not is_affordable():
            skill.set_level(level, banked)
            break
    for held in skill.specializations.values():
        while held.level < min(held.free_level, limits.specialization_cap(skill.level)):
            held.level += 1
            if not is_affordable():
                held.level -= 1
                break
