"""Works out what each of the three pools holds, and checks that none is overspent."""

from starmuster.core.arithmetic import Points, tidy
from starmuster.core.findings import Patch
from starmuster.frontiers.evaluate import fixes
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules import aging, budgets, qualities

POOL_NAMES = {"bp": "BP", "skill_points": "skill points", "xp": "XP"}


def check_budgets(character: Character) -> None:
    """Fills in the character's `budgets`, `spent` and `xp_for_skills`."""
    content, options, abilities = character.content, character.options, character.abilities
    bp = budgets.background_points(abilities.starting["INT"], content, options)
    points = budgets.skill_points(abilities.after_bp["LOG"], content, options)
    points += character.profession.points
    xp = aging.xp_for_years(character.years, content) + character.earned_xp
    character.budgets = {
        "bp": bp + _check_disadvantage_cap(character),
        "skill_points": points,
        "xp": xp,
    }
    bp_spent = qualities.total_points(character.advantages.values())
    price = sum([suite.points for suite in character.suites])
    for skill in character.skills:
        bp_spent += skill.bp
        price += skill.points
    bp_spent += sum(abilities.bp_raises.values())
    xp_spent = sum(abilities.xp_raises.values())
    character.spent = {"bp": bp_spent, "skill_points": price, "xp": xp_spent}
    character.xp_for_skills = from_xp = budgets.xp_spent_on_skills(price, points, xp - xp_spent)
    unspent = character.unspent
    if unspent["bp"] < 0:
        _report_overspent(character, "bp", "/build", fixes.cut_bp(character, -unspent["bp"]))
    if unspent["skill_points"] < 0:
        fix = fixes.cut_skills(character, -unspent["skill_points"])
        pointer = "/build/skills" if character.review.build.get("skills") else "/build/suites"
        _report_overspent(character, "skill_points", pointer, fix, from_xp)
    if unspent["xp"] < 0:
        fix = fixes.cut_xp(character, -unspent["xp"])
        _report_overspent(character, "xp", "/build/xp_raises", fix)


def _check_disadvantage_cap(character: Character) -> Points:
    """Gives the BP of the disadvantages, which count even past the cap."""
    disadvantages, options = character.disadvantages.values(), character.options
    taken = tidy(qualities.total_points(disadvantages))
    if (allowance := budgets.disadvantage_allowance(taken, options)) < 0:
        named = ", ".join(sorted(f"{held.label} {held.points}" for held in disadvantages))
        cap = options["max_disadvantage_points"]
        message = f"Disadvantages give {taken} BP ({named}); the cap is {cap}."
        fix = fixes.cut_disadvantages(character, -allowance)
        character.review.findings.error("disadvantage_cap", "/build/disadvantages", message, fix)
    return taken


def _report_overspent(
    character: Character, pool: str, pointer: str, fix: Patch, from_xp: int = 0
) -> None:
    has = f"{tidy(character.budgets[pool])}" + (f" and {from_xp} XP" if from_xp else "")
    message = (
        f"The build spends {tidy(character.spent[pool])} {POOL_NAMES[pool]} and has {has}: "
        f"{-character.unspent[pool]} over."
    )
    character.review.findings.error("overspent", pointer, message, fix)


def note_unspent(character: Character) -> None:
    """Notes each pool with points left. XP in hand are ordinary once play has begun."""
    review = character.review
    for pool, points in character.unspent.items():
        if points > 0 and not (pool == "xp" and review.build.get("play")):
            review.findings.note("unspent", "/build", f"Unspent {POOL_NAMES[pool]}: {points}.")
