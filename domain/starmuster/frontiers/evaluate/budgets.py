"""The three pools: what each holds, and whether it is overspent."""

from starmuster.core.arithmetic import Points, tidy
from starmuster.core.findings import Patch
from starmuster.frontiers.evaluate import fixes
from starmuster.frontiers.evaluate.qualities import label_of
from starmuster.frontiers.evaluate.state import Character
from starmuster.frontiers.rules.prices import own_bp, own_skill_points

_POOL_NAMES = {"bp": "BP", "skill_points": "skill points", "xp": "XP"}


def check_budgets(character: Character) -> None:
    content, options, breakdown = character.content, character.options, character.breakdown
    taken = tidy(sum([held.points for _, held in character.disadvantages]))
    cap = options["max_disadvantage_points"]
    if cap is not None and taken > cap:
        named = sorted(f"{label_of(held)} {held.points}" for _, held in character.disadvantages)
        message = f"Disadvantages give {taken} BP ({', '.join(named)}); the cap is {cap}."
        fix = fixes.of_disadvantages(character, taken - cap)
        character.findings.error("disadvantage_cap", "/build/disadvantages", message, fix)
    bp = own_bp(character.starting["INT"], content, options) + taken
    points = own_skill_points(character.after_bp["LOG"], content, options)
    points += character.profession_bonus
    xp = content.aging.xp_after(character.years) + character.earned_xp
    breakdown.bases = {"bp": bp, "skill_points": points, "xp": xp}
    spent = breakdown.spent()
    drawn = max(0, min(spent["skill_points"] - points, xp - spent["xp"]))
    breakdown.transfer("xp", "skill_points", drawn)
    left = character.left = {
        "bp": tidy(bp - spent["bp"]),
        "skill_points": points + drawn - spent["skill_points"],
        "xp": xp - drawn - spent["xp"],
    }
    if left["bp"] < 0:
        _overspent(character, "bp", "/build", spent["bp"], fixes.of_bp(character, -left["bp"]))
    if left["skill_points"] < 0:
        fix = fixes.of_skills(character, -left["skill_points"])
        pointer = "/build/skills" if character.build.get("skills") else "/build/suites"
        _overspent(character, "skill_points", pointer, spent["skill_points"], fix, drawn)
    if left["xp"] < 0:
        fix = fixes.of_xp(character, -left["xp"])
        _overspent(character, "xp", "/build/xp_raises", spent["xp"], fix)


def _overspent(
    character: Character, pool: str, pointer: str, spent: Points, fix: Patch, drawn: Points = 0
) -> None:
    has = f"{tidy(character.breakdown.bases[pool])}" + (f" and {drawn} XP" if drawn else "")
    message = (
        f"The build spends {tidy(spent)} {_POOL_NAMES[pool]} and has {has}: "
        f"{-character.left[pool]} over."
    )
    character.findings.error("overspent", pointer, message, fix)


def note_unspent(character: Character) -> None:
    """XP in hand are ordinary once play has begun."""
    for pool, left in character.left.items():
        if left > 0 and not (pool == "xp" and character.build.get("play")):
            character.findings.note("unspent", "/build", f"Unspent {_POOL_NAMES[pool]}: {left}.")
