"""Sells back free skills, for a request that the pools and flaws cannot pay for."""

from starmuster.core.errors import Unsatisfiable
from starmuster.starfarer.generate.budget import Plan, funded
from starmuster.starfarer.generate.candidates import Casting
from starmuster.starfarer.rules.character import Character
from starmuster.starfarer.rules.prices import specialization_cap
from starmuster.starfarer.rules.traits import HeldSkill
from starmuster.starfarer.solve.constraints import Brief


def sell_free_skills(character: Character) -> list[HeldSkill]:
    """Takes those that the base does not list to 0, and returns them, the highest first."""
    sold = [skill for skill in character.skills.values() if skill.free and not skill.pointer]
    for skill in sold:
        skill.set_level(0)
        for special in skill.specializations.values():
            special.level = 0
    character.recount_highest()
    return sorted(sold, key=lambda skill: -skill.free)


def buy_back(sold: list[HeldSkill], character: Character, brief: Brief, casting: Casting) -> Plan:
    """Restores each free level that the character can afford after all."""

    def is_affordable() -> bool:
        try:
            funded(character, brief, casting)
        except Unsatisfiable:
            return False
        return True

    for skill in sold:
        for level in range(skill.level, skill.free):
            skill.set_level(level + 1)
            if not is_affordable():
                skill.set_level(level)
                break
        for special in skill.specializations.values():
            for level in range(special.level, min(special.free, specialization_cap(skill.level))):
                special.level = level + 1
                if not is_affordable():
                    special.level = level
                    break
    character.recount_highest()
    return funded(character, brief, casting)
