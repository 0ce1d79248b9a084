"""Checks Essence, karma, age and starting gear."""

from starmuster.core.belongings import Belongings
from starmuster.core.findings import replace
from starmuster.starfarer.evaluate.creation import Creation
from starmuster.starfarer.evaluate.overspend_fixes import cyberware_cuts
from starmuster.starfarer.rules.character import Effects
from starmuster.starfarer.rules.prices import LOWEST_ATTRIBUTE, level_for


def essence_too_low(essence: int) -> str:
    return f"Cyberware takes Essence to {essence}; it must stay at {LOWEST_ATTRIBUTE} or more."


def check_essence(creation: Creation, effects: Effects) -> None:
    bought = creation.character.attributes["ESS"]
    lacking = LOWEST_ATTRIBUTE - bought - effects.essence
    if lacking > 0:
        fix = cyberware_cuts(creation, lacking) or creation.set_attribute("ESS", bought + lacking)
        message = essence_too_low(bought + effects.essence)
        creation.findings.error("essence", creation.place("perks"), message, fix)


def check_karma(creation: Creation, effects: Effects) -> int:
    """Returns the karma that the character starts with."""
    character = creation.character
    limit, bought = character.karma_limit(effects.essence), character.karma_bought
    start = level_for(limit)
    if start + bought > limit:
        pointer, room = "/build/karma_bought", limit - start
        message = f"Karma starts at {start} of {limit}, so {room} can be bought, not {bought}."
        creation.findings.error("karma_limit", pointer, message, [replace(pointer, room)])
        return limit
    return start + bought


def check_age(creation: Creation, effects: Effects) -> int:
    dice = creation.character.age_dice(effects.years)
    lowest, highest = dice.lowest, dice.highest
    age = creation.build.get("age", (lowest + highest) // 2)
    if not lowest <= age <= highest:
        nearest = min(max(age, lowest), highest)
        message = (
            f"The starting age is {dice}, or {lowest} to {highest}, not {age}. "
            "The Age flaw and Prodigy shift it."
        )
        creation.findings.error("age", "/build/age", message, [replace("/build/age", nearest)])
    return age


def stock_gear(creation: Creation, belongings: Belongings, effects: Effects) -> None:
    character = creation.character
    credits = character.starting_credits(effects)
    price = belongings.stock(creation.build.get("gear", []))
    belongings.credits = credits - price
    if price > credits:
        belongings.credits = 0
        message = f"The gear costs {price} credits, and the character starts with {credits}."
        origin = character.content.money.origin
        creation.findings.approval("starting_credits", "/build/gear", message, origin=origin)
