"""Contacts, starting credits and gear."""

from starmuster.core.belongings import Belongings
from starmuster.core.findings import replace
from starmuster.frontiers.evaluate import fixes
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules.prices import contact_count


def check_contacts(character: Character) -> None:
    scores, qualities, options = character.after_bp, character.qualities, character.options
    character.friends = contact_count(scores["PER"], qualities, options)
    character.acquaintances = contact_count(scores["LDR"], qualities, options)
    contacts = character.build.get("contacts", ())
    if len(contacts) <= min(character.friends, character.acquaintances):
        return
    for kind, most in (("friend", character.friends), ("acquaintance", character.acquaintances)):
        places = [("contacts", n) for n, contact in enumerate(contacts) if contact["kind"] == kind]
        if len(places) > most:
            message = f"The build names {len(places)} {kind}s; the character has {most}."
            fix = character.patch([], places[most:])
            character.findings.error("contacts", "/build/contacts", message, fix)


def check_gear(character: Character) -> None:
    build, dice = character.build, character.content.rolls.credits
    belongings = character.belongings = Belongings(character.content.gear, character.findings, None)
    price = belongings.stock(build.get("gear", []))
    credits = build.get("starting_credits")
    if credits is None:
        credits = max((dice.lowest + dice.highest) // 2, min(price, dice.highest))
    elif not dice.lowest <= credits <= dice.highest:
        _fault_credits(character, credits)
    belongings.credits = credits - price
    if price > credits:
        message = f"The gear costs {price} credits, and the character starts with {credits}."
        fix = fixes.cut(character, price - credits, _gear_ladders(character))
        character.findings.error("belongings", "/build/gear", message, fix)


def _fault_credits(character: Character, credits: int) -> None:
    dice, pointer = character.content.rolls.credits, "/build/starting_credits"
    message = f"Starting credits are {dice}, from {dice.lowest} to {dice.highest}, not {credits}."
    if credits > dice.highest and any(held.entry.extra_funds for held in character.qualities):
        message += " No figure is printed for the extra funds of an advantage."
        character.findings.approval("starting_credits", pointer, message)
    else:
        fix = [replace(pointer, max(dice.lowest, min(credits, dice.highest)))]
        character.findings.error("starting_credits", pointer, message, fix)


def _gear_ladders(character: Character) -> list[fixes.Ladder]:
    ladders = []
    for index, item in enumerate(character.build["gear"]):
        entry = character.content.gear.find(item["name"])
        if each := item.get("cost", entry.cost if entry else 0):
            ladders.append(
                fixes.counter(("gear", index), item.get("quantity", 1), each, "/quantity")
            )
    return ladders
